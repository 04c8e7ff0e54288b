package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

const terminalColumns, terminalRows = 80, 24

// userTerminal is a referee on a pty, as a person would run it.
type userTerminal struct {
	t             *testing.T
	cmd           *exec.Cmd
	master, slave *os.File
	modes         unix.Termios // before the referee started

	mu     sync.Mutex
	output []byte
}

func onTerminal(t *testing.T, dir string, env []string, args ...string) *userTerminal {
	t.Helper()
	master, slave, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	term := &userTerminal{t: t, cmd: exec.Command("referee", args...), master: master, slave: slave}
	term.modes = term.presentModes()
	if err := pty.Setsize(slave, &pty.Winsize{Cols: terminalColumns, Rows: terminalRows}); err != nil {
		t.Fatal(err)
	}
	cmd := term.cmd
	cmd.Dir, cmd.Env = dir, slices.Concat(os.Environ(), []string{"TERM=xterm-256color"}, env)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
	cmd.SysProcAttr = &unix.SysProcAttr{Setsid: true, Setctty: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		for buf := make([]byte, 1<<16); ; {
			n, err := master.Read(buf)
			term.mu.Lock()
			term.output = append(term.output, buf[:n]...)
			term.mu.Unlock()
			if err != nil {
				return
			}
		}
	}()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the terminal shows:\n" + term.screen().String())
		}
		_, _, _, _ = cmd.Process.Kill(), cmd.Wait(), slave.Close(), master.Close()
	})
	return term
}

func (term *userTerminal) presentModes() unix.Termios {
	modes, err := unix.IoctlGetTermios(int(term.master.Fd()), unix.TCGETS)
	if err != nil {
		term.t.Fatal(err)
	}
	return *modes
}

func (term *userTerminal) raw() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return string(term.output)
}

func (term *userTerminal) press(keys string) {
	if _, err := term.master.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// expect waits until the screen matches a regular expression.
func (term *userTerminal) expect(pattern string) {
	term.t.Helper()
	wanted := regexp.MustCompile(pattern)
	waitUntil(term.t, "the terminal shows "+pattern, func() bool { return wanted.MatchString(term.screen().String()) })
}

// finish waits for the referee, and checks its status and that it left the terminal as it found it.
func (term *userTerminal) finish(status int) string {
	term.t.Helper()
	waitUntil(term.t, "the referee exits", func() bool { return processState(strconv.Itoa(term.cmd.Process.Pid)) == 0 })
	if got := exitStatus(term.cmd.Wait()); got != status {
		term.t.Errorf("status %d, want %d", got, status)
	}
	term.checkRestored()
	return term.screen().String()
}

func (term *userTerminal) checkRestored() {
	term.t.Helper()
	// A mark that comes through behind everything that the referee wrote.
	marks := strings.Count(term.raw(), "\x00")
	if _, err := term.slave.WriteString("\x00"); err != nil {
		term.t.Fatal(err)
	}
	waitUntil(term.t, "the output is read", func() bool { return strings.Count(term.raw(), "\x00") > marks })
	if term.presentModes() != term.modes {
		term.t.Error("the terminal's modes were not restored")
	}
	if s := term.screen(); s.private["25"] == 'l' || s.private["7"] == 'l' || s.private["1049"] == 'h' || s.inked {
		term.t.Errorf("the terminal is left with private modes %q, inked %v", s.private, s.inked)
	}
}

// emulated is what a terminal makes of its input, with the lines that have scrolled away.
type emulated struct {
	lines, behind [][]rune // behind is the main screen, while the alternate one is up
	x, y          int
	private       map[string]byte
	inked         bool
}

func (term *userTerminal) screen() *emulated {
	s := &emulated{lines: [][]rune{nil}, private: map[string]byte{}}
	for rest := []rune(term.raw()); len(rest) > 0; rest = rest[1:] {
		switch c := rest[0]; c {
		case '\x1b':
			end := slices.IndexFunc(rest, func(r rune) bool { return r >= 'A' && r != '[' })
			if end < 2 {
				return s
			}
			s.obey(string(rest[2:end]), byte(rest[end]))
			rest = rest[end:]
		case '\r':
			s.x = 0
		case '\n':
			s.feed()
		case 0:
		default:
			s.put(c)
		}
	}
	return s
}

func (s *emulated) feed() {
	if s.y++; s.y == len(s.lines) {
		s.lines = append(s.lines, nil)
	}
}

func (s *emulated) put(c rune) {
	if s.x == terminalColumns && s.private["7"] == 'l' {
		s.x--
	} else if s.x == terminalColumns {
		s.x = 0
		s.feed()
	}
	for len(s.lines[s.y]) <= s.x {
		s.lines[s.y] = append(s.lines[s.y], ' ')
	}
	s.lines[s.y][s.x] = c
	s.x++
}

func (s *emulated) obey(parameters string, command byte) {
	top := max(len(s.lines)-terminalRows, 0)
	switch command {
	case 'A':
		rows, _ := strconv.Atoi(parameters)
		s.y = max(s.y-rows, top)
	case 'H':
		s.x, s.y = 0, top
	case 'J':
		clear(s.lines[s.y+1:])
		fallthrough
	case 'K':
		s.lines[s.y] = s.lines[s.y][:min(s.x, len(s.lines[s.y]))]
	case 'm':
		s.inked = parameters != "0"
	case 'h', 'l':
		if parameters == "?1049" && command == 'h' && s.behind == nil {
			s.lines, s.behind, s.x, s.y = [][]rune{nil}, s.lines, 0, 0
		} else if parameters == "?1049" && command == 'l' && s.behind != nil {
			s.lines, s.behind, s.x, s.y = s.behind, nil, 0, len(s.behind)-1
		}
		s.private[parameters[1:]] = command
	}
}

func (s *emulated) String() string {
	var text strings.Builder
	for _, line := range s.lines {
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}
