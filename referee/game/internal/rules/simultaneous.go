package rules

import "botmatch/referee/game"

// Simultaneous collects the answers of turns in which every seat moves at once.
// A state embeds it for Next, Turn, InPlay and Forfeit. The state puts each
// move aside, where no view shows it, and calls Answered.
type Simultaneous struct {
	resolve  func() (over bool)
	retired  []bool   // asked no more, by the rules or by forfeit
	causes   []string // of forfeits
	resolved int      // whole turns
	next     int
	begun    bool // some seat has been asked in this turn
	last     bool // a forfeit has made this turn the last
	over     bool
}

// NewSimultaneous starts turn 1. Resolve plays the turn that Turn names, once
// every seat in play has answered. It supplies the moves of the others, and is
// called again and again when no seat is left to ask.
func NewSimultaneous(seats int, resolve func() (over bool)) *Simultaneous {
	return &Simultaneous{resolve: resolve, retired: make([]bool, seats), causes: make([]string, seats)}
}

// Next names the seat to ask, or reports that the match is over.
func (s *Simultaneous) Next() (seat int, ok bool) { return s.next, !s.over }

// Asked is the seat that Next names.
func (s *Simultaneous) Asked() int { return s.next }

// Gathering reports whether some seats have answered in this turn, and others have yet to.
func (s *Simultaneous) Gathering() bool { return s.begun && !s.over }

// Over reports whether the match has ended.
func (s *Simultaneous) Over() bool { return s.over }

// Turn is the turn being played, from 1, or after the end the last one.
func (s *Simultaneous) Turn() int {
	if s.over {
		return max(s.resolved, 1)
	}
	return s.resolved + 1
}

// Turns counts the turns that were begun.
func (s *Simultaneous) Turns() int {
	if s.begun {
		return s.resolved + 1
	}
	return s.resolved
}

// InPlay reports whether the seat may still be asked.
func (s *Simultaneous) InPlay(seat int) bool { return !s.over && !s.retired[seat] }

// Forfeited returns the cause of the seat's forfeit, or "" if there was none.
func (s *Simultaneous) Forfeited(seat int) string { return s.causes[seat] }

// Retire stops asking a seat that the rules have put out. Only resolve may call it.
func (s *Simultaneous) Retire(seat int) { s.retired[seat] = true }

// Answered moves on from the seat that Next names.
func (s *Simultaneous) Answered() {
	s.begun = true
	s.next++
	s.advance()
}

// Forfeit stops asking a seat, while the others play on. A move that it has
// already made in this turn stands.
func (s *Simultaneous) Forfeit(f game.Forfeit) {
	s.retired[f.Seat], s.causes[f.Seat] = true, f.Cause
	s.begun = s.begun || f.Asked && !s.over
	s.advance()
}

// ForfeitMatch is Forfeit for a game that a forfeit ends: at once between
// turns, and otherwise when the other seats have answered and the turn has resolved.
func (s *Simultaneous) ForfeitMatch(f game.Forfeit) {
	s.last = true
	s.over = s.over || !s.begun && !f.Asked
	s.Forfeit(f)
}

// advance finds the next seat to ask, resolving each turn that needs no more answers.
func (s *Simultaneous) advance() {
	for !s.over {
		for ; s.next < len(s.retired); s.next++ {
			if !s.retired[s.next] {
				return
			}
		}
		s.over = s.resolve() || s.last
		s.resolved, s.next, s.begun = s.resolved+1, 0, false
	}
}
