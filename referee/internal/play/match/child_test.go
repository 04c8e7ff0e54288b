package match

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"botmatch/protocol"
)

// The test binary plays the bots: `BINARY child BEHAVIOUR TAG`. The tag lets a
// test find its own processes. Every child ends by itself after childLife.
const childLife = 60 * time.Second

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "child" {
		time.AfterFunc(childLife, func() { syscall.Exit(99) })
		behaviours[os.Args[2]]()
		syscall.Exit(0)
	}
	os.Unsetenv("PYTHONUNBUFFERED")
	goleak.VerifyTestMain(m)
}

// serve plays Tron straight across the room, calling before with the number of each request.
func serve(before func(request int)) {
	requests := 0
	_ = protocol.Serve("child", func(r protocol.Request) (string, error) {
		requests++
		before(requests)
		return map[string]string{"1": "RIGHT", "2": "LEFT"}[r.Seat], nil
	})
}

func behave() { serve(func(int) {}) }

// onMove makes the handshake and then does this on the first request for a move.
func onMove(act func()) func() { return func() { serve(func(int) { act(); hang() }) } }

func say(text string) func() { return onMove(func() { fmt.Print(text) }) }

func hang() { time.Sleep(childLife) }

func spin() {
	for {
		runtime.Gosched()
	}
}

func forever(text string, pause time.Duration) func() {
	return onMove(func() {
		for {
			fmt.Print(text)
			time.Sleep(pause)
		}
	})
}

// spawn starts another child in a session of its own, sharing our stdout.
func spawn(behaviour string) {
	cmd := exec.Command(os.Args[0], "child", behaviour, os.Args[3])
	cmd.Stdout, cmd.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		panic(err)
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func burn(d time.Duration) {
	for end := cpuTime() + d; cpuTime() < end; {
	}
}

func eat() {
	for range 400 {
		megabyte, err := syscall.Mmap(-1, 0, 1<<20, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
		for i := 0; err == nil && i < len(megabyte); i += 4096 {
			megabyte[i] = 1
		}
	}
}

// eatOnCue eats once the file named after its tag exists, and then removes that.
func eatOnCue() {
	cue := filepath.Join(os.TempDir(), os.Args[3])
	for _, err := os.Stat(cue); err != nil; _, err = os.Stat(cue) {
		time.Sleep(5 * time.Millisecond)
	}
	eat()
	os.Remove(cue)
}

var behaviours = map[string]func(){
	"good":            behave,
	"hang":            hang,
	"spin":            spin,
	"eat":             func() { eat(); hang() },
	"silent":          onMove(func() {}),
	"computing":       onMove(spin),
	"drips":           forever(" ", 20*time.Millisecond),
	"empty lines":     forever(strings.Repeat("\n", 1000), 0),
	"no newline":      forever("xxxxxxxx", 0),
	"debug text":      say("thinking\nMOVE RIGHT\n\n"),
	"no empty line":   say("MOVE RIGHT\n"),
	"lower case":      say("move right\n\n"),
	"no direction":    say("MOVE NORTH\n\n"),
	"closes stdout":   onMove(func() { os.Stdout.Close() }),
	"never flushes":   onMove(func() { _, _ = io.Copy(io.Discard, os.Stdin) }),
	"exits at launch": func() { fmt.Fprintln(os.Stderr, "no such \x1b[1mmodule"); syscall.Exit(3) },
	"never reads":     func() { fmt.Print("I AM\n\nOK\n\n" + strings.Repeat("MOVE RIGHT\n\n", 9)); hang() },
	"all at once":     func() { fmt.Print("I  AM my bot \r\n\r\n\nOK\n\n" + strings.Repeat(" MOVE   RIGHT\r\n\r\n", 9)) },
	"long name":       func() { fmt.Print("I AM " + strings.Repeat("é", 99) + "\n\nOK\n\n") },
	"crashes":         onMove(func() { spawn("hang"); _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) }),
	"kills parent":    onMove(func() { _ = syscall.Kill(os.Getppid(), syscall.SIGKILL) }),
	"stops parent":    func() { serve(func(int) { _ = syscall.Kill(os.Getppid(), syscall.SIGSTOP) }); hang() },
	"spins at EOF":    func() { behave(); spin() },
	"ignores TERM":    func() { signal.Ignore(syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT); behave(); hang() },
	"leaves a child":  func() { spawn("hang"); behave() },
	"child eats":      onMove(func() { spawn("eat") }),
	"child spins":     func() { spawn("spin"); behave() },
	"eats waiting":    func() { go eatOnCue(); behave() },
	"works":           func() { serve(func(int) { burn(100 * time.Millisecond) }) },
	"last words":      func() { serve(func(n int) { fmt.Fprintln(os.Stderr, "request", n) }); fmt.Fprint(os.Stderr, "bye") },
	"environment": func() {
		fmt.Fprintln(os.Stderr, strings.Join(os.Environ(), "\n"), "\ncores", runtime.NumCPU())
		behave()
	},
	"floods stderr": func() {
		flood := bytes.Repeat([]byte(strings.Repeat("x", 99)+"\n"), 100_000)
		serve(func(int) { os.Stderr.Write(flood) })
	},
	"late once": func() {
		serve(func(request int) {
			if request == 1 {
				time.Sleep(1500 * time.Millisecond)
			}
		})
	},
}
