package maze

import (
	"math/rand/v2"

	"botmatch/referee/game"
)

// board is the request itself, patched in place. A cell is an index into it.
type board struct {
	view          []byte
	width, height int

	free []int32 // the Floor cells, in no order, so that drawing one takes constant time
	slot []int32 // by Floor cell, its place in free
}

// newBoard returns solid rock. Write the opening cells into view, and then call indexFree.
func newBoard(width, height int) board {
	view := append(make([]byte, 0, len(header)+(width+1)*height+1), header...)
	for range height {
		for range width {
			view = append(view, Wall)
		}
		view = append(view, '\n')
	}
	return board{view: append(view, '\n'), width: width, height: height}
}

func (b *board) indexFree() {
	b.free, b.slot = make([]int32, 0, b.width*b.height), make([]int32, len(b.view))
	for cell, content := range b.view {
		if content == Floor {
			b.clear(cell)
		}
	}
}

func (b *board) cell(x, y int) int { return len(header) + y*(b.width+1) + x }

// offset is what a step adds to a cell.
func (b *board) offset(d game.Direction) int {
	step := game.Point{}.Step(d)
	return step.Y*(b.width+1) + step.X
}

// rows returns the board without the framing of a request.
func (b *board) rows() string { return string(b.view[len(header) : len(b.view)-2]) }

// clear makes Floor of an occupied cell.
func (b *board) clear(cell int) {
	b.view[cell], b.slot[cell] = Floor, int32(len(b.free))
	b.free = append(b.free, int32(cell))
}

// put occupies a cell, replacing whatever is there.
func (b *board) put(cell int, content byte) {
	if b.view[cell] == Floor {
		last := b.free[len(b.free)-1]
		b.free[b.slot[cell]], b.slot[last] = last, b.slot[cell]
		b.free = b.free[:len(b.free)-1]
	}
	b.view[cell] = content
}

// scatter occupies a random free cell, if there is one.
func (b *board) scatter(content byte, rng *rand.Rand) (cell int, ok bool) {
	if len(b.free) == 0 {
		return 0, false
	}
	cell = int(b.free[rng.IntN(len(b.free))])
	b.put(cell, content)
	return cell, true
}
