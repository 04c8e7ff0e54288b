package tronai

import (
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// run is a seat's last move in the line being searched, and the steps for which it is presumed to go on straight.
//
// On a large board one step changes less than the network's error, so a search of single steps wanders and wastes
// its room. With runs it compares plans that differ by more than that, and sees several times as far.
type run struct {
	way  game.Direction
	left int
}

// then returns the run after a move. A move that is not its next step begins a new one, of pace steps in all.
func (r run) then(d game.Direction, pace int) run {
	if r.left > 0 && d == r.way {
		return run{d, r.left - 1}
	}
	return run{d, pace - 1}
}

// running reports whether the mover's run goes on. It ends before a cell that is not empty,
// so that armor and power-ups are used by choice, and where the heads could meet within one run.
func (s *duel) running() bool {
	r := s.runs[s.mover]
	if r.left <= 0 || s.cells[s.target(r.way)] != tron.Space {
		return false
	}
	dx, dy := s.gap()
	return dx+dy > 2*s.pace
}
