package build

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/bot/source"
)

func TestBuilds(t *testing.T) {
	const (
		cMain    = "#include <stdio.h>\n#include \"lib/two.h\"\n#include \"one.c\"\nint main(void) { printf(\"%d%c\", one() + two(), fgetc(fopen(\"data\", \"r\"))); }"
		goMain   = "package main\nfunc main() { println(answer) }"
		javaMain = "package my.game;\n// class Decoy {\nclass Early { String s = \"}\"; }\nclass Play { public static void main(String[] a) { System.out.print(Board.N); } }"
	)
	for name, c := range map[string]struct {
		tool  string
		files files
		arg   string
		want  string
	}{
		"a C file with arguments": {"cc", files{"my bot.c": "#include <stdio.h>\n#include <math.h>\nint main(int n, char **v) { printf(\"%g\", pow(n, 3.5)); }"}, "'my bot.c' a b c", "128"},
		"a C folder": {"cc", files{
			"f/play.c": cMain, "f/one.c": "int one(void) { return 1; } /* no int main() here */", "f/lib/two.h": "int two(void);",
			"f/lib/two.c": "int two(void) { return 2; }", "f/tests/check.c": "broken", "f/data": "x", "f/play*": "MZ\x00",
		}, "f", "3x"},
		"a C++ folder": {"c++", files{
			"f/main.cpp": "#include <cstdio>\nint two();\nint main() { std::printf(\"%d\", two()); }",
			"f/bot.cpp":  "int two() { return 2; }", "f/tune.cpp": "int main() {}",
		}, "f", "2"},
		"a Go file":    {"go", files{"b.go": goMain + "\nconst answer = 1"}, "b.go", "1"},
		"a Go folder":  {"go", files{"f/main.go": goMain, "f/bot.go": "package main\nconst answer = 2", "f/bot_test.go": "broken"}, "f", "2"},
		"a Go module":  {"go", files{"f/go.mod": "module m\ngo 1.20", "f/a.go": "package main\nimport \"m/p\"\nfunc main() { println(p.N) }", "f/p/p.go": "package p\nconst N = 3"}, "f", "3"},
		"a Java file":  {"javac", files{"bot.java": "public class Main { public static void main(String[] a) { System.out.print(1); } }"}, "bot.java", "1"},
		"Java classes": {"javac", files{"f/Play.java": javaMain, "f/Bot.java": "package my.game; class Board { static int N = 2; }"}, "f", "2"},
		"Rust modules": {"rustc", files{"f/main.rs": "mod bot; fn main() { print!(\"{}\", bot::N) }", "f/bot.rs": "pub const N: i32 = 1;"}, "f", "1"},
		"a Cargo package": {"cargo", files{
			"f/Cargo.toml": "[package]\nname = 'x'\nversion = '0.1.0'", "f/src/main.rs": "fn main() { print!(\"2\") }",
		}, "f", "2"},
		"a build line":      {"sh", files{"f/bot.toml": "build = 'cat *.part > made && echo 2 > extra'\nrun = 'sh made'", "f/a.part": "cat data extra", "f/data": "1"}, "f", "12"},
		"no run line":       {"sh", files{"f/bot.toml": "build = 'cp part made'", "f/part": greeter, "f/a.c": "broken"}, "f", "hello"},
		"a link to outside": {"sh", files{"f/bot.toml": "build = 'cp part bot.sh'", "f/part@": "../shared", "shared": greeter}, "f", "hello"},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && c.tool != "sh" && c.tool != "cc" {
				t.Skip("the time goes into the compiler")
			}
			needs(t, c.tool)
			dir := scene(t, c.files)
			before, _ := source.ListAll(dir)
			expectOutput(t, mustResolve(t, Options{}, c.arg)[0], c.want)
			after, _ := source.ListAll(dir)
			if diff := cmp.Diff(before, after); diff != "" {
				t.Errorf("the user's folder changed:\n%s", diff)
			}
		})
	}
}

func TestEachContentIsBuiltOnce(t *testing.T) {
	dir := scene(t, nil)
	conf := "build = 'printf x >> " + dir + "/count; sleep 0.2; cp part bot.sh'"
	write(t, files{"a/bot.toml": conf, "a/part": greeter, "b/bot.toml": conf, "b/part": greeter})
	expectBuilds := func(want int) {
		t.Helper()
		if count, _ := os.ReadFile("count"); len(count) != want {
			t.Errorf("%d builds, want %d", len(count), want)
		}
	}
	var referees sync.WaitGroup
	for range 4 {
		referees.Go(func() {
			if bots, err := Resolve(t.Context(), []string{"a", "b", "a"}, Options{}); err != nil {
				t.Error(err)
			} else {
				expectOutput(t, bots[1], "hello")
			}
		})
	}
	referees.Wait()
	expectBuilds(1)

	write(t, files{"a/part": "echo changed"})
	var progress bytes.Buffer
	bots := mustResolve(t, Options{Progress: &progress}, "a", "b")
	expectOutput(t, bots[0], "changed")
	expectBuilds(2)
	if progress.String() != "building a\n" {
		t.Errorf("progress: %q", &progress)
	}

	old := time.Now().Add(-2 * keepUnused)
	for _, path := range []string{bots[0].Dir + ".lock", bots[0].Dir + ".done", bots[1].Dir + ".lock"} {
		if err := os.Chtimes(path, old, old); err != nil {
			t.Fatal(err)
		}
	}
	write(t, files{"a/part": "echo again"})
	mustResolve(t, Options{}, "a")
	if exists(bots[0].Dir) || !exists(bots[1].Dir) {
		t.Error("a new build should remove the unused one, and only that")
	}
}

func TestFailedBuildShowsBoundedHarmlessOutput(t *testing.T) {
	needs(t, "cc")
	scene(t, files{
		"f/bot.toml": `build = 'printf "first\033[2J\n::error::x\n"; seq 200000; echo last >&2; exit 3'`,
		"b.c":        "#include \"b.h\"", "b.h": "",
	})
	broken := mustResolve(t, Options{KeepBroken: true}, "f")[0].Broken
	for _, want := range []string{"the build failed (exit status 3)", `first\x1b[2J`, ": :error", "bytes left out", "last"} {
		expectError(t, errors.New(broken), want)
	}
	if len(broken) > 16<<10 {
		t.Errorf("%d bytes of output are kept", len(broken))
	}
	_, err := Resolve(t.Context(), []string{"b.c"}, Options{})
	expectError(t, err, "b.c:1")
	expectError(t, err, "name their folder as the bot")
}

func TestBuildDoesNotSeeClusterCredentials(t *testing.T) {
	scene(t, files{"f/bot.toml": `build = 'echo "echo $KEPT$NATS_TOKEN" >bot.sh'`})
	t.Setenv("KEPT", "kept")
	t.Setenv("NATS_TOKEN", "secret")
	expectOutput(t, mustResolve(t, Options{}, "f")[0], "kept")
}

func TestSlowBuildIsKilledWithAllItStarted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("a child that leaves the process group is found through /proc")
	}
	dir := scene(t, nil)
	write(t, files{"f/bot.toml": `build = 'trap "" TERM; setsid sleep 100 & a=$!; env -i sleep 100 & echo $a $! >` + dir + `/pids; wait'`})
	r, err := newResolver(Options{})
	if err != nil {
		t.Fatal(err)
	}
	r.buildLimit = 3 * time.Second
	_, err = r.resolve(t.Context(), []string{"f"})
	expectError(t, err, "the build was stopped at its limit of 3 seconds")
	pids, _ := os.ReadFile("pids")
	if len(strings.Fields(string(pids))) != 2 {
		t.Fatalf("the build started %q", pids)
	}
	for _, pid := range strings.Fields(string(pids)) {
		isAlive := func() bool {
			line, _ := os.ReadFile("/proc/" + pid + "/cmdline")
			return len(line) > 0
		}
		for deadline := time.Now().Add(20 * time.Second); isAlive(); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("process %s is left", pid)
			}
		}
	}
}

type cancelOnWrite context.CancelFunc

func (cancel cancelOnWrite) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestRefereesOwnTroubleBreaksNoBot(t *testing.T) {
	dir := scene(t, files{"f/bot.toml": "build = 'sleep 100'", "file": ""})
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Resolve(ctx, []string{"f"}, Options{KeepBroken: true, Progress: cancelOnWrite(cancel)}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted build gave %v", err)
	}
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "TMPDIR"} {
		t.Setenv(name, filepath.Join(dir, "file"))
	}
	_, err := Resolve(t.Context(), []string{"f"}, Options{KeepBroken: true})
	expectError(t, err, "no folder to build in")

	t.Setenv("TMPDIR", dir)
	write(t, files{"f/bot.toml": "build = 'true'", "f/bot.sh": greeter})
	if bot := mustResolve(t, Options{}, "f")[0]; filepath.Dir(bot.Dir) != dir+"/referee-builds-"+strconv.Itoa(os.Geteuid()) {
		t.Errorf("with no home it was built in %s", bot.Dir)
	}
}
