package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// binDir holds the referee and every bundled bot, built as users get them.
var binDir string

func TestMain(m *testing.M) { os.Exit(withBinaries(m)) }

func withBinaries(m *testing.M) int {
	dir, err := os.MkdirTemp("", "referee-test-")
	if err != nil {
		fmt.Println(err)
		return 1
	}
	defer os.RemoveAll(dir)
	binDir = filepath.Join(dir, "bin")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binDir+"/", "botmatch/referee", "botmatch/referee/referee-server", "botmatch/bots/...")
	if out, err := build.CombinedOutput(); err != nil {
		fmt.Printf("%s%v\n", out, err)
		return 1
	}
	// The user's cache folder is about to be replaced, and Go's own must not go with it.
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		fmt.Println(err)
		return 1
	}
	os.Setenv("GOCACHE", string(goCache[:len(goCache)-1]))
	os.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	os.Setenv("PATH", binDir+":"+os.Getenv("PATH")+":/usr/sbin") // where Debian puts nats-server
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "NATS_") {
			os.Unsetenv(name)
		}
	}
	for _, name := range []string{"PYTHONUNBUFFERED", "NO_COLOR", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"} {
		os.Unsetenv(name) // the first would hide bots that never flush
	}
	return m.Run()
}

type skipper interface {
	Skip(...any)
	Fatal(...any)
}

// needs skips a test whose programs are missing, except in CI.
func needs(t skipper, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// TestScripts runs testdata/script/*.txtar. Beside testscript's own commands they have:
//
//	status N PROGRAM ARG...   exec, expecting exactly that exit status
//	needs PROGRAM...          skip without these, except in CI
//
// $TESTDATA is the testdata folder, and $BIN that of the binaries.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "script"),
		Setup: func(env *testscript.Env) error {
			env.Values["T"] = env.T()
			env.Setenv("TESTDATA", testdata)
			env.Setenv("BIN", binDir)
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			// Version managers find their interpreters and compilers through these.
			for _, name := range []string{"HOME", "GOCACHE", "JAVA_HOME", "PYENV_ROOT", "RUSTUP_HOME", "CARGO_HOME"} {
				if value := os.Getenv(name); value != "" {
					env.Setenv(name, value)
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": execWithStatus,
			"needs":  func(ts *testscript.TestScript, _ bool, args []string) { needs(ts.Value("T").(skipper), args...) },
		},
	})
}

func TestFishTellsAGameFromTheCommandOfItsName(t *testing.T) {
	needs(t, "fish")
	got := shellIn(t, "", 0, `fish --no-config -c 'referee completion fish | source; complete -C "referee run --game tron --no"'`)
	if strings.TrimSpace(got) != "--no-record\n--no-sandbox" {
		t.Errorf("it offers %q", got)
	}
}

func execWithStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	if got := exitStatus(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// exitStatus is -1 for a program that did not exit by itself.
func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func waitUntil(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting until " + what)
		}
	}
}
