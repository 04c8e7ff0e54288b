// Package minimax is depth-limited minimax for Connect Four.
//
// At the depth limit dlmm counts open lines (lines.go), and dlmm-plus weighs
// threats (threats.go).
package minimax

import (
	"math/rand/v2"

	"botmatch/bots/internal/c4ai/board"
)

// Values are whole numbers, for the player to move.
const (
	win          = 1_000_000
	maxHeuristic = win * 99 / 100 // so that even rounded to two decimals it is not a win
)

// Search is minimax with one way to judge positions.
type Search struct {
	horizon func(board.Board) int // values a game that is not over, at the depth limit
	delay   int                   // what a win is worth less for each piece on the board
}

// Plain counts open lines at the depth limit, and values all wins alike.
func Plain() Search { return Search{horizon: countLines} }

// Informed also weighs threats, plays out forcing moves, and wins soonest and loses latest.
func Informed() Search { return Weighing(ThreatTable().Parse(fittedThreats)) }

// Weighing is Informed with other weights, in the shape of [ThreatTable].
func Weighing(weights []float64) Search { return Search{horizon: newWeights(weights).weigh, delay: 1} }

// Analyse searches a game that is not over. Each column gets a full window, so its value is exact.
func (s Search) Analyse(b board.Board, depth int, rng *rand.Rand) board.Analysis {
	var values [board.Columns]float64
	for column := range values {
		if move := b.Move(column); move != 0 {
			values[column] = float64(-s.value(b.Play(move), depth-1, -win, win)) / win
		}
	}
	return board.Choose(values, b.Moves(), rng)
}

// value is negamax with alpha-beta pruning.
func (s Search) value(b board.Board, depth, alpha, beta int) int {
	switch {
	case board.HasFour(b.Other()):
		return s.delay*(board.Cells-b.Empty()) - win
	case b.Taken == board.All:
		return 0
	case depth == 0:
		return s.horizon(b)
	}
	if wins := b.Wins(); wins != 0 {
		return -s.value(b.Play(wins&-wins), 0, -beta, -alpha)
	}
	for _, column := range [...]int{3, 2, 4, 1, 5, 0, 6} {
		if move := b.Move(column); move != 0 && alpha < beta {
			alpha = max(alpha, -s.value(b.Play(move), depth-1, -beta, -alpha))
		}
	}
	return alpha
}
