package minimax

import (
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/solver"
)

const (
	forcingMoves    = 2   // how many threats that must be blocked are tried past the depth limit
	informedHalfway = 200 // the lead in points that is worth half a win
)

// weights are points for the features of one player's pieces. A line is four
// cells that the other player is not in; it is begun with one piece or more, and
// half made with two or more. A threat is an open cell that would complete one.
type weights struct {
	halfUpright                             int
	begunLevel, halfLevel                   int
	begunFavoured, halfFavoured             int // level lines on the player's favoured rows, the bottom one aside
	begunHigh, halfBottom                   int // level lines in the top two rows, and in the bottom one
	begunDiagonal, halfDiagonal, begunSteep int // steep ones reach the top row
	threat, highThreat, stackedThreats      int
	anyFavouredThreat                       int
	centre, favouredCentre                  int // pieces in the middle column
}

// bySeat is for the player who gets the odd rows, and for the one who gets the even.
// The points are hundredths of the log odds of winning: a logistic regression on 55,000 positions
// from 7,000 games of uct-plus:200 against itself. The fitting program is not in the repository.
var bySeat = [2]weights{{
	halfUpright: 7, begunLevel: 19, halfLevel: 13, begunFavoured: 18, halfFavoured: 38, begunHigh: -19, halfBottom: 10,
	begunDiagonal: 20, halfDiagonal: 13, begunSteep: -28,
	threat: 37, highThreat: -71, stackedThreats: 150, anyFavouredThreat: 157, centre: 4, favouredCentre: -11,
}, {
	halfUpright: -1, begunLevel: 28, halfLevel: 22, begunFavoured: 1, halfFavoured: 12, begunHigh: -11, halfBottom: -27,
	begunDiagonal: 19, halfDiagonal: 7, begunSteep: -31,
	threat: 110, highThreat: -82, stackedThreats: 36, anyFavouredThreat: -17, centre: 18, favouredCentre: -29,
}}

// weighThreats judges a position once its forced and forcing moves are played out.
func weighThreats(b board.Board) int { return settle(b, forcingMoves) }

func settle(b board.Board, forcing int) int {
	threats := board.Threats(b.Other()) &^ b.Taken
	moves := b.SafeMoves(threats)
	switch {
	case b.Taken == board.All:
		return 0
	case b.Wins() != 0:
		return maxHeuristic
	case moves == 0:
		return -maxHeuristic
	case moves&(moves-1) == 0:
		return -settle(b.Play(moves), forcing)
	}
	ceiling := solver.Ceiling(b, threats)
	if ceiling < 0 {
		return -maxHeuristic
	}
	seat, favoured := b.Empty()&1, b.FavouredRows()
	lead := bySeat[seat].points(b, favoured) - bySeat[1-seat].points(b.Play(0), board.All&^favoured)
	if ceiling == 0 {
		lead = min(lead, 0)
	}
	value := squash(lead, informedHalfway)
	for ; forcing > 0 && moves != 0; moves &= moves - 1 {
		if next := b.Play(moves & -moves); board.Threats(next.Other())&next.Moves() != 0 {
			value = max(value, -settle(next, forcing-1))
		}
	}
	return value
}

// points scores the mover's pieces.
func (w *weights) points(b board.Board, favoured uint64) int {
	const topTwoRows = board.Bottom * 0b110000
	count := bits.OnesCount64
	upright, level, rising, falling := openLines(b, 1), openLines(b, 8), openLines(b, 9), openLines(b, 7)
	// A threat that is playable will be blocked, and one right over the other player's is never reached.
	threats := board.Threats(b.Own) &^ (b.Taken | b.Moves() | board.Threats(b.Other())&^b.Taken<<1)
	centre := b.Own & board.Column(board.Columns/2)
	return w.halfUpright*count(upright.half) +
		w.begunLevel*count(level.begun) + w.halfLevel*count(level.half) +
		w.begunFavoured*count(level.begun&favoured&^board.Bottom) + w.halfFavoured*count(level.half&favoured&^board.Bottom) +
		w.begunHigh*count(level.begun&topTwoRows) + w.halfBottom*count(level.half&board.Bottom) +
		w.begunDiagonal*(count(rising.begun)+count(falling.begun)) + w.halfDiagonal*(count(rising.half)+count(falling.half)) +
		w.begunSteep*count(rising.begun&(board.Bottom<<2)|falling.begun&(board.Bottom<<5)) +
		w.threat*count(threats) + w.highThreat*count(threats&topTwoRows) + w.stackedThreats*count(threats&(threats>>1)) +
		w.anyFavouredThreat*min(count(threats&favoured), 1) +
		w.centre*count(centre) + w.favouredCentre*count(centre&favoured)
}
