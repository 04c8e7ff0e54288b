// Package progress shows on stderr how a long run is going: as one line that is
// redrawn on a terminal, and as occasional plain lines elsewhere.
package progress

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

const (
	redraw    = 200 * time.Millisecond
	firstLine = 5 * time.Second // off a terminal; the gaps then double
	lineGap   = 2 * time.Minute // at most
	barWidth  = 24
	eraseLine = "\r\x1b[K"
)

// Meter is safe for concurrent use. The zero value shows nothing but what it is given to Say.
type Meter struct {
	mu          sync.Mutex
	timer       *time.Timer // nil unless it is running
	terminal    bool
	drawn       bool
	began       time.Time
	before      int // what was done when it began
	done, total int
	detail      string
}

// Start begins to show a run of total matches, of which some are done already.
// A total of 0 is unknown. The caller must call Stop.
func (m *Meter) Start(done, total int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.terminal = term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
	m.began, m.before, m.done, m.total = time.Now(), done, done, total
	m.timer = time.AfterFunc(m.pause(), m.show)
}

func (m *Meter) pause() time.Duration {
	if m.terminal {
		return redraw
	}
	return min(max(firstLine, time.Since(m.began)), lineGap)
}

// Set gives the number of matches done, and anything more to show beside it.
func (m *Meter) Set(done int, detail string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done, m.detail = done, detail
}

// SetTotal is for a run whose results decide how long it is.
func (m *Meter) SetTotal(total int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total = total
}

// Say prints a message above the bar.
func (m *Meter) Say(message string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	fmt.Fprintln(os.Stderr, escape.Text(message))
}

// Stop removes the bar.
func (m *Meter) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	m.timer.Stop()
	m.timer = nil
}

func (m *Meter) erase() {
	if m.drawn {
		fmt.Fprint(os.Stderr, eraseLine)
	}
	m.drawn = false
}

func (m *Meter) show() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer == nil {
		return
	}
	m.timer.Reset(m.pause())
	line := m.status(time.Since(m.began))
	if !m.terminal {
		fmt.Fprintln(os.Stderr, line)
		return
	}
	if m.total > 0 {
		filled := int(barWidth * float64(m.done) / float64(m.total))
		line = "[" + strings.Repeat("#", filled) + strings.Repeat("-", barWidth-filled) + "] " + line
	}
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		line = line[:min(len(line), width-1)] // a line that wraps cannot be erased
	}
	fmt.Fprint(os.Stderr, eraseLine+line)
	m.drawn = true
}

func (m *Meter) status(elapsed time.Duration) string {
	if m.total == 0 {
		return phrase.Count(m.done, "match") + m.detail
	}
	line := fmt.Sprintf("%d/%d matches (%d%%)", m.done, m.total, 100*m.done/m.total)
	if played := m.done - m.before; played > 0 {
		line += ", " + phrase.Roughly(elapsed.Seconds()/float64(played)*float64(m.total-m.done)) + " left"
	}
	return line + m.detail
}
