package terminal

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/frames"
)

const (
	enterScreen = "\x1b[?1049h" + hideCursor
	leaveScreen = showCursor + "\x1b[?1049l"
	cursorHome  = "\x1b[H"

	usualDelay = 125 * time.Millisecond
	playerHelp = "space play  left/right step  +/- speed  N Enter jump  ! fault  Tab bot  q quit"
)

// PlayerOptions say how [Play] begins.
type PlayerOptions struct {
	Frame  int
	Paused bool
	Delay  time.Duration // between frames; 0 is the usual
}

// Play shows a sequence on the whole terminal, under the person's keys, until they
// quit or ctx ends. Both stdin and stdout must be the terminal.
func Play(ctx context.Context, f *frames.Sequence, options PlayerOptions) error {
	keyboard, err := openKeyboard(ctx, os.Stdout, enterScreen, leaveScreen)
	if err != nil {
		return err
	}
	defer keyboard.close()
	p := newPlayer(f, styleFor(os.Stdout), options)
	var tick <-chan time.Time
	for {
		room := windowSize(os.Stdout)
		lines := p.lines(room)
		keyboard.ifOpen(func() { _, err = os.Stdout.WriteString(cursorHome + overwrite(lines, room.Width)) })
		if err != nil {
			return err
		}
		if p.paused {
			tick = nil
		} else if tick == nil {
			tick = time.After(max(p.delay, refresh))
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-keyboard.changed:
		case <-tick:
			tick = nil
			p.seek(p.at + int(max(p.delay, refresh)/p.delay))
		case pressed, ok := <-keyboard.keys:
			if !ok || slices.Contains([]key{"q", "Q", keyEOF}, pressed) {
				return context.Cause(ctx)
			}
			delay := p.delay
			if p.press(pressed); p.delay != delay {
				tick = nil
			}
		}
	}
}

// player is the state of [Play].
type player struct {
	*reel
	camera    camera
	at        int
	paused    bool
	delay     time.Duration
	follow    int
	entry     string // the digits of a turn to jump to
	incidents []int  // frames with a fault, a late answer or an illegal move
	mostNotes int    // in any frame
}

func newPlayer(f *frames.Sequence, style Style, options PlayerOptions) *player {
	p := &player{reel: newReel(f, style), paused: options.Paused, delay: options.Delay}
	if p.delay <= 0 {
		p.delay = usualDelay
	}
	for index, frame := range f.Frames {
		notes := len(frame.Stderr) + len(f.Curves) + min(len(frame.Marks), len(p.names))
		for _, step := range frame.Steps {
			if step.Kind != match.Moved {
				p.incidents, notes = append(p.incidents, index), notes+1
			}
		}
		p.mostNotes = max(p.mostNotes, notes)
	}
	p.seek(options.Frame)
	return p
}

func (p *player) seek(index int) {
	p.at = min(max(index, 0), p.last())
	p.paused = p.paused || p.at == p.last()
}

func (p *player) stopAt(index int) {
	p.paused = true
	p.seek(index)
}

func (p *player) press(pressed key) {
	entry := p.entry
	p.entry = ""
	switch pressed {
	case " ", "p":
		if p.paused = !p.paused; p.at == p.last() {
			p.seek(0)
		}
	case keyRight, "l", ".":
		p.stopAt(p.at + 1)
	case keyLeft, "h", ",":
		p.stopAt(p.at - 1)
	case keyPageDown, "]":
		p.seek(p.at + max(p.last()/10, 1))
	case keyPageUp, "[":
		p.seek(p.at - max(p.last()/10, 1))
	case keyHome, "g":
		p.stopAt(0)
	case keyEnd, "G":
		p.stopAt(p.last())
	case keyUp, "+", "=":
		p.delay = max(p.delay/2, usualDelay/256)
	case keyDown, "-":
		p.delay = min(p.delay*2, usualDelay*16)
	case keyTab:
		p.follow = (p.follow + 1) % len(p.names)
	case "!":
		if len(p.incidents) > 0 {
			next, _ := slices.BinarySearch(p.incidents, p.at+1)
			p.stopAt(p.incidents[next%len(p.incidents)])
		}
	case keyEnter:
		if turn, err := strconv.Atoi(entry); err == nil {
			p.stopAt(p.sequence.FrameOf(turn))
		}
	case keyBackspace:
		p.entry = entry[:max(len(entry)-1, 0)]
	default:
		if pressed.printable() && pressed >= "0" && pressed <= "9" {
			p.entry = (entry + string(pressed))[:min(len(entry)+1, 9)]
		}
	}
}

// lines fills the window. The board keeps its size from frame to frame,
// whatever the bots wrote, and the controls stay at the bottom.
func (p *player) lines(room size) []string {
	controls := []string{p.progress(room.Width), p.style.faint(playerHelp)}
	above := max(room.Height-len(controls), 1)
	scene := p.scene(p.at)
	scene.Follow = p.follow
	noteRows := max(1, min(p.mostNotes, above/6)) // one at least, for the verdict
	lines := p.style.lines(&scene, size{room.Width, above - noteRows}, &p.camera)
	notes := p.notes(p.at)
	if p.at == p.last() {
		notes = slices.Insert(notes, 0, p.style.bold(frames.Verdict(p.sequence.Game, p.sequence.Match)))
	}
	if free := above - len(lines); len(notes) > free && free > 1 {
		notes = append(notes[:free-1], p.style.faint(fmt.Sprintf("and %d more lines", len(notes)-free+1)))
	}
	lines = slices.Concat(lines, notes, make([]string, above))[:above]
	return append(lines, controls...)[:room.Height]
}

func (p *player) progress(width int) string {
	state := fmt.Sprintf("playing %.4g/s", float64(time.Second)/float64(p.delay))
	if p.entry != "" {
		state = "go to " + p.entry
	} else if p.paused {
		state = strings.Replace(state, "playing", "paused", 1)
	}
	end := strconv.Itoa(p.sequence.Frames[p.last()].Turn)
	left := fmt.Sprintf("%-16s %*d/%s ", state, len(end), p.sequence.Frames[p.at].Turn, end)
	bar := []byte(strings.Repeat("-", max(width-len(left)-3, 1)))
	place := func(index int) int { return index * (len(bar) - 1) / max(p.last(), 1) }
	copy(bar, strings.Repeat("=", place(p.at)))
	for _, index := range p.incidents {
		bar[place(index)] = '!'
	}
	bar[place(p.at)] = '|'
	return left + "[" + string(bar) + "]"
}
