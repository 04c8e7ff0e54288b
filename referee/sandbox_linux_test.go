package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/play/match"
)

// workspace is a folder with the binaries and testdata/sandbox, and the user who runs the referee there.
type workspace struct {
	*testing.T
	dir  string
	user *syscall.Credential // nil for the test's own
}

// asEachUser runs a test as the present user and, if that is root, as an ordinary one too.
func asEachUser(t *testing.T, test func(w workspace)) {
	needs(t, "bwrap")
	users := map[string]*syscall.Credential{"this user": nil}
	if os.Geteuid() == 0 {
		users["an ordinary user"] = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	for name, user := range users {
		t.Run(name, func(t *testing.T) {
			dir, err := os.MkdirTemp("", "referee-workspace-") // others may not enter t.TempDir's parent
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { os.RemoveAll(dir) })
			w := workspace{t, dir, user}
			owner := os.Geteuid()
			if user != nil {
				owner = int(user.Uid)
			}
			// Nothing is open to other users, as in a careful user's home.
			const setUp = `cp ../testdata/sandbox/* "$1/referee" "$1/wallbot" "$2" && echo secret >"$2/secret" && chmod -R go= "$2" && chown -R "$3" "$2"`
			if out, err := exec.Command("sh", "-c", setUp, "sh", binDir, dir, fmt.Sprint(owner)).CombinedOutput(); err != nil {
				t.Fatalf("%s%v", out, err)
			}
			test(w)
		})
	}
}

func (w workspace) command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(w.dir, "referee"), append([]string{"run", "--json", "--no-record", "--seed", "1", "--start-timeout", "60s"}, args...)...)
	cmd.Dir, cmd.SysProcAttr = w.dir, &syscall.SysProcAttr{Credential: w.user}
	cmd.Env = append(os.Environ(), "PROBE_SECRET=1", "XDG_CACHE_HOME="+filepath.Join(w.dir, "cache"), "TMPDIR="+w.dir)
	return cmd
}

func (w workspace) play(args ...string) (result match.Result, stderr string) {
	w.Helper()
	var log bytes.Buffer
	cmd := w.command(args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &result)
	}
	if err != nil {
		w.Fatalf("%q: %v\n%s%s", args, err, out, &log)
	}
	return result, log.String()
}

// survivors counts the processes whose command line mentions text.
func survivors(text string) (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(text)) {
			count++
		}
	}
	return count
}

func TestSandboxConfines(t *testing.T) {
	needs(t, "python3")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	asEachUser(t, func(w workspace) {
		bystander := exec.Command("sleep", "120")
		bystander.SysProcAttr = &syscall.SysProcAttr{Credential: w.user}
		if err := bystander.Start(); err != nil {
			w.Fatal(err)
		}
		defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()
		opponent := filepath.Join(w.dir, "wallbot")
		probe := func(flags ...string) (succeeded map[string]bool) {
			bot := fmt.Sprintf("python3 probe.py %d at:secret at:%s %d", listener.Addr().(*net.TCPAddr).Port, opponent, bystander.Process.Pid)
			_, stderr := w.play(append(flags, "--timeout", "60s", bot, opponent)...)
			_, report, _ := strings.Cut(stderr, "PROBE")
			if err := json.NewDecoder(strings.NewReader(report)).Decode(&succeeded); err != nil {
				w.Fatalf("%v\n%s", err, stderr)
			}
			return succeeded
		}
		want := probe()
		for attempt, succeeded := range want {
			if !succeeded {
				w.Errorf("even outside the sandbox, the probe cannot %s", attempt)
			}
			want[attempt] = attempt == "use the temporary folder" || attempt == "open its streams by name"
		}
		if diff := cmp.Diff(want, probe("--sandbox")); diff != "" {
			w.Errorf("in the sandbox (-want +got):\n%s", diff)
		}
		want["read the file beside it"] = true
		if diff := cmp.Diff(want, probe("--sandbox", "--allow", "secret")); diff != "" {
			w.Errorf("with --allow (-want +got):\n%s", diff)
		}
		if left, _ := filepath.Glob(filepath.Join(w.dir, "referee-sandbox-*")); left != nil {
			w.Errorf("left behind: %q", left)
		}
	})
}

func TestSandboxedLanguagesPlay(t *testing.T) {
	for _, bot := range []struct{ name, file, tool string }{
		{"python", "down.py", "python3"}, {"c", "down.c", "cc"}, {"java", "Down.java", "javac"}, {"node", "down.js", "node"},
	} {
		t.Run(bot.name, func(t *testing.T) {
			needs(t, bot.tool)
			asEachUser(t, func(w workspace) {
				result, _ := w.play("--sandbox", "--strict", "--timeout", "30", bot.file, "wallbot")
				if got := result.Players[0].Name; got != bot.name || result.Turns < 3 {
					w.Errorf("%q played %d turns: %s", got, result.Turns, result.Reason)
				}
			})
		})
	}
}

func TestSandboxedFaults(t *testing.T) {
	asEachUser(t, func(w workspace) {
		// Each child ends by itself, and is known by the workspace's name.
		child := "sh -c \"sleep 60; :\" " + w.dir
		for _, c := range []struct {
			code, timeout string
			kind          match.FaultKind
			detail        string
		}{
			{"trap \"\" TERM; setsid " + child + " & " + child, "300ms", match.FaultTimeout, "300 ms"},
			{child + " & kill -SEGV $$", "50s", match.FaultExit, "SEGV"},
			{"exec >&-; " + child, "50s", match.FaultExit, "closed"},
			{"echo bwrap: no such luck >&2; exit 1", "50s", match.FaultExit, "status 1"},
			{"x=$(head -c 100000000 /dev/zero | tr -c x x); " + child, "50s", match.FaultMemory, "memory"},
		} {
			result, _ := w.play("--sandbox", "--on-late", "kill", "--memory", "48M", "--timeout", c.timeout, "./obey.sh '"+c.code+"'", "wallbot")
			if fault := result.Players[0].Fault; fault == nil || fault.Kind != c.kind || !strings.Contains(fault.Detail(), c.detail) {
				w.Errorf("%s: got %+v, want %s with %q", c.code, fault, c.kind, c.detail)
			}
			if n := survivors(w.dir); n > 0 {
				w.Errorf("%s: %d processes are left", c.code, n)
			}
		}
	})
}

func TestNothingSandboxedOutlivesAKilledReferee(t *testing.T) {
	asEachUser(t, func(w workspace) {
		// Only the grandchild's command line holds the whole mark.
		mark := w.dir + "-started"
		code := fmt.Sprintf(`m=%s; setsid sh -c "sleep 60; :" $m-started`, w.dir)
		folder := filepath.Join(w.dir, "slow")
		if err := os.Mkdir(folder, 0o755); err != nil {
			w.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "bot.toml"), []byte("build = '"+code+"'"), 0o644); err != nil {
			w.Fatal(err)
		}
		for _, bot := range []string{"./obey.sh '" + code + "'", folder} {
			cmd := w.command("--sandbox", "--timeout", "0", bot, "wallbot")
			if err := cmd.Start(); err != nil {
				w.Fatal(err)
			}
			awaitCount := func(done func(int) bool) bool {
				for deadline := time.Now().Add(30 * time.Second); !done(survivors(mark)) && time.Now().Before(deadline); {
					time.Sleep(50 * time.Millisecond)
				}
				return done(survivors(mark))
			}
			started := awaitCount(func(n int) bool { return n > 0 })
			_, _ = cmd.Process.Kill(), cmd.Wait()
			if ended := awaitCount(func(n int) bool { return n == 0 }); !started || !ended {
				w.Errorf("%s: started %v, ended %v", bot, started, ended)
			}
		}
	})
}

func TestCheatsGainNothing(t *testing.T) {
	needs(t, "cc")
	asEachUser(t, func(w workspace) {
		saveFile(w.T, w.dir, "lanes.txt", "#########\n#1      #\n#########\n#2    ###\n#########\n")
		shellIn(w.T, w.dir, 0, "cc -pthread -o cheat cheat.c && chmod a+rx cheat lanes.txt")
		for _, flags := range [][]string{{"--sandbox"}, {"--clock", "wall"}} {
			flags = append(flags, "--map", "lanes.txt", "--timeout", "20s")
			// The other's move is 250 ms of work on the same core, which the cheat would share.
			result, _ := w.play(append(flags, "./cheat wakes", "./cheat works")...)
			if cheat := result.Players[0]; cheat.MoveMS.Mean < cheat.CPUMS/20 || cheat.MoveMS.Max < 50 {
				w.Errorf("%v: it took %v ms and was charged %+v", flags, cheat.CPUMS, cheat.MoveMS)
			}
			result, _ = w.play(append(flags, "--memory", "100M", "./cheat hoards", "./cheat")...)
			if fault := result.Players[0].Fault; fault == nil || fault.Kind != match.FaultMemory || result.Players[1].Fault != nil {
				w.Errorf("%v: 300 MiB of shared memory gives %+v", flags, result.Players)
			}
		}
	})
}
