package scotty

import (
	"fmt"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

type state struct {
	position Position
	duel     rules.Duel
	next     int
	begun    int          // turns
	lapse    string       // why the move just made was a pass, if it was one
	heading  game.Point   // Scotty's last step
	newest   []game.Point // the barrier placed in the Trapper's last move, if any
	view     []byte
}

func (s *state) Next() (seat int, ok bool) { return s.next, !s.duel.Over() }
func (s *state) Turn() int                 { return s.position.Turn }
func (s *state) InPlay(int) bool           { return !s.duel.Over() }

func (s *state) View() []byte {
	s.view = rules.AppendInts(append(s.view[:0], "SCOTTY\nTURN"...), s.position.Turn)
	s.view = append(s.position.appendRows(append(s.view, "\nBOARD\n"...)), '\n')
	return s.view
}

func (s *state) Play(move string) error {
	var point game.Point
	if err := rules.Ints(move, &point.X, &point.Y); err != nil {
		return err
	}
	if s.next == trapper {
		return s.place(point)
	}
	return s.step(point)
}

func (s *state) PlayDefault(cause string) {
	if s.next == trapper {
		s.newest = s.newest[:0]
		s.afterTrapper(fmt.Sprintf("TRAPPER %s, so passed, and ", cause))
	} else {
		s.afterScotty(fmt.Sprintf("%s, so stayed, and ", cause))
	}
}

func (s *state) place(at game.Point) error {
	p := &s.position
	switch {
	case !OnBoard(at):
		return rules.Illegal("the cell is off the board: x and y run from 0 to %d", Size-1)
	case at == p.Scotty:
		return rules.Illegal("Scotty is on cell %d %d", at.X, at.Y)
	case p.Blocked(at):
		return rules.Illegal("cell %d %d already has a barrier", at.X, at.Y)
	}
	p.set(at, Placed)
	s.newest = append(s.newest[:0], at)
	s.afterTrapper("")
	return nil
}

func (s *state) afterTrapper(lapse string) {
	if s.position.surrounded() {
		s.duel.Lose(dog, "SCOTTY "+s.lapse+"was trapped")
	}
	s.begun, s.next, s.lapse = s.position.Turn, dog, lapse
}

func (s *state) step(step game.Point) error {
	p := &s.position
	if min(step.X, step.Y) < -1 || max(step.X, step.Y) > 1 {
		return rules.Illegal("Scotty's move is a step, not a cell: dx and dy are each -1, 0 or 1")
	}
	to := add(p.Scotty, step)
	if p.Blocked(to) {
		return rules.Illegal("the step leads onto the barrier at %d %d", to.X, to.Y)
	}
	p.set(p.Scotty, Empty)
	p.Scotty, s.heading = to, step
	if !OnBoard(to) {
		s.duel.Lose(trapper, s.lapse+"SCOTTY escaped")
		return nil
	}
	p.set(to, Dog)
	s.afterScotty("")
	return nil
}

func (s *state) afterScotty(lapse string) {
	if s.position.Turn == MaxTurns {
		s.duel.Draw(fmt.Sprintf("SCOTTY was neither trapped nor free after %d turns", MaxTurns))
		return
	}
	s.position.Turn++
	s.next, s.lapse = trapper, lapse
}

func (s *state) Forfeit(f game.Forfeit) {
	if f.Asked {
		s.begun = s.position.Turn
	}
	s.duel.Forfeit(f.Seat, seats[f.Seat]+" "+f.Cause)
}

func (s *state) Outcome() game.Outcome {
	return game.Outcome{
		Turns:  s.begun,
		Scores: s.duel.Scores(),
		Reason: s.duel.Reason(),
		Final:  strings.TrimSuffix(string(s.position.appendRows(nil)), "\n"),
	}
}
