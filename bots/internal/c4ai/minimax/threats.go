package minimax

import (
	_ "embed"
	"math"
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/solver"
	"botmatch/bots/internal/tuned"
)

const (
	forcingMoves    = 2   // how many threats that must be blocked are tried past the depth limit
	informedHalfway = 200 // the lead in points that is worth half a win
)

// fittedThreats is in log odds of winning. scripts/fit-connect4 writes it.
//
//go:embed threats.txt
var fittedThreats string

// ThreatTable is the shape of threats.txt: the features of one player's pieces, with a column for each seat.
//
// A line is four cells that the other player is not in; it is begun with one piece or more, and
// half made with two or more. A threat is an open cell that would complete one.
func ThreatTable() tuned.Table {
	return tuned.Table{Columns: 2, Rows: []string{
		"half-upright", "begun-level", "half-level",
		"begun-favoured", "half-favoured", // level lines on the player's favoured rows, the bottom one aside
		"begun-high", "half-bottom", // level lines in the top two rows, and in the bottom one
		"begun-diagonal", "half-diagonal", "begun-steep", // steep ones reach the top row
		"threat", "high-threat", "stacked-threats", "any-favoured",
		"centre", "favoured-centre", // pieces in the middle column
	}}
}

// features has a number for each row of [ThreatTable].
type features [16]int

// weights are points for each seat's features, in hundredths of the log odds.
type weights [2]features

func newWeights(logOdds []float64) *weights {
	w := new(weights)
	for i, weight := range logOdds {
		w[i/len(features{})][i%len(features{})] = int(math.Round(100 * weight))
	}
	return w
}

// ThreatFeatures lists what each weight is multiplied by, to give the mover's lead.
func ThreatFeatures(b board.Board) (list []float64) {
	for _, counts := range bySeat(b) {
		for _, count := range counts {
			list = append(list, float64(count))
		}
	}
	return list
}

// bySeat counts the mover's features up, and the other player's down.
func bySeat(b board.Board) (counts [2]features) {
	seat, favoured := b.Empty()&1, b.FavouredRows()
	counts[seat] = featuresOf(b, favoured)
	for i, count := range featuresOf(b.Play(0), board.All&^favoured) {
		counts[1-seat][i] = -count
	}
	return counts
}

func (w *weights) lead(b board.Board) (points int) {
	for seat, counts := range bySeat(b) {
		for i, count := range counts {
			points += w[seat][i] * count
		}
	}
	return points
}

// weigh judges a position once its forced and forcing moves are played out.
func (w *weights) weigh(b board.Board) int { return w.settle(b, forcingMoves) }

func (w *weights) settle(b board.Board, forcing int) int {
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
		return -w.settle(b.Play(moves), forcing)
	}
	ceiling := solver.Ceiling(b, threats)
	if ceiling < 0 {
		return -maxHeuristic
	}
	lead := w.lead(b)
	if ceiling == 0 {
		lead = min(lead, 0)
	}
	value := squash(lead, informedHalfway)
	for ; forcing > 0 && moves != 0; moves &= moves - 1 {
		if next := b.Play(moves & -moves); board.Threats(next.Other())&next.Moves() != 0 {
			value = max(value, -w.settle(next, forcing-1))
		}
	}
	return value
}

// featuresOf describes the mover's pieces.
func featuresOf(b board.Board, favoured uint64) features {
	const topTwoRows = board.Bottom * 0b110000
	count := bits.OnesCount64
	upright, level, rising, falling := openLines(b, 1), openLines(b, 8), openLines(b, 9), openLines(b, 7)
	// A threat that is playable will be blocked, and one right over the other player's is never reached.
	threats := board.Threats(b.Own) &^ (b.Taken | b.Moves() | board.Threats(b.Other())&^b.Taken<<1)
	centre := b.Own & board.Column(board.Columns/2)
	return features{
		count(upright.half),
		count(level.begun), count(level.half),
		count(level.begun & favoured &^ board.Bottom), count(level.half & favoured &^ board.Bottom),
		count(level.begun & topTwoRows), count(level.half & board.Bottom),
		count(rising.begun) + count(falling.begun), count(rising.half) + count(falling.half),
		count(rising.begun&(board.Bottom<<2) | falling.begun&(board.Bottom<<5)),
		count(threats), count(threats & topTwoRows), count(threats & (threats >> 1)),
		min(count(threats&favoured), 1),
		count(centre), count(centre & favoured),
	}
}
