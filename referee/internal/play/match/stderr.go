package match

import (
	"bytes"
	"fmt"
	"strings"

	"botmatch/referee/internal/text/escape"
)

const (
	// Of the stderr that comes between two flushes, this much of the start and of the end is passed on.
	stderrEdge    = 32 << 10
	maxStderrLine = 4 << 10
	tailBytes     = 1200
	tailLines     = 12
)

// StderrLine is a line that a bot wrote, or a note of the referee's that some
// was left out. Its text is a stranger's: show it through package escape.
type StderrLine struct {
	Seat int    `json:"seat"`
	Turn int    `json:"turn"` // of the bot's latest request
	Text string `json:"text"`

	Cut   int `json:"cut,omitempty"`   // in a note, the bytes that were left out
	Until int `json:"until,omitempty"` // in a note that stands for several turns, the last of them
}

// Omitted is the note that stands for stderr that was not kept, from one turn until the same or a later one.
func Omitted(seat, turn, until, bytes int) StderrLine {
	note := StderrLine{Seat: seat, Turn: turn, Cut: bytes, Text: fmt.Sprintf("[%d bytes left out]", bytes)}
	if until > turn {
		note.Until, note.Text = until, fmt.Sprintf("[%d bytes left out, from turns %d to %d]", bytes, turn, until)
	}
	return note
}

// stderrLog holds a bot's stderr while its clock runs, in bounded memory, and
// passes it on as lines afterwards.
type stderrLog struct {
	seat      int
	observers observers

	head, end []byte // not yet passed on
	dropped   int    // between those two
	fresh     bool
	last      []byte // the latest bytes, for a fault's explanation
}

func (l *stderrLog) write(p []byte) {
	l.fresh = true
	l.last, _ = keepEnd(l.last, p, tailBytes)
	room := min(len(p), stderrEdge-len(l.head))
	l.head = append(l.head, p[:room]...)
	var dropped int
	l.end, dropped = keepEnd(l.end, p[room:], stderrEdge)
	l.dropped += dropped
}

// keepEnd appends p to buf, and drops from the front all but limit bytes.
func keepEnd(buf, p []byte, limit int) (kept []byte, dropped int) {
	dropped = max(0, len(buf)+len(p)-limit)
	if dropped >= len(buf) {
		return append(buf[:0], p[dropped-len(buf):]...), dropped
	}
	return append(buf[:copy(buf, buf[dropped:])], p...), dropped
}

// flush passes on the whole lines, and if final an unfinished one too.
func (l *stderrLog) flush(turn int, final bool) {
	if !l.fresh && !final {
		return
	}
	if l.dropped > 0 {
		l.emit(turn, l.head, true)
		l.tell(Omitted(l.seat, turn, turn, l.dropped))
		l.head = l.head[:0]
	}
	unfinished := l.emit(turn, append(l.head, l.end...), final)
	l.head, l.end, l.dropped, l.fresh = append(l.head[:0], unfinished...), l.end[:0], 0, false
}

func (l *stderrLog) emit(turn int, text []byte, final bool) (unfinished []byte) {
	for len(text) > 0 {
		line, _, ended := bytes.Cut(text[:min(len(text), maxStderrLine)], []byte{'\n'})
		if !ended && !final && len(text) < maxStderrLine {
			break
		}
		text = text[len(line):]
		if ended {
			text = text[1:]
		}
		l.tell(StderrLine{Seat: l.seat, Turn: turn, Text: strings.TrimSuffix(string(line), "\r")})
	}
	return text
}

func (l *stderrLog) tell(line StderrLine) {
	for _, o := range l.observers {
		if o.Stderr != nil {
			o.Stderr(line)
		}
	}
}

// tail returns the last few lines, safe to print.
func (l *stderrLog) tail() string {
	lines := strings.Split(strings.TrimRight(string(l.last), " \r\n"), "\n")
	if len(l.last) == tailBytes && len(lines) > 1 {
		lines = lines[1:] // it has lost its start
	}
	return escape.Text(strings.Join(lines[max(0, len(lines)-tailLines):], "\n"))
}
