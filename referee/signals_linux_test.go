package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"botmatch/referee/internal/play/match"
)

// clingyBot ignores signals, leaves a child in a new session, notes both ids, and never moves.
const clingyBot = `#!/bin/sh
trap '' INT TERM HUP
setsid sleep 60 &
echo $$ $! >>pids
read -r _; read -r _; printf 'I AM clingy\n\n'
read -r _; read -r _; printf 'OK\n\n'
exec sleep 60
`

// processState is the letter from /proc, or 0 for a process that is gone.
func processState(pid string) byte {
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	if _, after, ok := bytes.Cut(stat, []byte(") ")); ok && after[0] != 'Z' {
		return after[0]
	}
	return 0
}

func startInBackground(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
}

// signalGroup signals the referee's process group, as a terminal does.
func signalGroup(t *testing.T, cmd *exec.Cmd, signal syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(-cmd.Process.Pid, signal); err != nil {
		t.Fatal(err)
	}
}

func TestNoBotOutlivesTheReferee(t *testing.T) {
	needs(t, "setsid")
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 130, syscall.SIGHUP: 130, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			bot := saveFile(t, dir, "bot.sh", clingyBot)
			// env undoes a nohup around the tests, which the referee would honour.
			cmd := exec.Command("env", "--default-signal=HUP", "referee", "run", bot, bot, "--timeout", "0", "--start-timeout", "0")
			cmd.Dir = dir
			startInBackground(t, cmd)
			var pids []string
			waitUntil(t, "the waiting bot and its child are stopped", func() bool {
				noted, _ := os.ReadFile(filepath.Join(dir, "pids"))
				pids = strings.Fields(string(noted))
				return len(pids) == 4 && processState(pids[2]) == 'T' && processState(pids[3]) == 'T'
			})
			signalGroup(t, cmd, signal)
			if got := exitStatus(cmd.Wait()); got != status {
				t.Errorf("exit status %d, want %d", got, status)
			}
			for _, pid := range pids {
				if signal != syscall.SIGKILL && processState(pid) != 0 {
					t.Errorf("process %s is still there when the referee exits", pid)
				}
				waitUntil(t, "process "+pid+" is gone", func() bool { return processState(pid) == 0 })
			}
		})
	}
}

func TestClosedStdoutEndsTheRun(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	cmd := exec.Command("referee", "run", "randbot", "randbot", "--json", "--matches", "100000")
	cmd.Stderr = &stderr
	stdout, _ := cmd.StdoutPipe()
	startInBackground(t, cmd)
	if _, err := stdout.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	stdout.Close()
	if status := exitStatus(cmd.Wait()); status != 2 || stderr.Len() > 0 {
		t.Errorf("exit status %d, with %q", status, stderr.String())
	}
}

// cuedBot says when it has a request, and answers it a moment after the file "go" appears.
const cuedBot = `#!/bin/sh
read -r _; read -r _; printf 'I AM cued\n\n'
read -r _; read -r _; printf 'OK\n\n'
read -r _; : >asked
for _ in $(seq 600); do [ -e go ] && break; sleep 0.05; done
sleep 0.1
printf 'MOVE UP\n\n'
`

func TestSuspendingTheRefereeCostsNoMove(t *testing.T) {
	for _, clock := range []string{"fair", "wall"} {
		t.Run(clock, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			var out bytes.Buffer
			cmd := exec.Command("referee", "run", saveFile(t, dir, "bot.sh", cuedBot), "wallbot", "--timeout", "3s", "--clock", clock, "--json")
			cmd.Dir, cmd.Stdout = dir, &out
			startInBackground(t, cmd)
			waitUntil(t, "the bot is asked", func() bool { _, err := os.Stat(filepath.Join(dir, "asked")); return err == nil })
			signalGroup(t, cmd, syscall.SIGSTOP)
			waitUntil(t, "the referee is stopped", func() bool { return processState(strconv.Itoa(cmd.Process.Pid)) == 'T' })
			time.Sleep(4 * time.Second) // longer than the limit
			signalGroup(t, cmd, syscall.SIGCONT)
			saveFile(t, dir, "go", "")
			var r match.Result
			if err := cmd.Wait(); err != nil || json.Unmarshal(out.Bytes(), &r) != nil || !r.Clean() || r.Turns != 1 {
				t.Errorf("%v: %s", err, out.String())
			}
		})
	}
}

func TestRunningOutOfDescriptorsIsNoLoss(t *testing.T) {
	t.Parallel()
	args := append([]string{"-c", `ulimit -n 40 && exec "$@"`, "sh", "referee", "run", "--game", "maze"}, strings.Fields(strings.Repeat("randbot ", 26))...)
	out, err := exec.Command("sh", args...).CombinedOutput()
	if exitStatus(err) != 2 || !strings.Contains(string(out), "too many open files") || strings.Contains(string(out), "wins") {
		t.Errorf("%v: %s", err, out)
	}
}
