package grade

import (
	"cmp"
	"slices"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

const keptExamples = 3 // for each part

// Part is how a work did in a case, or in the tournament.
type Part struct {
	Name        string
	Points, Max float64
	Withheld    bool // the student is told only how it went
	Plan        *settings.Plan
	standings.Tally

	Case     *suite.Case // nil for the tournament
	Failures []suite.Failure

	Rank, Of int // in the tournament; 0 if it had no part in it
	Sharing  int // how many others have that rank

	Examples []Example // its troubles first, and then its losses
}

// Example is a match that the author can learn from.
type Example struct {
	Spec    match.Spec
	Seat    int
	urgency int
	score   float64
}

// Parts returns the suite's parts, with nothing played.
func (c *Class) Parts() (parts []*Part) {
	for _, one := range c.Course.Cases {
		parts = append(parts, &Part{Name: one.Name, Max: one.Points, Withheld: one.Withheld, Plan: one.Plan, Case: one})
	}
	if t := c.Course.Tournament; t != nil {
		parts = append(parts, &Part{Name: "tournament", Max: t.Points, Withheld: t.Withheld, Plan: t.Plan})
	}
	return parts
}

// note keeps the most telling matches, on different maps if it can, whatever order they end in.
func (p *Part) note(m *record.Match, seat int) {
	e := Example{Spec: m.Spec, Seat: seat, score: m.Players[seat].Score}
	switch player := &m.Players[seat]; {
	case p.Withheld:
		return
	case player.Fault != nil:
		e.urgency = 4
	case player.Trouble() != nil:
		e.urgency = 3
	case m.Standing(seat) == match.Lost:
		e.urgency = 2
	case m.Standing(seat) != match.Won || len(m.Players) == 1:
		e.urgency = 1
	default:
		return
	}
	p.Examples = append(p.Examples, e)
	slices.SortFunc(p.Examples, func(a, b Example) int {
		return cmp.Or(b.urgency-a.urgency, cmp.Compare(a.score, b.score), a.Spec.Index-b.Spec.Index)
	})
	if len(p.Examples) <= keptExamples {
		return
	}
	drop := keptExamples
	for i, e := range p.Examples {
		if p.Case != nil && slices.ContainsFunc(p.Examples[:i], func(other Example) bool { return other.Spec.Map == e.Spec.Map }) {
			drop = i
		}
	}
	p.Examples = slices.Delete(p.Examples, drop, drop+1)
}

// Passed reports whether the bot met every expectation that is its own to meet.
func (p *Part) Passed() bool {
	return !slices.ContainsFunc(p.Failures, func(f suite.Failure) bool { return f.Reached < 1 })
}
