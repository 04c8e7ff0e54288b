package record

import (
	"slices"

	"botmatch/referee/internal/play/match"
)

// causes stand in for a fault's own, which may quote the bot or name its files.
var causes = map[match.FaultKind]string{
	match.FaultTimeout:  "did not answer in time",
	match.FaultProtocol: "broke the protocol",
	match.FaultExit:     "exited before the match was over",
	match.FaultMemory:   "used too much memory",
	match.FaultBuild:    "could not be built",
	match.FaultIllegal:  "made an illegal move",
}

// Vague returns a fault with only its kind and its turn, and so with nothing that a bot chose to say.
func Vague(f *match.Fault) *match.Fault {
	if f == nil {
		return nil
	}
	return &match.Fault{Kind: f.Kind, Turn: f.Turn, Evidence: match.Evidence{Cause: causes[f.Kind]}}
}

// Anonymous is [Match.For], but of the seats that are not owned it keeps only the labels and the
// moves: no name, path, command or output says who wrote those bots. It still verifies.
func (m *Match) Anonymous(owns func(seat int) bool) (*Match, error) {
	own, err := m.For(owns)
	if err != nil {
		return nil, err
	}
	steps, err := own.Steps()
	if err != nil {
		return nil, err
	}
	own.Spec.Seats = slices.Clone(m.Spec.Seats)
	for seat := range own.Players {
		p, s := &own.Players[seat], &own.Spec.Seats[seat]
		if owns(seat) {
			continue
		}
		s.Arg, s.Command = s.Label, []string{s.Label}
		p.Name, p.Command, p.Fault = s.Label, s.Command, Vague(p.Fault)
		for i, warning := range p.Warnings {
			p.Warnings[i] = Vague(warning)
		}
	}
	own.RawSteps = []byte{'['}
	reworded := false
	for i, step := range steps {
		if step.Fault != nil && !owns(step.Seat) {
			step.Fault, reworded = Vague(step.Fault), true
			if step.Fault.Kind != match.FaultIllegal || m.Spec.Own != nil { // bundled rules must see it, and it is at least well formed
				step.Move = ""
			}
		}
		if i > 0 {
			own.RawSteps = append(own.RawSteps, ',')
		}
		own.RawSteps = appendStep(own.RawSteps, step)
	}
	own.RawSteps = append(own.RawSteps, ']')
	if !reworded || m.Unfinished != "" {
		return own, nil
	}
	// The game quotes a fault's cause in its account of the match.
	ledger, err := own.Replay(match.Observer{})
	if err != nil {
		return nil, err
	}
	retold := ledger.Result()
	own.Reason, own.Final = retold.Reason, retold.Final
	for seat := range own.Players {
		own.Players[seat].Stats = retold.Players[seat].Stats
	}
	return own, nil
}
