// Package board is Connect Four on bitboards, for searches.
//
// A set of cells is a uint64 with a byte for each column, the lowest bit being
// the bottom row. Two spare bits a column keep lines from wrapping round. A move
// is the set of the one cell that it fills. Columns count from 0.
package board

import (
	"cmp"
	"fmt"
	"math/bits"

	"botmatch/referee/game/connect4"
)

// The size of the board.
const (
	Columns = connect4.Columns
	Cells   = Columns * connect4.Rows
)

// Sets of cells. Rows count from 1 at the bottom, as the game's theory has them.
const (
	Bottom   uint64 = 0x01010101010101
	All             = Bottom * 0b111111
	OddRows         = Bottom * 0b010101
	EvenRows        = Bottom * 0b101010
)

// Board is a position as the player to move sees it. The zero value is the empty board.
type Board struct {
	Own   uint64 // the mover's pieces
	Taken uint64 // both players'
}

// From converts the rules' board. The mover is connect4.Red or connect4.Yellow.
func From(grid connect4.Board, mover byte) (b Board) {
	for y, row := range grid {
		for x, piece := range row {
			cell := uint64(1) << (8*x + connect4.Rows - 1 - y)
			if piece != connect4.Open {
				b.Taken |= cell
			}
			if piece == mover {
				b.Own |= cell
			}
		}
	}
	return b
}

// FromMoves plays a string of columns, counted from 1, on the empty board. None may win.
func FromMoves(columns string) (b Board, err error) {
	for i, c := range []rune(columns) {
		if c < '1' || c > '0'+Columns {
			return b, fmt.Errorf("move %d is %q, not a column from 1 to %d", i+1, c, Columns)
		}
		move := b.Move(int(c - '1'))
		if move == 0 {
			return b, fmt.Errorf("move %d is in column %c, which is full", i+1, c)
		}
		b = b.Play(move)
		if HasFour(b.Other()) {
			return b, fmt.Errorf("the game is already won, by move %d", i+1)
		}
	}
	return b, nil
}

// Column is the set of a column's cells.
func Column(column int) uint64 { return 0b111111 << (8 * column & 63) }

// ColumnOf names the column of a move.
func ColumnOf(move uint64) int { return bits.TrailingZeros64(move) >> 3 }

// Mirror swaps left and right.
func Mirror(cells uint64) uint64 { return bits.ReverseBytes64(cells) >> 8 }

// Other is the pieces of the player who is not to move.
func (b Board) Other() uint64 { return b.Own ^ b.Taken }

// Empty counts the open cells.
func (b Board) Empty() int { return Cells - bits.OnesCount64(b.Taken) }

// FavouredRows is the rows that fall to the mover if the board fills up with no tempo gained.
func (b Board) FavouredRows() uint64 { return OddRows << (b.Empty() & 1) }

// Moves is the set of legal moves.
func (b Board) Moves() uint64 { return (b.Taken + Bottom) & All }

// Move is the move in a column, or 0 if that is full.
func (b Board) Move(column int) uint64 { return b.Moves() & Column(column) }

// Play returns the board after a move, as the next player sees it. The move 0 passes.
func (b Board) Play(move uint64) Board { return Board{Own: b.Other(), Taken: b.Taken | move} }

// Key is a number below 2^56 that no other position has, and Mirror(Key) is the mirror image's.
func (b Board) Key() uint64 { return b.Own + b.Taken + Bottom }

// Wins is the set of moves that win at once.
func (b Board) Wins() uint64 { return Threats(b.Own) & b.Moves() }

// SafeMoves is the set of moves after which the other player, whose [Threats]
// are given, cannot win at once.
func (b Board) SafeMoves(threats uint64) uint64 {
	moves := b.Moves()
	if forced := moves & threats; forced&(forced-1) != 0 {
		return 0
	} else if forced != 0 {
		moves = forced
	}
	return moves &^ (threats >> 1)
}

// Fours is the set of cells that begin a line of four of them. The step gives
// the direction: 1 is up, 8 across, and 7 and 9 are the diagonals.
func Fours(cells uint64, step uint) uint64 {
	pairs := cells & (cells >> step)
	return pairs & (pairs >> (2 * step))
}

// HasFour reports whether four of the cells are in a line. It does without [Fours] so as to be inlined.
func HasFour(cells uint64) bool {
	up, across, rising, falling := cells&(cells>>1), cells&(cells>>8), cells&(cells>>9), cells&(cells>>7)
	return up&(up>>2)|across&(across>>16)|rising&(rising>>18)|falling&(falling>>14) != 0
}

// Threats is the set of cells, open or not, that would make four in a line with the pieces.
func Threats(pieces uint64) uint64 {
	up := (pieces << 1) & (pieces << 2) & (pieces << 3)
	return (up | completing(pieces, 7) | completing(pieces, 8) | completing(pieces, 9)) & All
}

// completing is Threats along one direction.
func completing(pieces uint64, step uint) uint64 {
	behind, ahead := pieces<<step, pieces>>step
	twoBehind, twoAhead := behind&(behind<<step), ahead&(ahead>>step)
	return twoBehind&(twoBehind<<step|ahead) | twoAhead&(twoAhead>>step|behind)
}

// Pick returns the member of a set that 32 random bits choose. The set must not be empty.
func Pick(set uint64, random uint32) uint64 {
	for range uint64(random) * uint64(bits.OnesCount64(set)) >> 32 {
		set &= set - 1
	}
	return set & -set
}

// Sensible is the set of moves worth a thought: those that win, or else those
// that do not lose at once, or else those that block, or else all.
func (b Board) Sensible() uint64 {
	threats := Threats(b.Other())
	return cmp.Or(b.Wins(), b.SafeMoves(threats), b.Moves()&threats, b.Moves())
}
