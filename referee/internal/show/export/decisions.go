package export

import (
	"cmp"
	"fmt"
	"slices"

	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Results names how a match went for a bot, by [match.Standing].
var Results = []string{match.Lost: "lost", match.Drew: "drew", match.Won: "won", match.Voided: "void"}

// side is what all of one seat's rows in a match share.
type side struct {
	record string
	index  int
	*match.Player
	score, result string // empty if the match was interrupted
	translate     func(view []byte) []byte
}

// row is a decision.
type row struct {
	*side
	input string
	step  match.Step
}

// fault is the kind of what the bot did wrong, "resigned", or empty.
func (r *row) fault() string {
	if r.step.Fault != nil {
		return string(r.step.Fault.Kind)
	}
	return string(r.step.Kind)
}

// sides has nil for a seat that is not wanted.
func (e *Exporter) sides(path string, m *record.Match) []*side {
	sides := make([]*side, len(m.Players))
	for seat := range sides {
		s := &side{record: path, index: m.Index, Player: &m.Players[seat], translate: func(view []byte) []byte { return view }}
		if m.Unfinished != record.Interrupted {
			s.score, s.result = number(s.Score), Results[m.Standing(seat)]
		}
		named := slices.Contains(e.Bots, s.Label)
		if named || len(e.labels) < maxLabels {
			e.labels[s.Label] = true
		}
		if len(e.Bots) > 0 && !named || len(e.Results) > 0 && !slices.Contains(e.Results, s.result) {
			continue
		}
		if d := m.Spec.DialectOf(seat); d != nil && !d.Greets {
			s.translate = d.Open(seat).Request
		}
		sides[seat] = s
	}
	return sides
}

func (e *Exporter) writeMatch(path string, m *record.Match) error {
	t := turnRows{sides: e.sides(path, m), to: e.rows}
	if !slices.ContainsFunc(t.sides, func(s *side) bool { return s != nil }) {
		return nil
	}
	if m.Unfinished == record.TooLong {
		e.Warn(fmt.Sprintf("%s: match %d was %s, so its later moves are missing", path, m.Index, m.Unfinished))
	}
	if _, err := m.Replay(match.Observer{Message: t.request, Step: t.step}); err != nil {
		return err
	}
	t.flush()
	return t.err
}

// turnRows holds rows back until their turn is over, since a user's game may refuse a move only once it has everyone's.
type turnRows struct {
	sides []*side
	to    rowWriter
	err   error

	rows  []row
	input string // of the request that awaits its step
	asked bool
}

func (t *turnRows) request(seat int, _ bool, view []byte) {
	if s := t.sides[seat]; s != nil {
		t.input, t.asked = string(s.translate(view)), true
	}
}

func (t *turnRows) step(step match.Step, _ engine.State) {
	s := t.sides[step.Seat]
	if s == nil || step.Kind == match.Removed {
		return
	}
	if !t.asked { // this is what came of the seat's refused move
		for i, earlier := range slices.Backward(t.rows) {
			if earlier.side == s {
				step.Time = cmp.Or(step.Time, earlier.step.Time)
				t.rows[i].step = step
				break
			}
		}
		return
	}
	if len(t.rows) > 0 && t.rows[0].step.Turn != step.Turn {
		t.flush()
	}
	t.rows, t.asked = append(t.rows, row{s, t.input, step}), false
}

func (t *turnRows) flush() {
	for i := 0; i < len(t.rows) && t.err == nil; i++ {
		t.err = t.to.write(&t.rows[i])
	}
	t.rows = t.rows[:0]
}
