package record

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
)

// Bounds limit what is kept of a match. The zero value keeps only the result.
type Bounds struct {
	Stderr int // bytes for each bot: half from the start and half from the end
	Steps  int // bytes, as encoded, with the replies of a user's game
}

// The steps leave room in a line for the result, the map and 64 bots' stderr.
var (
	Full  = Bounds{Stderr: 64 << 10, Steps: maxLine - 32<<20}
	Brief = Bounds{Stderr: 4 << 10, Steps: maxLine - 8<<20} // for a tournament's log
)

// Play is [match.Host.Play], and keeps the match. With an error, the record
// is nil if play had not begun, and otherwise holds what was played.
func Play(ctx context.Context, host match.Host, spec match.Spec, bounds Bounds, watchers ...match.Observer) (*Match, error) {
	r := &recorder{bounds: bounds, steps: []byte{'['}, stderr: make([]excerpt, len(spec.Seats))}
	own := match.Observer{Start: func(g *game.Game, _ engine.State) { r.game = g }, Step: r.step}
	if bounds.Steps > 0 {
		own.Reply, own.Pictures = r.reply, true
	}
	if bounds.Stderr > 0 {
		own.Stderr = r.line
	}
	result, err := host.Play(ctx, spec, append([]match.Observer{own}, watchers...)...)
	if r.game == nil {
		return nil, err
	}
	m := &Match{Result: result, Version: Version, Rules: r.game.RulesVersion, Spec: spec, RawSteps: append(r.steps, ']')}
	if r.replies != nil {
		m.Replies = append(r.replies, ']')
	}
	for i := range r.stderr {
		m.Stderr = append(m.Stderr, r.stderr[i].lines()...)
	}
	slices.SortStableFunc(m.Stderr, func(a, b match.StderrLine) int { return cmp.Compare(a.Turn, b.Turn) })
	if r.full {
		m.Unfinished = TooLong
	} else if err != nil {
		m.Unfinished = Interrupted
	}
	return m, err
}

type recorder struct {
	bounds         Bounds
	game           *game.Game
	steps, replies []byte
	full           bool
	stderr         []excerpt // by seat
}

func (r *recorder) step(step match.Step, _ engine.State) {
	if r.full = r.full || len(r.steps)+len(r.replies) >= r.bounds.Steps; r.full {
		return
	}
	if len(r.steps) > 1 {
		r.steps = append(r.steps, ',')
	}
	r.steps = appendStep(r.steps, step)
}

// reply always keeps the first, so that the match can be opened.
func (r *recorder) reply(text []byte) {
	// Encoding writes each < > and & in six bytes.
	r.bounds.Steps -= 5 * (bytes.Count(text, []byte("<")) + bytes.Count(text, []byte(">")) + bytes.Count(text, []byte("&")))
	if r.replies == nil {
		r.replies = append([]byte{'['}, text...)
	} else if r.full = r.full || len(r.steps)+len(r.replies)+len(text) >= r.bounds.Steps; !r.full {
		r.replies = append(append(r.replies, ','), text...)
	}
}

func (r *recorder) line(line match.StderrLine) { r.stderr[line.Seat].add(line, r.bounds.Stderr/2) }

// excerpt is the first and the last lines of a bot's stderr.
type excerpt struct {
	head, end         []match.StderrLine
	headSize, endSize int
	omitted           int
}

// cost counts a short line as longer, since each is stored with its seat and turn.
func cost(line match.StderrLine) int { return max(len(line.Text)+1, 8) }

func (e *excerpt) add(line match.StderrLine, half int) {
	room := half - len(match.Omitted(1<<40))
	line.Text = strings.ToValidUTF8(line.Text, "\ufffd")
	if len(line.Text) >= room {
		e.omitted += len(line.Text) - room + 1
		line.Text = strings.ToValidUTF8(line.Text[:room-1], "")
	}
	if e.end == nil && e.headSize+cost(line) <= half {
		e.head, e.headSize = append(e.head, line), e.headSize+cost(line)
		return
	}
	e.end, e.endSize = append(e.end, line), e.endSize+cost(line)
	for e.endSize > room {
		e.omitted += len(e.end[0].Text) + 1
		e.end, e.endSize = e.end[1:], e.endSize-cost(e.end[0])
	}
}

func (e *excerpt) lines() []match.StderrLine {
	if e.omitted == 0 {
		return append(e.head, e.end...)
	}
	note := e.head[len(e.head)-1]
	note.Text = match.Omitted(e.omitted)
	return slices.Concat(e.head, []match.StderrLine{note}, e.end)
}
