package tronai

import (
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// An edge between two cells of a territory counts for more than a cell, which favours open space.
const (
	classicCell = 2
	classicEdge = 7
)

// Chambers is a baseline on the lines of the winner of the 2010 Google AI Challenge: alpha-beta with iterative
// deepening, on the cells and edges of each territory's tree of chambers, and then an exact search for the
// longest path. It takes power-ups only for what they do within its search. Its work is counted as [Best]'s.
func Chambers(rng *rand.Rand, effort botkit.Effort) botkit.Player {
	s := &classic{}
	return player(func(position tron.Position, seat int) game.Direction {
		s.budget = beginMove(effort, position)
		s.load(position, seat)
		s.delayedSpeed = position.DelayedSpeed
		s.surveyor = surveyorFor(&s.board, effort, s.surveyor)
		moves := s.moves(nil)
		if len(moves) == 0 {
			return game.Up
		}
		rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		if s.surveyor.divide(&s.board) && s.surveyor.measure(&s.board, seat, false).front == 0 {
			return s.deepen(moves, s.fillAfter)
		}
		return s.deepen(moves, func(d game.Direction, depth, alpha int) int { return s.scoreAfter(d, depth, alpha, infinity) })
	})
}

type classic struct {
	board
	surveyor *surveyor
	budget   *botkit.Budget
	cutShort bool                       // some line has ended in an estimate
	killers  [2][1 << 12]game.Direction // by seat and cell: the move that was last best there
}

// deepen scores the moves ever more deeply. A score of alpha or less need not be exact.
func (s *classic) deepen(moves []game.Direction, score func(d game.Direction, depth, alpha int) int) game.Direction {
	s.cutShort = len(moves) > 1
	for depth := 0; s.cutShort && depth < maxPlies; depth++ {
		s.cutShort = false
		alpha := -infinity
		for i, d := range moves {
			value := score(d, depth, alpha)
			if s.budget.Exhausted() {
				return moves[0]
			}
			if value > alpha {
				alpha, moves[0], moves[i] = value, d, moves[0]
			}
		}
	}
	return moves[0]
}

// scoreAfter is what a move is worth to its maker.
func (s *classic) scoreAfter(d game.Direction, depth, alpha, beta int) int {
	before := s.play(d)
	defer s.undo(before)
	if s.mover == before.mover {
		return s.search(depth, alpha, beta)
	}
	return -s.search(depth, -beta, -alpha)
}

func (s *classic) search(depth, alpha, beta int) int {
	moves := s.moves(make([]game.Direction, 0, game.Directions))
	if len(moves) == 0 || !s.budget.Spend(1) {
		return -won - depth
	}
	if depth == 0 {
		return s.evaluate()
	}
	killer := &s.killers[s.mover][s.heads[s.mover]%len(s.killers[0])]
	if i := slices.Index(moves, *killer); i > 0 {
		moves[0], moves[i] = moves[i], moves[0]
	}
	for _, d := range moves {
		if score := s.scoreAfter(d, depth-1, alpha, beta); score > alpha {
			alpha, *killer = score, d
		}
		if alpha >= beta {
			break
		}
	}
	return alpha
}

func (s *classic) evaluate() int {
	s.cutShort = true
	s.budget.Spend(surveyCost)
	s.surveyor.divide(&s.board)
	// The chambers on the best path are credited with their share of the territory's edges.
	worth := func(seat int) int {
		t := s.surveyor.measure(&s.board, seat, false)
		return classicCell*t.held + classicEdge*t.edges*t.held/(2*max(t.cells, 1))
	}
	return worth(s.mover) - worth(1-s.mover)
}

// fillAfter scores a move by the longest path that begins with it, and of equal paths prefers
// the one that leaves most edges. The score is exact unless the search was cut short.
func (s *classic) fillAfter(d game.Direction, depth, alpha int) int {
	const step = 1 << 10 // more than the edges count for
	before := s.play(d)
	defer s.undo(before)
	s.mover = before.mover
	if !s.budget.Spend(2) {
		return 0
	}
	region := s.surveyor.measureAlone(&s.board)
	bound := step*(1+region.fill) + min(region.edges, step-1)
	if bound <= alpha {
		return bound
	}
	if depth == 0 {
		s.cutShort = s.cutShort || region.cells > 0
		return bound
	}
	best := 0
	for _, next := range s.moves(make([]game.Direction, 0, game.Directions)) {
		best = max(best, s.fillAfter(next, depth-1, max(alpha-step, best)))
	}
	return step + best
}
