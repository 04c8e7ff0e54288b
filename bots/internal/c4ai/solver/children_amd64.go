package solver

import (
	"golang.org/x/sys/cpu"

	"botmatch/bots/internal/c4ai/board"
)

func (c *children) find(b board.Board, other, moves uint64, o *order, t *table) {
	if x := &cpu.X86; x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VPOPCNTDQ && x.HasBMI2 {
		findAtOnce(c, b.Own, b.Taken, other, moves, b.FavouredRows(), o, t)
	} else {
		c.findEach(b, other, moves, o)
	}
}

// findAtOnce is findEach in AVX-512. It also leaves out of bounded nearly every move that has no Ceiling,
// and has the processor fetch the children's buckets of t.
//
//go:noescape
func findAtOnce(c *children, own, taken, other, moves, favoured uint64, o *order, t *table)
