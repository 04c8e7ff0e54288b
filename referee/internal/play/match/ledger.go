package match

import (
	"fmt"
	"slices"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
)

const maxWarnings = 3

// Ledger applies steps to a game's state and keeps the account that the
// result is made from.
type Ledger struct {
	Game  *game.Game
	State engine.State

	spec  Spec
	seats []account
}

type account struct {
	moves, late, illegal int
	total, longest       time.Duration
	fault                *Fault
	resigned             bool
	warnings             []*Fault
}

// NewLedger opens the match that the spec describes. A bundled game has no use for the conversation.
func NewLedger(spec Spec, c engine.Conversation) (_ *Ledger, err error) {
	var g *game.Game
	var state engine.State
	setup := game.Setup{Players: len(spec.Seats), Seed: spec.Seed, Map: spec.Map, Options: spec.Options}
	if spec.Own == nil {
		g, state, err = engine.Start(spec.Game, setup)
	} else {
		g, state, err = spec.Own.Start(setup, c)
	}
	if err != nil {
		return nil, err
	}
	return &Ledger{Game: g, State: state, spec: spec, seats: make([]account, len(spec.Seats))}, nil
}

// Apply makes a step. A move that the rules refuse gives a *game.MoveError and
// changes nothing. Any other error is the game's own, or means that the step cannot come here.
func (l *Ledger) Apply(step *Step) error {
	if err := l.admit(step); err != nil {
		return err
	}
	_, asking := l.State.Next()
	again := asking && step.Kind != Removed && l.State.Refused() != nil
	var err error
	switch step.Kind {
	case Moved:
		err = l.State.Play(step.Move)
	case Late, Illegal:
		err = l.State.PlayDefault(step.Fault.Cause)
	case Resigned:
		err = l.State.Forfeit(game.Forfeit{Seat: step.Seat, Asked: true, Cause: "resigned"})
	default:
		err = l.State.Forfeit(game.Forfeit{Seat: step.Seat, Asked: step.Kind != Removed, Cause: step.Fault.Cause})
	}
	if err == nil {
		l.seats[step.Seat].add(step, again)
	}
	return err
}

// admit guards the state against steps from a damaged record.
func (l *Ledger) admit(step *Step) error {
	if step.Seat < 0 || step.Seat >= len(l.seats) {
		return fmt.Errorf("there is no seat number %d", step.Seat)
	}
	switch step.Kind {
	case Moved, Resigned:
	case Late, Illegal:
		if step.Kind == Late && l.Game.OnLate == "" || step.Kind == Illegal && l.onIllegal(step.Seat) == "" {
			return fmt.Errorf("%s does not play on after an answer that is %s", l.Game.Name, step.Kind)
		}
	case Killed, Removed:
		if !slices.Contains(FaultKinds, step.Fault.Kind) {
			return fmt.Errorf("unknown fault %q", step.Fault.Kind)
		}
	default:
		return fmt.Errorf("unknown kind of step %q", step.Kind)
	}
	if seat := &l.seats[step.Seat]; seat.fault != nil || seat.resigned {
		return fmt.Errorf("seat %s is out of the match already", l.Game.Seats[step.Seat])
	}
	if step.Kind == Removed {
		return nil
	}
	switch next, ok := l.State.Next(); {
	case !ok:
		return fmt.Errorf("the match is over already")
	case next != step.Seat || l.State.Turn() != step.Turn:
		return fmt.Errorf("the rules ask seat %s on turn %d here", l.Game.Seats[next], l.State.Turn())
	}
	return nil
}

// add does not count a move twice when its refusal comes as a step of its own.
func (a *account) add(step *Step, again bool) {
	if step.Kind != Removed && !again {
		a.moves++
		a.total += step.Time
		a.longest = max(a.longest, step.Time)
	}
	switch {
	case step.Fault == nil:
		a.resigned = step.Kind == Resigned
		return
	case step.Kills():
		a.fault = step.Fault
	case len(a.warnings) < maxWarnings:
		a.warnings = append(a.warnings, step.Fault)
	}
	if step.Fault.Kind == FaultTimeout && step.Kind != Removed {
		a.late++
	} else if step.Fault.Kind == FaultIllegal {
		a.illegal++
	}
}

// Result is the result so far, less what only a live match knows: names,
// programs, usage and wall time. A match that is not over has no winner.
func (l *Ledger) Result() Result {
	outcome := l.State.Outcome()
	r := Result{
		Format: ResultFormat, Index: l.spec.Index, Game: l.spec.Game, Map: l.spec.Map.Name, Seed: l.spec.Seed,
		Turns: outcome.Turns, Reason: outcome.Reason, Final: outcome.Final, Limits: l.spec.Limits,
		Players: make([]Player, len(l.seats)),
		Void:    len(l.seats) > 1 && !slices.ContainsFunc(l.seats, func(a account) bool { return a.fault == nil }),
	}
	for i, a := range l.seats {
		seat := &l.spec.Seats[i]
		p := Player{
			Seat: l.Game.Seats[i], Bot: seat.Position, Label: seat.Label, Command: append([]string{}, seat.Command...), Dialect: seat.Dialect, Limits: seat.Limits,
			Late: a.late, Illegal: a.illegal, Fault: a.fault, Warnings: a.warnings, Stats: map[string]any{},
			MoveMS: MoveTimes{Mean: Milliseconds(a.total / time.Duration(max(1, a.moves))), Max: Milliseconds(a.longest)},
		}
		if !r.Void {
			p.Score = outcome.Scores[i]
		}
		if outcome.Stats != nil && outcome.Stats[i] != nil {
			p.Stats = outcome.Stats[i]
		}
		r.Players[i] = p
	}
	r.rank(func(seat int) bool { return l.seats[seat].fault != nil || l.seats[seat].resigned })
	if _, unfinished := l.State.Next(); unfinished {
		r.Winner, r.Reason = nil, "the match was not finished"
	}
	return r
}

// rank orders by score, with every player that forfeited below all that did not.
func (r *Result) rank(forfeited func(seat int) bool) {
	var first []int
	for i := range r.Players {
		p := &r.Players[i]
		p.Rank = 1
		for j := range r.Players {
			other := &r.Players[j]
			if alike := forfeited(j) == forfeited(i); alike && other.Score > p.Score || !alike && !forfeited(j) {
				p.Rank++
			}
		}
		if p.Rank == 1 {
			first = append(first, i)
		}
	}
	if len(first) == 1 && !forfeited(first[0]) {
		r.Winner = new(r.Players[first[0]].Seat)
	}
}
