package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestAContestFromFirstBotToFinal(t *testing.T) {
	t.Parallel()
	const settings = "suite = 'suite.toml'\n[final]\nmaps = ['withheld.txt']\nmatches = 4\n"
	s := newContest(t, "")
	saveFile(t, s.dir, "spring/withheld.txt", "#######\n#     #\n#1   2#\n#     #\n#######\n")
	saveFile(t, s.dir, "spring/suite.toml", "[[case]]\nname = 'plays'\nbots = ['.', 'wallbot']\ntimeout = '20s'\npoints = 7\nexpect = { max_late = 0 }")
	s.configure(settings)
	s.serve()
	mustHave(t, s.shell(2, "referee serve spring 2>&1"), "being served already")

	// Her bot exits if it can see any of the contest's files.
	spying := fmt.Sprintf("for f in contest.db contest.toml withheld.txt sources; do [ -e %s/spring/$f ] && exit 9; done", s.dir)
	mustHave(t, s.submit(0, "ann", saveFile(t, s.dir, "ann.sh", steadyBot(spying, "UP"))), "version 1 is active")
	mustHave(t, s.submit(1, "ann", saveFile(t, s.dir, "crash.sh", "echo my own words >&2; exit 4")), "status 4", "my own words")
	mustHave(t, s.submit(1, "ann", saveFile(t, s.dir, "bot.zip", "no archive")), "cannot be unpacked")
	s.shell(0, "mkdir broken && echo 'build = \"echo the compiler speaks; false\"' > broken/bot.toml")
	mustHave(t, s.submit(1, "ann", "broken"), "the compiler speaks")
	if got := s.statuses(); !slices.Equal(got, []string{"failed", "failed", "failed", "active"}) {
		t.Errorf("her submissions are %v", got)
	}
	s.shell(0, "referee contest reference spring Wall wallbot")
	eventually(t, "the ladder plays", func() bool { return s.played("ladder") > 0 })
	s.shell(0, "referee contest backup spring busy.zip")
	eventually(t, "her bot is marked", func() bool { return len(s.api("submissions").Submissions[3].Marks) > 0 })
	if marks := s.api("submissions").Submissions[3].Marks; marks[0].Points != 7 {
		t.Errorf("her marks are %v", marks)
	}
	rested := s.awaitRest()
	if top := rested.Standings[0]; top.Label != "Wall" || top.Wins+top.Draws+top.Losses != s.played("ladder") {
		t.Errorf("after %d matches the standings are %+v", s.played("ladder"), rested)
	}

	s.shell(0, "referee contest backup spring rested.zip && referee contest restore rested.zip copy && referee contest restore busy.zip busy")
	mustHave(t, s.shell(2, "referee contest restore rested.zip spring 2>&1"), "not empty")
	restored := &served{t: t, dir: s.dir, tokens: s.tokens}
	if diff := cmp.Diff(rested, restored.start("referee serve copy").api("standings")); diff != "" {
		t.Error(diff)
	}
	restored.stop(syscall.SIGTERM, 0)

	for _, path := range []string{"/", "/matches", "/standings", "/api/v1/matches"} {
		if _, page := s.request("ann", http.MethodGet, path, "", ""); strings.Contains(page, "withheld") {
			t.Errorf("%s names the final's map", path)
		}
	}
	s.configure("deadline = " + time.Now().Format(time.RFC3339) + "\n" + settings)
	eventually(t, "the final is over", func() bool { return s.api("standings").State == "final" })
	mustHave(t, s.submit(2, "bob", "ann.sh"), "Submissions closed")
	if last := s.api("matches").Matches[0]; s.played("final") != 4 || last.Map != "withheld.txt" {
		t.Errorf("the final has %d matches, and the last is %+v", s.played("final"), last)
	}
	var repeated struct{ Standings []standing }
	if err := json.Unmarshal([]byte(s.shell(0, "referee contest export spring out >&2 && out/final/repeat.sh --json")), &repeated); err != nil {
		t.Fatal(err)
	}
	for i, row := range s.api("standings").Standings {
		row.Label, row.Team = fmt.Sprint("team-", row.Team), 0
		if row != repeated.Standings[i] {
			t.Errorf("the final gave %+v, and its repeat %+v", row, repeated.Standings[i])
		}
	}
	mustHave(t, contentOf(filepath.Join(s.dir, "out/marks.csv")), "ann,Ann Realname,", ",final,1,", ",7,7\n")
	mustHave(t, s.shell(0, "referee tournament --matches 2 --timeout 20s out/bots/* wallbot"), "ann")
}

func TestAStoredContestOpensWhole(t *testing.T) {
	t.Parallel()
	s := newContest(t, "")
	sample, _ := filepath.Abs("../testdata/contest-1.zip")
	s.tokens["ann"] = strings.TrimSpace(s.shell(0, "referee contest restore "+sample+" old >&2 && referee contest token old ann"))
	s.start("referee serve old")
	standings := s.api("standings")
	if top := standings.Standings[0]; standings.State != "final" || top.Label != "Wall" || top.Wins != 4 || s.played("ladder") != 24 {
		t.Errorf("after %d matches of the ladder, it has %+v", s.played("ladder"), standings)
	}
	if got := s.statuses(); !slices.Equal(got, []string{"failed", "active"}) {
		t.Errorf("her submissions are %v", got)
	}
	_, line := s.request("ann", http.MethodGet, fmt.Sprint("/api/v1/matches/", s.api("matches").Matches[0].ID), "", "")
	s.shell(0, "referee replay --verify "+saveFile(t, s.dir, "match.jsonl", line)+" && referee contest export old out && test -s out/bots/ann/up.sh")
}

func TestAContestSurvivesKill(t *testing.T) {
	t.Parallel()
	s, sent := newContest(t, ""), 0
	s.shell(0, "referee contest reference spring Wall wallbot")
	for round := range 5 {
		s.serve()
		for range 2 {
			sent++
			if status, answer := s.upload("ann", steadyBot(fmt.Sprint("# ", sent), "UP")); status != http.StatusAccepted {
				t.Fatal(status, answer)
			}
		}
		time.Sleep(time.Duration(round*round) * 40 * time.Millisecond) // any moment will do, and these differ
		s.stop(syscall.SIGKILL, -1)
	}
	s.serve()
	want := append([]string{"active"}, slices.Repeat([]string{"inactive"}, sent-1)...)
	eventually(t, "all are built", func() bool { return slices.Equal(s.statuses(), want) })
	eventually(t, "each match is counted once", func() bool {
		ladder, row := s.played("ladder"), s.api("standings").Standings[0]
		return ladder > 0 && ladder%2 == 0 && ladder == row.Wins+row.Draws+row.Losses
	})
	if s.played("trial") != sent {
		t.Errorf("%d submissions have %d trials", sent, s.played("trial"))
	}
}

func TestAFullDiskRefusesUploadsAndHarmsNothing(t *testing.T) {
	t.Parallel()
	needs(t, "unshare")
	s := newContest(t, "")
	saveFile(t, s.dir, "small.sh", `mkdir disk && mount -t tmpfs -o size=16m none disk && cp -R spring disk && exec referee serve disk/spring "$@"`)
	command := "unshare --mount sh small.sh"
	if os.Geteuid() != 0 {
		command = "unshare --mount --map-current-user --keep-caps sh small.sh"
	}
	s.start(command)
	bot := saveFile(t, s.dir, "ann.sh", steadyBot("", "UP"))
	s.submit(0, "ann", bot)
	filler := fmt.Sprintf("/proc/%d/root%s/disk/filler", s.Process.Pid, s.dir)
	s.shell(1, "head -c 20000000 /dev/zero > "+filler)
	mustHave(t, s.submit(2, "bob", bot), "disk is full")
	if status, _ := s.request("", http.MethodGet, "/healthz", "", ""); status != http.StatusServiceUnavailable || len(s.api("standings").Standings) != 1 {
		t.Errorf("its health is %d", status)
	}
	s.shell(0, "truncate -s -2M "+filler)
	if status, answer := s.upload("bob", strings.Repeat("x", 3<<20)); status != http.StatusInsufficientStorage {
		t.Errorf("an upload that does not fit gives %d: %s", status, answer)
	}
	s.shell(0, "rm "+filler)
	mustHave(t, s.submit(0, "bob", bot), "version 1 is active")
}

func TestAContestOnACluster(t *testing.T) {
	p := newPool(t, "--jetstream")
	s := newContest(t, "").start("referee serve spring --cluster " + p.url)
	s.upload("ann", steadyBot("", "UP"))
	s.awaitMessage("waiting for a worker")
	if got := s.statuses(); got[0] != "trying" {
		t.Errorf("with no worker it is %v", got)
	}
	worker := p.worker()
	s.submit(0, "bob", saveFile(t, s.dir, "bob.sh", steadyBot("", "DOWN")))
	eventually(t, "the ladder plays", func() bool { return s.played("ladder") > 0 })
	worker.stop(syscall.SIGTERM, 130)
	for _, row := range s.api("standings").Standings {
		if row.Faults > 0 {
			t.Errorf("%+v", row)
		}
	}
}

func TestAContestOfOtherGamesAndDialects(t *testing.T) {
	needs(t, "python3")
	for game, c := range map[string]struct {
		language, settings string
		seats              int
	}{"bet": {"cmimc", "", 3}, "maze": {"python", "set = { size = 's', loops = 20 }", 2}} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			s := newContest(t, fmt.Sprintf("game = %q\n%s", game, c.settings)).serve()
			s.shell(0, fmt.Sprintf("referee new %s mybot --game %s", c.language, game))
			s.submit(0, "ann", "mybot")
			for i := range c.seats - 1 {
				s.shell(0, fmt.Sprintf("referee contest reference spring R%d randbot", i))
			}
			eventually(t, "all are rated", func() bool {
				rows := s.api("standings").Standings
				return len(rows) == c.seats && rows[0].Wins+rows[0].Draws+rows[0].Losses > 0
			})
			if status, page := s.request("", http.MethodGet, fmt.Sprint("/matches/", s.api("matches").Matches[0].ID), "", ""); status != http.StatusOK {
				t.Error(status, page)
			}
		})
	}
}

func TestAContestOfAUsersGame(t *testing.T) {
	t.Parallel()
	needs(t, "python3")
	s := newContest(t, "")
	s.shell(0, "referee new game python nim && referee new python mybot --game nim/ && referee contest new other --game nim/ && mv other/game spring && rm -r nim")
	mustHave(t, contentOf(filepath.Join(s.dir, "other/contest.toml")), `game = "./game/nim"`)
	const settings = "game = './game/nim'\n[final]\nmatches = 2"
	s.configure(settings)
	s.serve().submit(0, "ann", "mybot")
	mustHave(t, s.submit(1, "bob", saveFile(t, s.dir, "bots.py", "class StudentBot: pass")), "tron41")
	s.shell(0, "referee contest reference spring Random randbot")
	s.configure("deadline = " + time.Now().Format(time.RFC3339) + "\n" + settings)
	eventually(t, "the final is over", func() bool { return s.api("standings").State == "final" })
	last := fmt.Sprint("/matches/", s.api("matches").Matches[0].ID)
	for _, path := range []string{"/", "/starters/go", last, "/api/v1" + last} {
		if status, page := s.request("ann", http.MethodGet, path, "", ""); status != http.StatusOK || strings.Contains(page, s.dir) {
			t.Errorf("%s gives %d: %s", path, status, page)
		}
	}
	s.shell(0, "referee contest export spring out && out/final/repeat.sh && echo >> spring/game/nim/game.py")
	s.awaitMessage("has changed, so nothing is played")
}

func TestAContestOverTLS(t *testing.T) {
	t.Parallel()
	s := newContest(t, "")
	saveCertificate(t, s.dir)
	s.start("referee serve spring --tls-cert cert.pem --tls-key key.pem")
	bot := saveFile(t, s.dir, "ann.sh", steadyBot("", "UP"))
	mustHave(t, s.submit(2, "ann", bot), "certificate")
	s.shell(0, fmt.Sprintf("SSL_CERT_FILE=cert.pem REFEREE_TOKEN=%s referee submit %s --to %s", s.tokens["ann"], bot, s.url))
}
