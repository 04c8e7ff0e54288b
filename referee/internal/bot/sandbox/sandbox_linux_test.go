//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// enterFolder makes a folder by a shell script, and enters it.
func enterFolder(t *testing.T, script string) string {
	t.Helper()
	if _, err := exec.LookPath("bwrap"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	if out, err := exec.Command("sh", "-ec", script).CombinedOutput(); err != nil {
		t.Fatalf("%s%v", out, err)
	}
	return dir
}

func open(t *testing.T, allow ...string) *Sandbox {
	t.Helper()
	s, err := New(allow)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func output(t *testing.T, s *Sandbox, p Program) string {
	t.Helper()
	p, err := s.Wrap(p)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Cmd{Path: p.Path, Args: p.Args, Dir: p.Dir, Env: p.Env, SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	out, _ := cmd.CombinedOutput()
	return strings.Join(strings.Fields(string(out)), " ")
}

func shell(dir, script string, files ...string) Program {
	return Program{Path: "/bin/sh", Args: []string{"sh", "-c", script}, Dir: dir, Files: files}
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestFolderIsShownLessItsDotFoldersAndSpecialFiles(t *testing.T) {
	for name, setUp := range map[string]string{
		"open":             "chmod -R a+rX bot",
		"private":          "chmod -R go= bot",
		"with a pipe":      "mkfifo bot/pipe; chmod -R a+rX bot",
		"many dot folders": "for i in $(seq 40); do mkdir bot/.$i; touch bot/.$i/x; done; chmod -R a+rX bot",
	} {
		t.Run(name, func(t *testing.T) {
			dir := enterFolder(t, "mkdir -p bot/.git bot/data; echo a >bot/data/a; touch bot/.git/config; echo b >beside; ln -s ../beside bot/link;"+setUp)
			bot := filepath.Join(dir, "bot")
			got := output(t, open(t), shell(bot, "find .. ! -type d | sort; cat data/a link 2>/dev/null", bot))
			expect(t, got, "../bot/data/a ../bot/link a")
		})
	}
}

func TestOnlyTheTemporaryFolderIsWritable(t *testing.T) {
	dir := enterFolder(t, "mkdir bot allowed; chmod 777 bot allowed")
	script := `for d in / /dev /usr /etc /proc/1 . .. ../allowed /tmp; do touch $d/x 2>/dev/null && echo $d; done; ls /proc/1 /proc/$$/fd`
	bot := filepath.Join(dir, "bot")
	s := open(t, "allowed")
	expect(t, output(t, s, shell(bot, script, bot)), "/tmp /proc/1: /proc/2/fd: 0 1 2")
	expect(t, output(t, s, shell(bot, "ls /tmp/x 2>/dev/null || echo fresh", bot)), "fresh")
}

func TestNoNamespaceOrSharedMemoryGetsRoundTheBounds(t *testing.T) {
	dir := enterFolder(t, "unshare --version; ipcmk --version")
	script := `unshare -U true 2>/dev/null || echo no-namespace; ipcmk -M 1024 2>/dev/null || echo no-segment; touch /dev/shm/x; ls /tmp/x`
	expect(t, output(t, open(t), shell(dir, script)), "no-namespace no-segment /tmp/x")
}

func TestHiddenPathsAreCoveredInSystemFolders(t *testing.T) {
	dir := enterFolder(t, "mkdir -p share/project share/results; cd share; for f in library rival project/own project/notes results/all; do echo $f >$f; done; chmod -R a+rX .")
	share := filepath.Join(dir, "share")
	t.Chdir("share/project")
	s := open(t)
	s.system[share] = mount{shared, share}
	own := filepath.Join(share, "project/own")
	p := shell(share, "cat library rival project/* results/* 2>/dev/null", own)
	expect(t, output(t, s, p), "library rival project/own results/all")
	s.Hide("../rival", "../results", own)
	expect(t, output(t, s, p), "library project/own")
}

func TestInterpreterUnderAHomeIsShownWithoutTheHome(t *testing.T) {
	dir := enterFolder(t, `
		v=.pyenv/versions/3.1; mkdir -p .pyenv/bin .pyenv/shims $v/bin $v/lib/python3.1 venv/bin
		touch diary .pyenv/token $v/notes $v/lib/python3.1/os.py venv/pyvenv.cfg venv/rival.py
		printf '#!/bin/sh\necho %s/$2\n' "$PWD/$v/bin" >.pyenv/bin/pyenv
		printf '#!/bin/sh\necho the shim ran\n' >.pyenv/shims/python3
		cp /bin/sh $v/bin/python3
		ln -s "$PWD/$v/bin/python3" venv/bin/python
		ln -s .. venv/lib
		printf '#!/usr/bin/env python3\nfind . ! -type d | sort\n' >by-env
		printf '#!%s\nfind . ! -type d | sort\n' "$PWD/.pyenv/shims/python3" >by-shim
		chmod +x .pyenv/*/py* by-*; chmod -R go= .`)
	t.Setenv("HOME", dir)
	t.Setenv("PATH", dir+"/.pyenv/shims:"+os.Getenv("PATH"))
	s := open(t)
	const installed = "./.pyenv/versions/3.1/bin/python3 ./.pyenv/versions/3.1/lib/python3.1/os.py"
	p := shell(dir, "find . ! -type d | sort")
	p.Path = dir + "/.pyenv/shims/python3"
	expect(t, output(t, s, p), installed)
	p.Path = dir + "/venv/bin/python"
	expect(t, output(t, s, p), installed+" ./venv/bin/python ./venv/lib ./venv/pyvenv.cfg")
	for _, name := range []string{"by-env", "by-shim"} {
		script := filepath.Join(dir, name)
		expect(t, output(t, s, Program{Path: script, Args: []string{name}, Dir: dir, Files: []string{script}}), installed+" ./"+name)
	}
}

func TestScriptCannotAskForAnyProgramAsItsInterpreter(t *testing.T) {
	dir := enterFolder(t, `mkdir bin; cp /bin/sh bin/champion; printf '#!%s/bin/champion\n' "$PWD" >bot; chmod -R a+rx .`)
	t.Setenv("PATH", dir+"/bin:"+os.Getenv("PATH"))
	s, bot := open(t), filepath.Join(dir, "bot")
	if _, err := s.Wrap(Program{Path: bot, Args: []string{bot}, Dir: dir, Files: []string{bot}}); !errors.Is(err, ErrUnfit) {
		t.Errorf("got %v, want ErrUnfit", err)
	}
	if err := s.Err(); err != nil {
		t.Errorf("one bot's trouble became the sandbox's: %v", err)
	}
}

func TestFailureToStartIsToldFromAProgramsOwn(t *testing.T) {
	dir := enterFolder(t, "touch own; chmod a+r own")
	s := open(t)
	p := shell(dir, "echo bwrap: forged >&2; { echo forged >/proc/1/fd/2; } 2>/dev/null; exit 1", filepath.Join(dir, "own"))
	expect(t, output(t, s, p), "bwrap: forged")
	if err := s.Err(); err != nil {
		t.Fatalf("the program forged %v", err)
	}
	if err := os.Remove("own"); err != nil {
		t.Fatal(err)
	}
	expect(t, output(t, s, p), "")
	if err := s.Err(); err == nil || !strings.Contains(err.Error(), "own") {
		t.Errorf("got %v, want bubblewrap's complaint", err)
	}
}

func TestEachCallHasItsOwnEnvironment(t *testing.T) {
	dir := enterFolder(t, "")
	s, p := open(t), shell(dir, "echo $REFEREE_SEED $HOME")
	for _, seed := range []string{"1", "2"} {
		p.Env = []string{"REFEREE_SEED=" + seed}
		expect(t, output(t, s, p), seed+" /tmp")
	}
}
