package grade

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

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
	e := Example{Spec: m.Spec, Seat: seat}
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
	slices.SortFunc(p.Examples, func(a, b Example) int { return cmp.Or(b.urgency-a.urgency, a.Spec.Index-b.Spec.Index) })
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

// Replay returns an example as the work's authors may see it, or with nil as anyone may. It is safe for concurrent use.
func (c *Class) Replay(w *Work, e Example) (*record.Match, error) {
	m, err := c.store.find(e.Spec)
	if err != nil {
		return nil, err
	}
	if w == nil {
		return anonymous(m, "")
	}
	if m, err = anonymous(m, w.Alias); err != nil {
		return nil, err
	}
	for i := range m.Spec.Seats {
		seat := &m.Spec.Seats[i]
		seat.Hash = "" // which would show who has the same files
		if seat.Label == w.Alias {
			seat.Arg, seat.Command, m.Players[i].Command = ".", []string{"."}, []string{"."}
		}
	}
	line, err := m.Encode()
	if err != nil {
		return nil, err
	}
	return record.Decode([]byte(w.AtHome(string(line))))
}

// AtHome takes the teacher's folders out of the paths in a text.
func (w *Work) AtHome(text string) string {
	for _, dir := range []string{resolved(w.Dir), w.Dir} {
		text = strings.ReplaceAll(strings.ReplaceAll(text, dir+"/", ""), dir, ".")
	}
	return text
}

// Command plays a case's example again, in the folder of its author's bot. It is "" for
// the tournament, whose opponents are classmates. A map's file is looked for in that folder too.
func (p *Part) Command(e Example) string {
	if p.Case == nil {
		return ""
	}
	plan, spec := *p.Plan, e.Spec
	plan.Allow, spec.Limits.Sandbox, spec.Seats = nil, false, slices.Clone(spec.Seats)
	spec.Seats[e.Seat].Arg = "."
	spec.Map.Name = cmp.Or(p.MapFile(e), spec.Map.Name)
	return plan.Command(spec)
}

// MapFile is the name under which an example's map is handed back, or "" if the game has it.
func (p *Part) MapFile(e Example) string {
	if e.Spec.Map.Text == "" || slices.Contains(p.Plan.Game.Maps, e.Spec.Map) {
		return ""
	}
	return fmt.Sprintf("map-%.3x.txt", sha256.Sum256([]byte(e.Spec.Map.Text)))
}

// Passed reports whether the bot met every expectation that is its own to meet.
func (p *Part) Passed() bool {
	return !slices.ContainsFunc(p.Failures, func(f suite.Failure) bool { return f.Reached < 1 })
}
