// Package boardtest makes positions for the tests of searches.
package boardtest

import (
	"math/rand/v2"

	"botmatch/bots/internal/c4ai/board"
)

// Random returns a position with that many open cells, in which the mover cannot win at once.
func Random(empty int, rng *rand.Rand) (b board.Board) {
	for b.Empty() > empty {
		b = b.Play(board.Pick(b.Sensible(), rng.Uint32()))
		if b.Wins() != 0 {
			b = board.Board{}
		}
	}
	return b
}
