package terminal

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"
)

// refresh is the shortest time between two paintings of a terminal.
const refresh = 25 * time.Millisecond

// Console shows frames on one file and lines on stderr. On a terminal each
// frame replaces the last, and the lines scroll by above it; elsewhere frames
// follow one another. It is safe for concurrent use.
//
// Every painting leaves the terminal's modes as it found them, so not even
// KILL leaves anything to restore.
type Console struct {
	Style   Style // of the frames
	InPlace bool  // set on a terminal; clear it before the first frame to let them scroll

	out      *os.File
	logStyle Style
	shared   bool // stderr is a terminal too

	lastMoves []string // for a person's prompt; used on the match's goroutine alone

	mu      sync.Mutex
	scene   *Scene // the present frame; nil if none is held
	camera  camera
	height  int // of what is painted
	pending bytes.Buffer
	painted time.Time
	timer   *time.Timer // non-nil while a painting is due
	resumed chan os.Signal
	err     error
}

// NewConsole draws on out. The caller must Release it before anything else writes there.
func NewConsole(out *os.File) *Console {
	return &Console{Style: styleFor(out), InPlace: Animates(out), out: out, logStyle: styleFor(os.Stderr), shared: Animates(os.Stderr)}
}

// Show draws a scene, which it keeps. A board that is too large for the terminal scrolls with the action.
func (c *Console) Show(scene Scene) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.InPlace {
		c.write(strings.Join(c.Style.lines(&scene, unbounded, &c.camera), "\n") + "\n\n")
		return
	}
	if c.resumed == nil {
		c.resumed = make(chan os.Signal, 1)
		signal.Notify(c.resumed, syscall.SIGCONT)
	}
	c.scene = &scene
	c.schedule()
}

// Log writes text, which must be safe to print, and a newline on stderr.
func (c *Console) Log(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.scene == nil || !c.shared {
		fmt.Fprintln(os.Stderr, text)
		return
	}
	c.pending.WriteString(text + "\n")
	c.schedule()
}

// Release leaves the last frame on the screen, and the cursor under it. The next frame starts afresh.
func (c *Console) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.scene == nil {
		return
	}
	c.paint()
	c.write("\n")
	signal.Stop(c.resumed)
	c.scene, c.height, c.camera, c.resumed = nil, 0, camera{}, nil
}

// Err is the first failure to write a frame.
func (c *Console) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

func (c *Console) schedule() {
	if wait := refresh - time.Since(c.painted); wait <= 0 {
		c.paint()
	} else if c.timer == nil {
		c.timer = time.AfterFunc(wait, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.timer != nil {
				c.paint()
			}
		})
	}
}

func (c *Console) paint() {
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	select {
	case <-c.resumed: // the shell has written under the old frame
		c.height = 0
	default:
	}
	home := "\r"
	if c.height > 0 {
		home += fmt.Sprintf("\x1b[%dA", c.height)
	}
	if c.pending.Len() > 0 {
		c.write(home + eraseBelow)
		_, _ = c.pending.WriteTo(os.Stderr)
		c.pending.Reset()
		home = ""
	}
	room := windowSize(c.out)
	room.Height = max(room.Height-1, 1) // the cursor rests under the frame
	lines := c.Style.lines(c.scene, room, &c.camera)
	lines = lines[:min(len(lines), room.Height)]
	c.write(hideCursor + home + overwrite(lines, room.Width) + "\r\n" + eraseBelow + showCursor)
	c.height, c.painted = len(lines), time.Now()
}

func (c *Console) write(text string) {
	if c.err == nil {
		_, c.err = c.out.WriteString(text)
	}
}

const (
	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"
	eraseLine  = "\x1b[K"
	eraseBelow = "\x1b[J"
	wrapOff    = "\x1b[?7l"
	wrapOn     = "\x1b[?7h"
)

// overwrite paints lines from the cursor down, cut to a width. Wrapping is off
// as well, since only the terminal knows which characters take two columns.
func overwrite(lines []string, width int) string {
	clipped := make([]string, len(lines))
	for i, line := range lines {
		clipped[i] = clip(line, width)
	}
	return wrapOff + eraseLine + strings.Join(clipped, "\r\n"+eraseLine) + wrapOn
}

// clip drops the characters beyond a width, and keeps every change of ink.
// A terminal would write each of them over its last column.
func clip(line string, width int) string {
	inInk := false
	return strings.Map(func(r rune) rune {
		if inInk || r == '\x1b' {
			inInk = r != 'm'
		} else if width--; width < 0 {
			return -1
		}
		return r
	}, line)
}

func windowSize(f *os.File) size {
	width, height, err := term.GetSize(int(f.Fd()))
	if err != nil || width <= 0 || height <= 0 {
		return size{80, 24}
	}
	return size{width, height}
}
