package record

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
)

// Bounds limit what is kept of a match. The zero value keeps only the result.
type Bounds struct {
	Stderr int // bytes for each bot, which its turns share; those of its faults have more
	Steps  int // bytes, as encoded, with the replies of a user's game
}

// tableStderr bounds the stderr of all of a match's bots, whatever each may have.
const tableStderr = 4 << 20

// The steps leave room in a line for the result, the map and 64 bots' stderr.
var (
	Full  = Bounds{Stderr: 1 << 20, Steps: maxLine - 32<<20}
	Brief = Bounds{Stderr: 4 << 10, Steps: maxLine - 8<<20} // for a tournament's log
)

// Play is [match.Host.Play], and keeps the match. With an error, the record
// is nil if play had not begun, and otherwise holds what was played.
func Play(ctx context.Context, host match.Host, spec match.Spec, bounds Bounds, watchers ...match.Observer) (*Match, error) {
	r := &recorder{bounds: bounds, steps: []byte{'['}}
	own := match.Observer{Start: func(g *game.Game, _ engine.State) { r.game = g }, Step: r.step}
	if bounds.Steps > 0 {
		own.Reply, own.Pictures = r.reply, true
	}
	if bounds.Stderr > 0 {
		own.Stderr = r.line
		for seat := range spec.Seats {
			r.stderr = append(r.stderr, newExcerpt(seat, min(bounds.Stderr, tableStderr/len(spec.Seats))))
		}
	}
	result, err := host.Play(ctx, spec, append([]match.Observer{own}, watchers...)...)
	if r.game == nil {
		return nil, err
	}
	m := &Match{Result: result, Version: Version, Rules: r.game.RulesVersion, Spec: spec, RawSteps: append(r.steps, ']')}
	if r.replies != nil {
		m.Replies = append(r.replies, ']')
	}
	for _, e := range r.stderr {
		m.Stderr = append(m.Stderr, e.lines()...)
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
	stderr         []*excerpt // by seat, or nil
}

func (r *recorder) step(step match.Step, _ engine.State) {
	if r.full = r.full || len(r.steps)+len(r.replies) >= r.bounds.Steps; r.full {
		return
	}
	if step.Fault != nil && r.stderr != nil {
		r.stderr[step.Seat].fault(step.Turn)
		r.bounds.Steps -= 6 * leastShare // what that turn is sure to keep, at its longest when encoded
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
		if cap(r.replies)-len(r.replies) <= len(text) { // append would grow by a quarter, and copy it all five times over
			r.replies = slices.Grow(r.replies, len(r.replies))
		}
		r.replies = append(append(r.replies, ','), text...)
	}
}

func (r *recorder) line(line match.StderrLine) { r.stderr[line.Seat].add(line) }
