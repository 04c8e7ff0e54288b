package solver

import (
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
)

// The weights of a move's promise, tuned to search the fewest nodes on random positions.
const (
	perThreat        = 8
	perLastingThreat = 12 // besides, on the rows that the mover gets when the board fills up
	perForcingThreat = -4 // besides, where it will be blocked at once
	wasBestBefore    = 4
)

var centrality = [8]int{0, 1, 2, 3, 2, 1, 0}

// promise ranks the move that led to next, by the mover's threats after it.
func promise(next board.Board, move, threats, favoured uint64, hint int) int {
	playable, column := next.Moves(), board.ColumnOf(move)
	sum := perThreat*bits.OnesCount64(threats) +
		perLastingThreat*bits.OnesCount64(threats&favoured&^playable) +
		centrality[column&7]
	if threats&playable != 0 {
		sum += perForcingThreat
	}
	if column == hint {
		sum += wasBestBefore
	}
	return sum
}
