package solver

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
)

// Choose returns the first of the moves that wins, or else the first that draws,
// or else the first of all, with lost set. If the budget runs out, it returns
// the first that is not proved to lose. No move may win at once.
func (s *Solver) Choose(b board.Board, moves []uint64, budget *botkit.Budget) (move uint64, lost bool) {
	for i, move := range moves {
		if loses := s.Bound(b.Play(move), 0, budget) > 0; loses && !budget.Exhausted() {
			continue
		}
		for _, other := range moves[i:] {
			if wins := s.Bound(b.Play(other), -1, budget) < 0; wins && !budget.Exhausted() {
				return other, false
			}
		}
		return move, false
	}
	return moves[0], true
}

// Resist returns the first of the moves that lose latest, among those that it has the budget to score.
func (s *Solver) Resist(b board.Board, moves []uint64, budget *botkit.Budget) uint64 {
	best := moves[0]
	for _, move := range moves[1:] {
		toBeat := s.Score(b.Play(best), budget)
		if later := s.Bound(b.Play(move), toBeat-1, budget) < toBeat; later && !budget.Exhausted() {
			best = move
		}
	}
	return best
}
