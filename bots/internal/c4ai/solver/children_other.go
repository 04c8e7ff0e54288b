//go:build !amd64

package solver

import "botmatch/bots/internal/c4ai/board"

func (c *children) find(b board.Board, other, moves uint64, o *order, _ *table) {
	c.findEach(b, other, moves, o)
}
