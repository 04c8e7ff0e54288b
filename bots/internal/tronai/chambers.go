package tronai

// A spot's order is its rank in the depth-first search, or one of these.
// Ranks count down from the top, so that zeroed memory is all outside.
const (
	outside   = 0
	firstRank = 1 << 30
	unvisited = firstRank + 1
)

// spot is what the search for chambers knows of a cell.
type spot struct {
	order    int32
	distance int32 // from its owner's head
	behind   int32 // the longest path that a barrier here would cut off
	bonus    int16 // turns gained by visiting it, beyond the one that it takes
	front    int16 // neighbours in the opponent's territory
}

// tally sums the spots of a chamber.
type tally struct{ cells, odd, bonus, front int32 }

type frame struct {
	cell    int32
	highest int32 // the earliest rank that this subtree touches
	before  tally // of the open chambers, when the cell was entered
}

// exit is a cut cell, with the best paths into one of the chambers behind it.
type exit struct {
	cell       int32
	fill, held int32
	front      bool
}

// chambers estimates the longest path through a territory. It splits the
// territory at its cut cells (Hopcroft and Tarjan's biconnected components),
// since a path that passes one cannot come back.
type chambers struct {
	spots []spot
	stack []frame
	exits []exit
}

func newChambers(size int) chambers {
	return chambers{spots: make([]spot, size), stack: make([]frame, size)}
}

// longestPaths returns a territory's fill and held. Its cells, the head first,
// must be unvisited, and are left outside.
func (c *chambers) longestPaths(cells []int32, stride int32) (fill, held int) {
	spots, stack := c.spots, c.stack
	c.exits = c.exits[:0]
	var open tally
	cell, rank, depth := cells[0], int32(firstRank), 0
	spots[cell].order = rank
	stack[0] = frame{cell: cell}
	for {
		left, right, up, down := spots[cell-1].order, spots[cell+1].order, spots[cell-stride].order, spots[cell+stride].order
		highest := max(left, right, up, down)
		if highest == unvisited {
			switch highest {
			case left:
				cell--
			case right:
				cell++
			case up:
				cell -= stride
			default:
				cell += stride
			}
			rank--
			depth++
			stack[depth] = frame{cell: cell, before: open}
			entered := &spots[cell]
			entered.order = rank
			open = tally{open.cells + 1, open.odd + cell&1, open.bonus + int32(entered.bonus), open.front + int32(entered.front)}
			continue
		}
		if depth == 0 {
			break
		}
		done, parent := &stack[depth], &stack[depth-1]
		depth--
		cell = parent.cell
		highest = max(highest, done.highest)
		if highest > spots[cell].order {
			parent.highest = max(parent.highest, highest)
			continue
		}
		before := done.before
		c.close(cell, done.cell, tally{open.cells - before.cells, open.odd - before.odd, open.bonus - before.bonus, open.front - before.front})
		open = before
	}
	for _, cell := range cells {
		spots[cell].order = outside
	}
	for _, e := range c.exits {
		fill, held = max(fill, int(e.fill)), max(held, int(e.held))
	}
	return fill, held
}

// close replaces a chamber's exits by one at its entrance. First is the
// earliest visited of its other cells.
func (c *chambers) close(entrance, first int32, chamber tally) {
	// A path alternates colours, so the scarcer one limits it.
	unlike := chamber.odd
	if entrance&1 == 1 {
		unlike = chamber.cells - chamber.odd
	}
	like := chamber.cells - unlike
	endingOn := [2]int32{2*min(unlike, like) + chamber.bonus, 2*min(unlike, like+1) - 1 + chamber.bonus}

	inside := max(endingOn[0], endingOn[1], 0)
	best := exit{cell: entrance, fill: inside, held: inside, front: chamber.front > 0}
	n := len(c.exits)
	for ; n > 0 && c.spots[c.exits[n-1].cell].order <= c.spots[first].order; n-- {
		e := c.exits[n-1]
		way := endingOn[(e.cell^entrance)&1]
		best.fill = max(best.fill, way+e.fill)
		if e.front {
			way, best.front = c.spots[e.cell].distance-c.spots[entrance].distance, true
		}
		best.held = max(best.held, way+e.held)
	}
	c.exits = append(c.exits[:n], best)
	c.spots[entrance].behind = max(c.spots[entrance].behind, best.fill)
}
