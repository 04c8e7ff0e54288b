package solver

import (
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
)

// noBound is above every score.
const noBound = board.Cells

// Ceiling returns an upper bound on the mover's score, with no search.
//
// The other player can answer every move on top of it, and pair off the playable
// cells of columns with an odd number of open cells. If the cells which that
// leaves to the mover hold no line, the mover cannot win. These are the rules
// Claimeven, Baseinverse and Aftereven, and the odd threat, of Victor Allis's
// thesis "A Knowledge-based Approach of Connect-Four" (1988).
//
// The other player's open threats are given, and none may be playable.
func Ceiling(b board.Board, threats uint64) int {
	open := board.All &^ b.Taken
	sure := b.Own | b.Moves()
	if b.Empty()%2 == 0 {
		return boundWithin(sure|open&board.OddRows, above(threats&board.EvenRows))
	}
	// The open cells do not pair off, unless one column ends early on an odd threat.
	for odd := threats & board.OddRows; odd != 0; odd &= odd - 1 {
		column := board.Column(board.ColumnOf(odd))
		cells := sure | open&(board.OddRows^column)
		if bound := boundWithin(cells, above(odd&-odd|threats&board.EvenRows&^column)); bound != noBound {
			return bound
		}
	}
	return noBound
}

// boundWithin bounds the score of a mover who gets at most the given cells,
// while the other player gets the rest and wins before any unreached cell is played.
func boundWithin(cells, unreached uint64) int {
	rest := board.All &^ cells
	cells &^= unreached
	if board.Fours(cells, 1) != 0 {
		return noBound
	}
	across, rising, falling := board.Fours(rest, 8), board.Fours(rest, 9), board.Fours(rest, 7)
	// A line is never finished if the other player's lies right under it.
	if board.Fours(cells, 8)&^above(across)|board.Fours(cells, 9)&^above(rising)|board.Fours(cells, 7)&^above(falling) != 0 {
		return noBound
	}
	if across|rising|falling|unreached == 0 {
		return 0
	}
	return -1 - bits.OnesCount64(unreached)/2
}

// above is the set of cells that are higher in their column than one of the given ones.
func above(cells uint64) uint64 {
	cells |= board.Bottom << 7 // so that no column borrows from the next
	return ^(cells ^ (cells - board.Bottom)) & board.All
}
