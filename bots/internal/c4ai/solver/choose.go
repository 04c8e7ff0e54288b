package solver

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
)

// Choose returns the first of the moves that wins, or else the first that draws,
// or else the first of all. If the budget runs out, it returns
// the first that is not proved to lose. No move may win at once.
func (s *Solver) Choose(b board.Board, moves []uint64, budget *botkit.Budget) uint64 {
	for i, move := range moves {
		if loses := s.Bound(b.Play(move), 0, budget) > 0; loses && !budget.Exhausted() {
			continue
		}
		for _, other := range moves[i:] {
			if wins := s.Bound(b.Play(other), -1, budget) < 0; wins && !budget.Exhausted() {
				return other
			}
		}
		return move
	}
	return moves[0]
}
