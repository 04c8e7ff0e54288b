package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// patientTournament leaves no result to the speed of the machine.
const patientTournament = "referee tournament --json --timeout 0 --start-timeout 0 "

// gatedBot notes each match that it is started for. In the fourth and later
// ones it waits, for a minute at most, until the file "open" exists.
const gatedBot = `#!/bin/sh
echo "$REFEREE_SEED" >>"$GATE/started"
n=0
while [ "$(wc -l <"$GATE/started")" -gt 3 ] && [ ! -e "$GATE/open" ] && [ $((n += 1)) -lt 600 ]; do sleep 0.1; done
exec randbot
`

// running is a command in the background, whose output is in files.
type running struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr string
}

func launch(t *testing.T, dir, line string) *running {
	t.Helper()
	logs := t.TempDir()
	r := &running{exec.Command("sh", "-c", fmt.Sprintf("exec %s >%s/out 2>%[2]s/err", line, logs)), t, logs + "/out", logs + "/err"}
	r.Dir, r.Env = dir, append(os.Environ(), "GATE="+dir)
	startInBackground(t, r.Cmd)
	return r
}

func (r *running) awaitMessage(text string) {
	r.t.Helper()
	waitUntil(r.t, fmt.Sprintf("%q is said by %s", text, r.Args[2]), func() bool { return strings.Contains(contentOf(r.stderr), text) })
}

// finish returns the stdout of a command that must end with this status.
func (r *running) finish(status int) string {
	r.t.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = r.Process.Kill() }).Stop()
	if err := r.Wait(); exitStatus(err) != status {
		r.t.Fatalf("%s: %v, want status %d\n%s", r.Args[2], err, status, contentOf(r.stderr))
	}
	return contentOf(r.stdout)
}

func (r *running) stop(signal syscall.Signal, status int) string {
	r.t.Helper()
	signalGroup(r.t, r.Cmd, signal)
	return r.finish(status)
}

func awaitLines(t *testing.T, path string, count int) {
	t.Helper()
	waitUntil(t, fmt.Sprintf("%s has %d lines", path, count), func() bool { return strings.Count(contentOf(path), "\n") >= count })
}

func storedResults(t *testing.T, dir string) (results []match.Result) {
	t.Helper()
	for m, err := range record.Read(dir) {
		if err == nil {
			err = m.Verify()
		}
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, m.Result)
	}
	slices.SortFunc(results, func(a, b match.Result) int { return a.Index - b.Index })
	return untimed(results)
}

// sameAsUnbroken checks a run's output, and its folder "out", against the same tournament played here in one go.
func sameAsUnbroken(t *testing.T, dir, tournament, output string) {
	t.Helper()
	saveFile(t, dir, "open", "")
	if want := launch(t, dir, tournament+" --out unbroken").finish(0); output != want {
		t.Errorf("the standings are\n%swant\n%s", output, want)
	}
	if diff := cmp.Diff(storedResults(t, dir+"/unbroken"), storedResults(t, dir+"/out")); diff != "" {
		t.Errorf("the matches differ: (-unbroken +got)\n%s", diff)
	}
}

func TestTournamentKilledAtRandomMoments(t *testing.T) {
	t.Parallel()
	const tournament = patientTournament + "a=randbot b=randbot c=wallbot d=wallbot --map random --matches 24 --jobs 3"
	dir := t.TempDir()
	log := filepath.Join(dir, "out", record.LogName)
	first := launch(t, dir, tournament+" --out out")
	awaitLines(t, log, 1)
	first.stop(syscall.SIGKILL, -1)
	seed := regexp.MustCompile(`seed (\d+)`).FindStringSubmatch(contentOf(first.stderr))[1]
	for kill := range 8 {
		r := launch(t, dir, tournament+" --out out")
		if kill%2 == 0 {
			awaitLines(t, log, min(144, strings.Count(contentOf(log), "\n")+1))
		}
		time.Sleep(rand.N(30 * time.Millisecond))
		_, _ = r.Process.Kill(), r.Wait() // it may have finished
	}
	sameAsUnbroken(t, dir, tournament+" --seed "+seed, launch(t, dir, tournament+" --out out").finish(0))
}

func TestTournamentInterrupted(t *testing.T) {
	t.Parallel()
	const tournament = patientTournament + "./gated.sh wallbot --matches 8 --seed 1 --jobs 1"
	dir := t.TempDir()
	saveFile(t, dir, "gated.sh", gatedBot)
	r := launch(t, dir, tournament+" --out out")
	awaitLines(t, dir+"/started", 4)

	if out := shellIn(t, dir, 2, tournament+" --out out 2>&1"); !strings.Contains(out, "another referee is writing") {
		t.Errorf("a second writer was told: %s", out)
	}
	meanwhile := shellIn(t, dir, 0, "referee report out --json")
	out := r.stop(syscall.SIGINT, 130)
	if out != meanwhile || !strings.Contains(out, `"matches":3,"planned":8`) || strings.Count(out, `"faults":0`) != 2 {
		t.Errorf("interrupted, it printed\n%sand the report just before was\n%s", out, meanwhile)
	}
	r.awaitMessage("To resume, run the same command again: " + tournament + " --out out")
	saveFile(t, dir, "open", "")
	sameAsUnbroken(t, dir, tournament, launch(t, dir, tournament+" --out out").finish(0))
}

func TestTournamentOutOfSpace(t *testing.T) {
	t.Parallel()
	const tournament = patientTournament + "randbot wallbot --matches 20 --seed 1"
	dir := t.TempDir()
	out := shellIn(t, dir, 2, "ulimit -f 40; "+tournament+" --out out 2>&1") // a write stops halfway, as on a full disk
	before := contentOf(filepath.Join(dir, "out", record.LogName))
	if !strings.Contains(out, "cannot store match") || len(storedResults(t, dir+"/out")) == 0 {
		t.Fatalf("it printed\n%sand stored\n%s", out, before)
	}
	sameAsUnbroken(t, dir, tournament, launch(t, dir, tournament+" --out out").finish(0))
	if !strings.HasPrefix(contentOf(filepath.Join(dir, "out", record.LogName)), before) {
		t.Error("resuming changed what was written")
	}
}

func TestTournamentDrawsABarOnATerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := exec.Command("sh", "-c", "exec "+patientTournament+saveFile(t, dir, "gated.sh", gatedBot)+" wallbot --matches 6 --jobs 1")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GATE="+dir, "TERM=xterm")
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), terminal.Close() }()
	var screen bytes.Buffer
	for bar := regexp.MustCompile(`\r\x1b\[K\[#{12}-{12}\] 3/6 matches \(50%\), \d+ s left`); !bar.Match(screen.Bytes()); {
		if _, err := io.CopyN(&screen, terminal, 1); err != nil {
			t.Fatalf("no bar in %q", screen.String())
		}
	}
}
