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
		if s.Loses(b, move, budget) {
			continue
		}
		for _, other := range moves[i:] {
			if s.Wins(b, other, budget) {
				return other
			}
		}
		return move
	}
	return moves[0]
}

// Wins reports whether a move is proved to win. It may not do so at once.
func (s *Solver) Wins(b board.Board, move uint64, budget *botkit.Budget) bool {
	return s.Bound(b.Play(move), -1, budget) < 0 && !budget.Exhausted()
}

// Loses reports whether a move is proved to lose. It may not win at once.
func (s *Solver) Loses(b board.Board, move uint64, budget *botkit.Budget) bool {
	return s.Bound(b.Play(move), 0, budget) > 0 && !budget.Exhausted()
}

// Win returns a move that wins, or 0 if none is proved to. No move may win at once.
func (s *Solver) Win(b board.Board, budget *botkit.Budget) uint64 {
	if s.Bound(b, 0, budget) <= 0 {
		return 0
	}
	// The table has the proof, but not its first move.
	for lap := 1; !budget.Exhausted(); lap *= 2 {
		for moves := b.Sensible(); moves != 0 && budget.Spend(lap); moves &= moves - 1 {
			if s.Wins(b, moves&-moves, botkit.Effort{Work: lap}.Begin(0)) {
				return moves & -moves
			}
		}
	}
	return 0
}
