package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// pool is a real server on loopback, and a folder to run its workers and coordinators in.
type pool struct {
	t        *testing.T
	dir, url string
	flags    string
	server   *running
}

func newPool(t *testing.T, flags string) *pool {
	needs(t, "nats-server")
	t.Parallel()
	p := &pool{t: t, dir: t.TempDir(), flags: flags}
	saveFile(t, p.dir, "gated.sh", gatedBot)
	p.serve("-1") // any free port
	return p
}

func (p *pool) serve(port string) {
	p.server = launch(p.t, p.dir, "nats-server --addr 127.0.0.1 --port "+port+" --store_dir store "+p.flags)
	p.server.awaitMessage("Server is ready")
	p.url = "nats://" + regexp.MustCompile(`client connections on (\S+)`).FindStringSubmatch(contentOf(p.server.stderr))[1]
}

func (p *pool) worker() *running {
	w := launch(p.t, p.dir, "referee worker --no-sandbox --jobs 1 --cache cache --cluster "+p.url)
	w.awaitMessage("is ready")
	return w
}

func (p *pool) coordinate(command string) *running {
	return launch(p.t, p.dir, command+" --cluster "+p.url)
}

func (p *pool) jetStream() jetstream.JetStream {
	conn, err := nats.Connect(p.url)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	if err != nil {
		p.t.Fatal(err)
	}
	return js
}

func (p *pool) mustBeEmpty() {
	p.t.Helper()
	if info, err := p.jetStream().AccountInfo(p.t.Context()); err != nil || info.Streams > 0 {
		p.t.Errorf("left on the server: %+v, %v", info, err)
	}
}

const gatedTournament = patientTournament + "./gated.sh wallbot --map random --matches 30 --seed 4"

// TestClusterSurvives does each harm while two workers are in mid-match.
func TestClusterSurvives(t *testing.T) {
	type scene struct {
		*pool
		coordinator, worker *running
	}
	restart := func(s *scene, signal syscall.Signal, between func()) {
		_, _ = s.server.Process.Signal(signal), s.server.Wait()
		s.coordinator.awaitMessage("lost the server")
		between()
		s.serve(s.url[strings.LastIndex(s.url, ":")+1:])
	}
	const command = gatedTournament + " --out out --ack-wait 2s"
	for name, harm := range map[string]func(*scene){
		"a killed worker":    func(s *scene) { s.worker.stop(syscall.SIGKILL, -1) },
		"a stopped worker":   func(s *scene) { s.worker.stop(syscall.SIGTERM, 130) },
		"a server's restart": func(s *scene) { restart(s, syscall.SIGINT, func() {}) },
		"a killed server":    func(s *scene) { restart(s, syscall.SIGKILL, func() { saveFile(s.t, s.dir, "open", "") }) },
		"a server that lost its disk": func(s *scene) {
			restart(s, syscall.SIGKILL, func() { os.RemoveAll(s.dir + "/store") })
		},
		"a server that fell silent": func(s *scene) {
			signalGroup(s.t, s.server.Cmd, syscall.SIGSTOP)
			s.coordinator.awaitMessage("lost the server")
			signalGroup(s.t, s.server.Cmd, syscall.SIGCONT)
		},
		"a killed coordinator": func(s *scene) {
			s.coordinator.stop(syscall.SIGKILL, -1)
			s.coordinator = s.coordinate(command)
		},
		"an interrupted coordinator": func(s *scene) {
			s.coordinator.stop(syscall.SIGINT, 130)
			s.mustBeEmpty()
			s.coordinator = s.coordinate(command)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPool(t, "--jetstream")
			p.worker()
			s := &scene{pool: p, worker: p.worker()}
			s.coordinator = p.coordinate(command)
			awaitLines(t, p.dir+"/started", 4)
			s.worker.awaitMessage("joining")
			waitUntil(t, "both workers are in mid-match", func() bool {
				return strings.Count(contentOf(p.dir+"/started"), "\n")-strings.Count(contentOf(p.dir+"/out/matches.jsonl"), "\n") == 2
			})
			harm(s)
			saveFile(t, p.dir, "open", "")
			sameAsUnbroken(t, p.dir, gatedTournament, s.coordinator.finish(0))
			p.mustBeEmpty()
		})
	}
}

func TestClusterPlaysALongMatchOnce(t *testing.T) {
	p := newPool(t, "--jetstream")
	coordinator := p.coordinate(patientTournament + "./gated.sh wallbot --matches 4 --ack-wait 2s")
	coordinator.awaitMessage("waiting for a worker")
	p.worker()
	awaitLines(t, p.dir+"/started", 4)
	p.worker().awaitMessage("joining") // which is idle, and would take the match
	time.Sleep(5 * time.Second)
	saveFile(t, p.dir, "open", "")
	coordinator.finish(0)
	if started := strings.Fields(contentOf(p.dir + "/started")); len(started) != 4 {
		t.Errorf("four matches started the bot with the seeds %v", started)
	}
}

func TestClusterKeepsRunsApart(t *testing.T) {
	p := newPool(t, "--jetstream")
	const comparison = "referee compare --json --timeout 0 --start-timeout 0 --seed 2 --elo1 200 wallbot randbot"
	first := patientTournament + "a=randbot b=wallbot missing --matches 10 --seed 1"
	second := patientTournament + "a=wallbot b=randbot missing --matches 10 --seed 1"
	coordinators := []*running{p.coordinate(first + " --out out"), p.coordinate(second), p.coordinate(comparison)}
	for _, c := range coordinators {
		c.awaitMessage("waiting for a worker")
	}
	p.worker()
	p.worker()
	sameAsUnbroken(t, p.dir, first, coordinators[0].finish(0))
	if got, want := coordinators[1].finish(0), shellIn(t, p.dir, 0, second); got != want {
		t.Errorf("the second tournament gave\n%swant\n%s", got, want)
	}
	local := launch(t, p.dir, comparison)
	status := exitStatus(local.Wait())
	if got, want := coordinators[2].finish(status), contentOf(local.stdout); got != want || want == "" {
		t.Errorf("the comparison gave\n%swant\n%s", got, want)
	}
	p.mustBeEmpty()
}

func TestClusterCarriesMoreThanAMessageHolds(t *testing.T) {
	config := filepath.Join(t.TempDir(), "small.conf")
	saveFile(t, "", config, "max_payload: 8192\n")
	p := newPool(t, "--jetstream --config "+config)
	wall, floor := strings.Repeat("#", 100)+"\n", "#"+strings.Repeat(" ", 98)+"#\n"
	saveFile(t, p.dir, "big.txt", wall+"#1 #2"+wall[5:]+wall+strings.Repeat(floor, 90)+wall)
	const tournament = patientTournament + "./gated.sh ./gated.sh --no-sandbox --matches 2 --map big.txt --seed 1"
	saveFile(t, p.dir, "open", "")
	p.worker()
	sameAsUnbroken(t, p.dir, tournament, p.coordinate(tournament+" --out out").finish(0))
	p.mustBeEmpty()
}

func TestWorkerWithoutAnInterpreterDeclines(t *testing.T) {
	p := newPool(t, "--jetstream")
	saveFile(t, p.dir, "open", "")
	tournament := patientTournament + "wallbot --matches 2 --seed 1 " + saveFile(t, p.dir, "bot.sh", "exec randbot\n")
	unfit := launch(t, p.dir, "env PATH="+binDir+" referee worker --no-sandbox --cache cache --cluster "+p.url)
	coordinator := p.coordinate(tournament + " --out out")
	unfit.awaitMessage("bash is needed")
	coordinator.awaitMessage("declines: it cannot run bot")
	coordinator.awaitMessage("waiting for a worker")
	p.worker()
	sameAsUnbroken(t, p.dir, tournament, coordinator.finish(0))
}

func TestAProgramThatOnlyAWorkerLacksIsNoLossAndNoStall(t *testing.T) {
	needs(t, "python3")
	p := newPool(t, "--jetstream")
	launch(t, p.dir, "env PATH="+binDir+" referee worker --no-sandbox --cache cache --cluster "+p.url)
	saveFile(t, p.dir, "nowhere.sh", "#!/bin/sh\necho 'ready to go; sh: python3: not found' >&2\nexit 127\n")
	if got := p.coordinate(patientTournament + "wallbot ./nowhere.sh --matches 6").finish(0); !strings.Contains(got, `"exit":6`) {
		t.Errorf("a bot that runs nowhere must lose, but the standings are %s", got)
	}
	shellIn(t, p.dir, 0, "referee new python wrapped/inner")
	saveFile(t, p.dir, "wrapped/bot.sh", "#!/bin/sh\nexec python3 inner/bot.py\n")
	coordinator := p.coordinate(patientTournament + "wallbot wrapped --seed 1 --matches 4")
	coordinator.awaitMessage("a worker lacks a program that wrapped needs")
	if got := coordinator.finish(0); strings.Contains(got, `"exit"`) {
		t.Errorf("the worker's lack became a loss: %s", got)
	}
}

func TestClusterKeepsToTheServersLimits(t *testing.T) {
	config := filepath.Join(t.TempDir(), "limits.conf")
	saveFile(t, "", config, `
jetstream { limits { max_request_batch: 100 } }
accounts { class { jetstream { max_bytes_required: true, max_file: 64MB }, users: [{ user: a, password: b }] } }
no_auth_user: a
`)
	p := newPool(t, "--config "+config)
	p.worker()
	const tournament = patientTournament + "randbot wallbot --seed 1 --matches 4"
	sameAsUnbroken(t, p.dir, tournament, p.coordinate(tournament+" --out out").finish(0))
	p.mustBeEmpty()
}

func TestDialectsPlayConfinedOnACluster(t *testing.T) {
	needs(t, "bwrap", "g++", "python3")
	p := newPool(t, "--jetstream")
	launch(t, p.dir, "referee worker --jobs 1 --cache cache --cluster "+p.url).awaitMessage("is ready")
	shellIn(t, p.dir, 0, "referee new vg101 lab && referee new tron41 student && referee new cmimc bidder")
	saveFile(t, p.dir, "safe.c", contentOf("../testdata/dialects/safe2010.c"))
	saveFile(t, p.dir, "s.toml", `
timeout = 0
start_timeout = 0
case = [
  { bots = ["google2010:safe.c", "student/bots.py"] },
  { bots = ["lab", "randbot"], game = "tank" },
  { bots = ["lab"], game = "tank-rules", set = { rule = "moves" }, expect = { min_mean_score = 1 } },
  { bots = ["bidder", "randbot", "randbot"], game = "bet" },
]`)
	if got := p.coordinate("referee test s.toml").finish(0); !strings.Contains(got, "4 passed") {
		t.Error(got)
	}
}

func TestAUsersGamePlaysConfinedOnACluster(t *testing.T) {
	needs(t, "bwrap", "python3")
	p := newPool(t, "--jetstream")
	launch(t, p.dir, "referee worker --jobs 1 --cache cache --cluster "+p.url).awaitMessage("is ready")
	saveFile(t, p.dir, "game.py", contentOf("../testdata/games/faulty.py"))
	saveFile(t, p.dir, "secret", "")
	play := func(fault string, status int) string {
		r := p.coordinate("referee tournament --game game.py --set fault=" + fault + " --matches 4 --timeout 0 --start-timeout 0 a=randbot b=randbot")
		r.finish(status)
		return contentOf(r.stderr)
	}
	if said := play("none", 0); strings.Contains(said, "played here") {
		t.Error(said)
	}
	if said := play("crash", 2); !strings.Contains(said, "failed on turn 2") {
		t.Error(said)
	}
	if said := play("needs:"+filepath.Join(p.dir, "secret"), 0); !strings.Contains(said, "the game fails on a worker and not here") {
		t.Error(said)
	}
}

func TestSuitesPlayOnACluster(t *testing.T) {
	p := newPool(t, "--jetstream")
	p.worker()
	saveFile(t, p.dir, "s.toml", `
timeout = 0
case = [
  { bots = ["randbot", "wallbot"], matches = 4, expect = { golden = "tron.golden" } },
  { bots = ["randbot", "randbot"], game = "connect4", expect = { golden = "connect4.golden" } },
]`)
	shellIn(t, p.dir, 0, "referee test s.toml --update")
	if got := p.coordinate("referee test s.toml").finish(0); !strings.Contains(got, "2 passed") {
		t.Error(got)
	}
}

func TestWorkerOutlivesADownloadThatStops(t *testing.T) {
	p := newPool(t, "--jetstream")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() { // passes everything, but falls silent in the middle of the first connection's first bot
		for limit := int64(500_000); ; limit = math.MaxInt64 {
			worker, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", strings.TrimPrefix(p.url, "nats://")); err == nil {
				go func() { _, _ = io.CopyN(worker, server, limit) }()
				go func() { _, _ = io.Copy(server, worker); server.Close(); worker.Close() }()
			}
		}
	}()
	worker := launch(t, p.dir, "referee worker --no-sandbox --jobs 1 --cache cache --cluster nats://"+listener.Addr().String())
	const tournament = patientTournament + "randbot wallbot --seed 1 --matches 2"
	coordinator := p.coordinate(tournament + " --out out")
	worker.awaitMessage("lost the server")
	sameAsUnbroken(t, p.dir, tournament, coordinator.finish(0))
}

// The test stands in for coordinators of other builds.
func TestWorkerOfAnotherKindDeclines(t *testing.T) {
	p := newPool(t, "--jetstream")
	js, worker := p.jetStream(), p.worker()
	for i, c := range []struct {
		key    string
		value  any
		reason string
	}{
		{"arch", "vax", "architecture is vax"}, {"format", 999, "version 999 of the cluster's protocol"},
	} {
		id := strings.Repeat(string(rune('A'+i)), 26)
		reports, err := js.Conn().SubscribeSync("referee." + id + ".presence")
		if err != nil {
			t.Fatal(err)
		}
		terms := map[string]any{"format": 3, "arch": runtime.GOARCH}
		terms[c.key] = c.value
		description, _ := json.Marshal(terms)
		if _, err := js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "referee-" + id, Description: string(description)}); err != nil {
			t.Fatal(err)
		}
		worker.awaitMessage(c.reason)
		waitUntil(t, "the coordinator hears "+c.reason, func() bool {
			report, err := reports.NextMsg(time.Second)
			return err == nil && report.Respond(nil) == nil && strings.Contains(string(report.Data), c.reason)
		})
	}
}

// nosyBot reports its environment and what it can reach, and leaves.
const nosyBot = `#!/bin/sh
{ env; cat "%[1]s/private"; touch "%[1]s/written"; echo finished; } 2>&1 | tr '\n' ' ' >&2
`

func TestWorkerConfinesBotsAndKeepsCredentials(t *testing.T) {
	needs(t, "bwrap")
	const password = "hunter2hunter2"
	p := newPool(t, "--jetstream --user staff --pass "+password)
	saveFile(t, p.dir, "private", password)
	saveFile(t, p.dir, "nosy.sh", fmt.Sprintf(nosyBot, p.dir))
	for _, dir := range []string{"home", "tmp"} {
		if err := os.Mkdir(filepath.Join(p.dir, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	worker := launch(t, p.dir, "env HOME=$PWD/home XDG_CACHE_HOME=$PWD/home TMPDIR=$PWD/tmp NATS_USER=staff NATS_PASSWORD="+password+" NATS_URL="+p.url+" referee worker --cache cache")
	p.url = strings.Replace(p.url, "//", "//staff:"+password+"@", 1)
	coordinator := p.coordinate(patientTournament + "./nosy.sh wallbot --out out")
	said := coordinator.finish(0) + contentOf(coordinator.stderr) + worker.stop(syscall.SIGINT, 130) + contentOf(worker.stderr)
	log := contentOf(p.dir+"/out/matches.jsonl") + contentOf(p.dir+"/out/tournament.json")
	if strings.Contains(said+log, password) || !strings.Contains(log, "finished") || !strings.Contains(log, "REFEREE_GAME") {
		t.Errorf("it said\n%s\nand stored\n%s", said, log)
	}
	for _, pattern := range []string{"written", "home/*", "tmp/*", "cache/*"} {
		if left, _ := filepath.Glob(filepath.Join(p.dir, pattern)); left != nil {
			t.Errorf("the worker left %v", left)
		}
	}
}

// saveCertificate writes cert.pem and key.pem, which serve for the authority, a server on loopback and its clients.
func saveCertificate(t *testing.T, dir string) {
	public, private, _ := ed25519.GenerateKey(nil) // the system's source does not fail
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true, IPAddresses: []net.IP{{127, 0, 0, 1}}}
	cert, certErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(certErr, keyErr); err != nil {
		t.Fatal(err)
	}
	saveFile(t, dir, "cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})))
	saveFile(t, dir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

func TestClusterOverTLS(t *testing.T) {
	dir := t.TempDir()
	saveCertificate(t, dir)
	files := fmt.Sprintf(" --tlscert %s/cert.pem --tlskey %[1]s/key.pem", dir)
	p := newPool(t, "--jetstream --auth hush --tlsverify --tlscacert "+dir+"/cert.pem"+files)
	p.url = strings.Replace(p.url, "nats:", "tls:", 1) + " --token hush" + files
	const tournament = patientTournament + "randbot wallbot --seed 1"
	wary := p.coordinate(tournament)
	if said := wary.finish(2) + contentOf(wary.stderr); !strings.Contains(said, "unknown authority") {
		t.Errorf("with no --tlsca it said %s", said)
	}
	p.url += " --tlsca " + dir + "/cert.pem"
	p.worker()
	sameAsUnbroken(t, p.dir, tournament, p.coordinate(tournament+" --out out").finish(0))
}

func TestWorkerClearsAwayOnlyWhatKilledWorkersLeft(t *testing.T) {
	p := newPool(t, "--jetstream")
	living := p.worker()
	p.worker().stop(syscall.SIGKILL, -1)
	p.worker().stop(syscall.SIGTERM, 130)
	if left, _ := filepath.Glob(p.dir + "/cache/*.lock"); len(left) != 1 {
		t.Errorf("one worker lives, and the cache has %v", left)
	}
	living.stop(syscall.SIGTERM, 130)
	if left, _ := filepath.Glob(p.dir + "/cache/*"); left != nil {
		t.Errorf("the workers left %v", left)
	}
}

func TestClusterNamesADeniedPermissionSoon(t *testing.T) {
	config := saveFile(t, "", filepath.Join(t.TempDir(), "denying.conf"), `authorization { users: [{user: a, password: b, permissions: {publish: {deny: "referee.>"}}}] }`)
	p := newPool(t, "--jetstream --config "+config)
	coordinator := p.coordinate(patientTournament + "randbot wallbot --user a --password b")
	coordinator.awaitMessage("playing")
	began := time.Now()
	if said := coordinator.finish(2) + contentOf(coordinator.stderr); !strings.Contains(said, "Permissions Violation") || time.Since(began) > 18*time.Second {
		t.Errorf("after %v it said %s", time.Since(began), said)
	}
}

func TestClusterThatCannotBeUsed(t *testing.T) {
	p := newPool(t, "--user staff --pass right")
	mute, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer mute.Close()
	host := strings.TrimPrefix(p.url, "nats://")
	for flags, want := range map[string]string{
		"nats://staff:hush@" + mute.Addr().String():    "cannot connect to the NATS server",
		"nats://staff:hush@" + host:                    "refused the credentials",
		p.url + " --user staff --password hush":        "refused the credentials",
		"nats://staff:hush%zz@" + host:                 "--cluster needs a URL",
		"nats://staff:right@" + host:                   "nats-server --jetstream",
		p.url + " --creds absent.creds":                "absent.creds",
		p.url + " --creds=-----hush":                   "not its content",
		p.url + " --tlscert absent --tlskey=-----hush": "not its content",
		"nats://staff:a@" + host + "/hush@" + host:     "--cluster needs a URL",
		p.url + " --nkey hush":                         "--nkey must name",
	} {
		commands := []string{"referee worker", "referee tournament randbot wallbot --out out", "referee compare randbot wallbot"}
		var runs []*running
		for _, command := range commands {
			runs = append(runs, launch(t, p.dir, command+" --cluster "+flags))
		}
		for _, r := range runs {
			if said := r.finish(2) + contentOf(r.stderr); !strings.Contains(said, want) || strings.Contains(said, "hush") {
				t.Errorf("--cluster %s: want %q, got %s", flags, want, said)
			}
		}
	}
}
