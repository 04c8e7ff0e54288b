package solver

import (
	_ "embed"
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/tuned"
)

// The features of a move, by the mover's threats after it and by its cell.
const (
	perThreat     = iota
	perGoodThreat // besides, if not playable and on the rows that the mover gets when the board fills up
	forcing       // the reply is forced
	spoiling      // the move is right under a threat
	onGoodRow
	perRowUp
	perLine  // through the cell, on the empty board
	inColumn // four of them, from the edge
	features = inColumn + 4
)

// weightUnit is the whole number that stands for a weight of 1.
const weightUnit = 256

// fittedOrder is written by scripts/fit-connect4.
//
//go:embed order.txt
var fittedOrder string

// OrderTable is the shape of order.txt. It has a column for each seat.
func OrderTable() tuned.Table {
	return tuned.Table{Columns: 2, Rows: []string{
		"threat", "good-threat", "forcing", "spoiling", "good-row", "row", "line", "column-1", "column-2", "column-3", "column-4",
	}}
}

// order holds the weights of one seat.
type order struct {
	of     [features]int
	byCell [64]int // the sum of those that depend on the cell alone
}

// SetOrder replaces the weights that order the moves, in the shape of [OrderTable]. They never change a score.
func (s *Solver) SetOrder(weights []float64) {
	for seat := range s.orders {
		o := &s.orders[seat]
		for feature := range o.of {
			o.of[feature] = int(weightUnit * weights[seat*features+feature])
		}
		for cells := board.All; cells != 0; cells &= cells - 1 {
			cell, column := bits.TrailingZeros64(cells), board.ColumnOf(cells)
			row := cell % 8
			o.byCell[cell] = o.of[inColumn+min(column, board.Columns-1-column)] + o.of[onGoodRow]*((row+seat+1)%2) +
				o.of[perRowUp]*row/4 + o.of[perLine]*linesThrough(cells&-cells)/4
		}
	}
}

func linesThrough(cell uint64) (lines int) {
	for _, step := range [...]uint{1, 7, 8, 9} {
		lines += bits.OnesCount64(board.Fours(board.All, step) &^ board.Fours(board.All&^cell, step))
	}
	return lines
}

// byThreats is the rest of a move's promise.
func (o *order) byThreats(move, threats, replies, favoured uint64) int {
	if threats == 0 {
		return 0
	}
	return o.of[perThreat]*bits.OnesCount64(threats) + o.of[perGoodThreat]*bits.OnesCount64(threats&favoured&^replies) +
		o.of[forcing]*flag(threats&replies) + o.of[spoiling]*flag(threats&(move<<1))
}

// flag is 1 for a set that is not empty.
func flag(cells uint64) int { return int((cells | -cells) >> 63) }

// ranking gives out columns, the most promising first. It does so without a branch, which would be hard to predict.
type ranking [8]int32

func (r *ranking) add(column, promise int) { r[column&7] = int32(promise+1<<24)<<3 | int32(column) }

func (r *ranking) take() (column int) {
	column = int(larger(larger(larger(r[0], r[1]), larger(r[2], r[3])), larger(larger(r[4], r[5]), r[6])) & 7)
	r[column] = 0
	return column
}

// larger is max, which the compiler would make a branch, since the result goes into an address.
func larger(a, b int32) int32 { return a - (a-b)&((a-b)>>31) }
