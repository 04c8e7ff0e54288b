package terminal

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// keyboard holds the terminal on stdin so that keys arrive one by one, without
// echo. It lets go when it is closed, when its context ends, and while the
// process is suspended. Ctrl-C still interrupts.
type keyboard struct {
	keys    chan key      // closed at the end of input
	changed chan struct{} // the window was resized, or the process resumed

	screen       *os.File
	enter, leave string // written to the screen on taking and on letting go

	mu     sync.Mutex
	saved  unix.Termios
	closed bool
}

// openKeyboard may be called once in a process, since its reader of stdin and
// its handler of Ctrl-Z cannot be taken back.
func openKeyboard(ctx context.Context, screen *os.File, enter, leave string) (*keyboard, error) {
	saved, err := unix.IoctlGetTermios(unix.Stdin, getModes)
	if err != nil {
		return nil, fmt.Errorf("cannot read the keyboard: %w", err)
	}
	k := &keyboard{keys: make(chan key), changed: make(chan struct{}, 1), screen: screen, enter: enter, leave: leave, saved: *saved}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGTSTP, syscall.SIGCONT, syscall.SIGWINCH, syscall.SIGQUIT)
	k.take()
	context.AfterFunc(ctx, k.close)
	go k.handle(signals)
	go k.read()
	return k, nil
}

func (k *keyboard) read() {
	defer close(k.keys)
	in := bufio.NewReader(os.Stdin)
	for {
		pressed, err := readKey(in)
		if err != nil {
			return
		}
		k.keys <- pressed
	}
}

func (k *keyboard) handle(signals <-chan os.Signal) {
	for received := range signals {
		switch received {
		case syscall.SIGQUIT: // would otherwise exit with the terminal held
			_ = syscall.Kill(os.Getpid(), syscall.SIGINT)
			continue
		case syscall.SIGTSTP:
			k.ifOpen(k.letGo)
			_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
			continue
		case syscall.SIGCONT:
			k.ifOpen(k.take)
		}
		select {
		case k.changed <- struct{}{}:
		default:
		}
	}
}

// ifOpen runs f, which may write to the screen, unless the terminal has been given back for good.
func (k *keyboard) ifOpen(f func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.closed {
		f()
	}
}

// The errors of take and letGo mean that the terminal has gone, which the reader reports.

func (k *keyboard) take() {
	modes := k.saved
	modes.Lflag &^= unix.ICANON | unix.ECHO
	modes.Cc[unix.VMIN], modes.Cc[unix.VTIME] = 1, 0
	_ = unix.IoctlSetTermios(unix.Stdin, setModes, &modes)
	_, _ = k.screen.WriteString(k.enter)
}

func (k *keyboard) letGo() {
	_, _ = k.screen.WriteString(k.leave)
	_ = unix.IoctlSetTermios(unix.Stdin, setModes, &k.saved)
}

func (k *keyboard) close() {
	k.ifOpen(func() {
		k.letGo()
		k.closed = true
	})
}
