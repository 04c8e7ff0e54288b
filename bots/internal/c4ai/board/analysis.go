package board

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Analysis is what a search makes of a position.
type Analysis struct {
	Values [Columns]float64 // for the mover, from -1 to 1; 0 for a column that is full or was never tried
	Column int              // the one to play
}

// Choose plays the best valued of a set of moves, breaking ties at random.
func Choose(values [Columns]float64, moves uint64, rng *rand.Rand) Analysis {
	var best uint64
	for ; moves != 0; moves &= moves - 1 {
		switch value := values[ColumnOf(moves)]; {
		case best == 0 || value > values[ColumnOf(best)]:
			best = moves & -moves
		case value == values[ColumnOf(best)]:
			best |= moves & -moves
		}
	}
	return Analysis{Values: values, Column: ColumnOf(Pick(best, rng.Uint32()))}
}

// Ranked lists a set of moves: the chosen one, and then the rest from the best value down.
func (a Analysis) Ranked(moves uint64) (ranked []uint64) {
	for ; moves != 0; moves &= moves - 1 {
		ranked = append(ranked, moves&-moves)
	}
	a.Values[a.Column] = math.Inf(1)
	slices.SortStableFunc(ranked, func(x, y uint64) int { return cmp.Compare(a.Values[ColumnOf(y)], a.Values[ColumnOf(x)]) })
	return ranked
}
