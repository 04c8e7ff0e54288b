package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type files map[string]string

const greeter = "#!/bin/sh\necho hello \"$@\"\n"

// scene enters a new folder with these files, and gives the test a cache of its own. A name
// that ends in * has the run bit, one in / is a folder, and one in @ is a link.
func scene(t *testing.T, content files) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if os.Getenv("GOCACHE") == "" {
		base, _ := os.UserCacheDir()
		t.Setenv("GOCACHE", filepath.Join(base, "go-build"))
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(dir)
	write(t, content)
	return dir
}

func write(t *testing.T, content files) {
	t.Helper()
	for name, text := range content {
		path := strings.TrimRight(name, "*@")
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		switch name[len(name)-1] {
		case '/':
		case '@':
			err = os.Symlink(text, path)
		case '*':
			err = os.WriteFile(path, []byte(text), 0o755)
		default:
			err = os.WriteFile(path, []byte(text), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func needs(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
}

func mustResolve(t *testing.T, opts Options, args ...string) []Bot {
	t.Helper()
	bots, err := Resolve(t.Context(), args, opts)
	if err != nil {
		t.Fatal(err)
	}
	return bots
}

// expectOutput runs a bot with no input.
func expectOutput(t *testing.T, bot Bot, want string) {
	t.Helper()
	cmd := exec.Cmd{Path: bot.Path, Args: bot.Command, Dir: bot.Dir}
	if out, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != want {
		t.Errorf("%q printed %q (%v), want %q", bot.Command, out, err, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
