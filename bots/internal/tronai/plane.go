package tronai

import "math/bits"

// plane is a set of a board's cells, a bit for each. Of n words, word i holds
// the rows i, i+n, i+2n and so on, each in a lane that ends with an unused bit.
// So a cell's neighbours are the next bits and the same bit of the next words.
type plane []uint64

// place is a cell's bit, counted through all the words of a plane.
type place uint16

func (p plane) has(at place) bool { return p[at/64]>>(at%64)&1 != 0 }

func (p plane) add(at place) { p[at/64] |= 1 << (at % 64) }

func (p plane) remove(at place) { p[at/64] &^= 1 << (at % 64) }

// common counts the cells that are in both planes.
func (p plane) common(q plane) (cells int) {
	for i, word := range p {
		cells += bits.OnesCount64(word & q[i])
	}
	return cells
}

// shared yields the cells that are in both planes.
func (p plane) shared(q plane) func(yield func(place) bool) {
	return func(yield func(place) bool) {
		for i, word := range p {
			for word &= q[i]; word != 0; word &= word - 1 {
				if !yield(place(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// longestLane is the most cells in a plane's row, since a lane must be shorter than a word.
// It bounds the columns too, and so the time of a survey.
const longestLane = 62

// grid lays out the cells within a board's outer wall.
type grid struct {
	words  int
	lane   uint    // its bits
	places []place // by cell
	cells  []int32 // by place
}

func newGrid(b *board) grid {
	lanes := 64 / (b.width - 1)
	g := grid{words: (b.height - 2 + lanes - 1) / lanes, lane: uint(b.width - 1), places: make([]place, len(b.cells))}
	g.cells = make([]int32, 64*g.words)
	for y := range b.height - 2 {
		for x := range b.width - 2 {
			cell, at := (y+1)*b.stride+x+1, place(y%g.words*64+y/g.words*int(g.lane)+x)
			g.places[cell], g.cells[at] = at, int32(cell)
		}
	}
	return g
}

func (g *grid) newPlane() plane { return make(plane, g.words) }

// above returns the rows just above those of a word, in the same lanes.
func (g *grid) above(p plane, i int) uint64 {
	if i == 0 {
		return p[len(p)-1] << (g.lane & 63)
	}
	return p[i-1]
}

// below returns the rows just below those of a word, in the same lanes.
func (g *grid) below(p plane, i int) uint64 {
	if i == len(p)-1 {
		return p[0] >> (g.lane & 63)
	}
	return p[i+1]
}

// around returns the cells of a word that have a neighbour in the plane, and some bits that are no cells.
func (g *grid) around(p plane, i int) uint64 {
	return p[i]<<1 | p[i]>>1 | g.above(p, i) | g.below(p, i)
}

// ripples holds a plane for each number of steps: the cells that are no further from a head.
type ripples struct {
	planes []uint64
	words  int
	last   int // the steps to the furthest cell
}

func (r *ripples) within(steps int) plane {
	first := min(max(steps, 0), r.last) * r.words
	return r.planes[first : first+r.words]
}

// stepsTo returns the steps to the nearest cell of a plane, which must have one that can be reached.
func (r *ripples) stepsTo(p plane) int {
	steps := r.last
	for i, word := range p {
		for word != 0 && steps > 0 && r.planes[(steps-1)*r.words+i]&word != 0 {
			steps--
		}
	}
	return steps
}

// spread finds the ripples from a cell, over the open cells.
func (g *grid) spread(r *ripples, from place, open plane) {
	n, lane := len(open), g.lane&63
	r.words = n
	newest := r.planes[:n]
	clear(newest)
	plane(newest).add(from)
	for r.last = 0; ; r.last++ {
		next := r.planes[(r.last+1)*n:][:n]
		var gained uint64
		above, word := newest[n-1]<<lane, newest[0]
		for i, below := range newest[1:] {
			fresh := (word<<1 | word>>1 | above | below) & open[i] &^ word
			next[i], gained = word|fresh, gained|fresh
			above, word = word, below
		}
		fresh := (word<<1 | word>>1 | above | newest[0]>>lane) & open[n-1] &^ word
		if gained|fresh == 0 {
			return
		}
		next[n-1], newest = word|fresh, next
	}
}
