package mazeai

import (
	"slices"

	"botmatch/referee/game/maze"
)

// chase finds how long the champion could flee if every blocker hunted it.
type chase struct {
	*grid
	threat []uint16 // by cell, the distance of the nearest blocker
	steps  []uint16 // by cell, the champion's
	queue  []int
}

// begin measures the distances from the blockers' cells.
func (c *chase) begin(blockers []int) {
	c.threat = c.spread(c.threat, blockers, func(int, uint16) bool { return true })
}

// lasts is the step on which the blockers would reach the furthest cell that the champion, entering the given one,
// can get to before them. It is forever if those cells hold a loop to run round.
func (c *chase) lasts(start int) int {
	c.steps = c.spread(c.steps, []int{start}, func(cell int, steps uint16) bool { return steps < c.threat[cell] })
	longest, ends := 0, 0
	for _, cell := range c.queue {
		longest = max(longest, int(c.threat[cell]))
		for _, step := range c.grid.steps {
			if c.steps[cell+step] != unreachable {
				ends++
			}
		}
	}
	if ends/2 >= len(c.queue) { // a tree has fewer links than cells
		return forever
	}
	return longest
}

// spread fills a buffer with the distances from the nearest start, through the cells that are open at their distance.
// It leaves those cells in the queue.
func (c *chase) spread(distance []uint16, starts []int, open func(cell int, distance uint16) bool) []uint16 {
	distance = slices.Grow(distance[:0], len(c.cells))[:len(c.cells)]
	for cell := range distance {
		distance[cell] = unreachable
	}
	c.queue = append(c.queue[:0], starts...)
	for _, cell := range starts {
		distance[cell] = 0
	}
	for i := 0; i < len(c.queue); i++ {
		further := distance[c.queue[i]] + 1
		for _, step := range c.grid.steps {
			if next := c.queue[i] + step; distance[next] == unreachable && c.cells[next] != maze.Wall && open(next, further) {
				distance[next], c.queue = further, append(c.queue, next)
			}
		}
	}
	return distance
}
