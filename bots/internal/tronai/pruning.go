package tronai

import "math"

// Pruning says how much the two-player search dares to leave out, away from its main line. The zero value leaves out nothing.
type Pruning struct {
	Swing     int // how far a score is presumed able to move with each ply
	Doubt     int // and besides, in percent of the score that it would have to reach
	Reduction int // plies by which later moves are at first searched less deeply, in hundredths for each doubling of the depth
}

// TunedPruning is the champion's, as scripts/fit-tron --pruning prints it.
func TunedPruning() Pruning { return Pruning{Swing: 209, Doubt: 3, Reduction: 163} }

// hopeless reports whether a position's own score is too far from a null window for a search to bring it across.
func (p Pruning) hopeless(static, depth, alpha, beta int) bool {
	margin := p.Swing*(depth+1) + p.Doubt*max(beta, -beta)/100
	return p.Swing > 0 && beta-alpha == 1 && (beta > -proven && static-margin >= beta || alpha < proven && static+margin <= alpha)
}

func (p Pruning) reduction(depth int) int {
	return min(int(float64(p.Reduction)*math.Log2(float64(max(depth-1, 1)))/100), depth-1)
}
