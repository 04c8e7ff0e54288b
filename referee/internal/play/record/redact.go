package record

import (
	"slices"

	"botmatch/referee/internal/play/match"
)

// For returns a copy of the match that is fit to hand to one author: it has the
// stderr and build output only of the seats that they own. It still verifies.
func (m *Match) For(owns func(seat int) bool) (*Match, error) {
	steps, err := m.Steps()
	if err != nil {
		return nil, err
	}
	own := *m
	own.Stderr = slices.DeleteFunc(slices.Clone(m.Stderr), func(line match.StderrLine) bool { return !owns(line.Seat) })
	own.Tournament, own.Players, own.RawSteps = nil, slices.Clone(m.Players), []byte{'['}
	for seat := range own.Players {
		if p := &own.Players[seat]; !owns(seat) {
			if p.Fault != nil {
				p.Fault = p.Fault.Public()
			}
			p.Warnings = slices.Clone(p.Warnings)
			for i := range p.Warnings {
				p.Warnings[i] = p.Warnings[i].Public()
			}
		}
	}
	for i, step := range steps {
		if step.Fault != nil && !owns(step.Seat) {
			step.Fault = step.Fault.Public()
		}
		if i > 0 {
			own.RawSteps = append(own.RawSteps, ',')
		}
		own.RawSteps = appendStep(own.RawSteps, step)
	}
	own.RawSteps = append(own.RawSteps, ']')
	return &own, nil
}
