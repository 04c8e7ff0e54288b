package connect4

import (
	"fmt"
	"math/rand/v2"

	"botmatch/referee/game"
)

// openingAttempts is far more than the longest opening needs on an empty board.
// Only a map can use them up.
const openingAttempts = 5000

// playOpening plays random moves that neither end the game nor give the next
// seat a win in one. The last leaves none for either seat.
func playOpening(start Board, mover, moves int, rng *rand.Rand) (Board, error) {
	for range openingAttempts {
		board, played := start, 0
		for played < moves && board.dropQuietly((mover+played)%2, played == moves-1, rng) {
			played++
		}
		if played == moves {
			return board, nil
		}
	}
	return Board{}, fmt.Errorf("opening=%d does not fit this map: the moves would end the game or leave a win in one", moves)
}

// dropQuietly plays one move of an opening, or reports that none will do.
func (b *Board) dropQuietly(seat int, last bool, rng *rand.Rand) bool {
	own, other := pieces[seat], pieces[1-seat]
	for _, column := range rng.Perm(Columns) {
		at, ok := b.landing(column)
		if !ok || b.winsAt(at, own) {
			continue
		}
		b[at.Y][at.X] = own
		if !b.full() && !b.canWin(other) && (!last || !b.canWin(own)) {
			return true
		}
		b[at.Y][at.X] = Open
	}
	return false
}

func (b *Board) canWin(piece byte) bool {
	for column := range Columns {
		if at, ok := b.landing(column); ok && b.winsAt(at, piece) {
			return true
		}
	}
	return false
}

func (b *Board) winsAt(at game.Point, piece byte) bool {
	_, won := b.lineThrough(at, piece)
	return won
}
