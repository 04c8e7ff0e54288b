package tronai

import "math"

// Pruning says how much the two-player search dares to leave out, away from its main line. The zero value leaves out nothing.
type Pruning struct {
	Swing     int // how far a score is presumed able to move with each ply
	Doubt     int // and besides, in percent of the score that it would have to reach
	Reduction int // plies by which later moves are at first searched less deeply, in hundredths for each doubling of the depth
	Run       int // how far a move is presumed to go on straight on a large board, in percent of the span
}

// TunedPruning is the champion's, as scripts/fit-tron --pruning and --runs print it.
func TunedPruning() Pruning { return Pruning{Swing: 209, Doubt: 3, Reduction: 163, Run: 13} }

// hopeless reports whether a position's own score is too far from a null window for a search to bring it across.
func (p Pruning) hopeless(static, depth, alpha, beta int) bool {
	margin := p.Swing*(depth+1) + p.Doubt*max(beta, -beta)/100
	return p.Swing > 0 && beta-alpha == 1 && (beta > -proven && static-margin >= beta || alpha < proven && static+margin <= alpha)
}

func (p Pruning) reduction(depth int) int {
	return min(int(float64(p.Reduction)*math.Log2(float64(max(depth-1, 1)))/100), depth-1)
}

// pace is the steps of a run. A board near the usual size has none, since a single step counts for enough there.
func (p Pruning) pace(span float32) int {
	if span < 1.5*usualSpan {
		return 1
	}
	return int(span) * p.Run / 100
}
