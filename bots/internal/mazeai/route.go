package mazeai

import (
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// route is a shortest way from the bot to a cell.
type route struct {
	cell, length int
	first        game.Direction
}

func throughBots(content byte, _ int) bool { return content != maze.Wall }

// aroundBlockers ignores bots at an even distance. Every bot changes the colour
// of its square in every loop, so those are never adjacent when this one has to move.
func aroundBlockers(content byte, distance int) bool {
	return maze.Safe(content) || isBot(content) && distance%2 == 0
}

// routes leads through passable cells to so many of the nearest items, nearest first.
func (c *champion) routes(passable func(content byte, distance int) bool, limit int) (found []route) {
	cells := c.board.cells
	c.first = append(c.first[:0], make([]game.Direction, len(cells))...)
	queue := append(slices.Grow(c.queue[:0], len(cells)), int32(c.me))
	c.queue, c.first[c.me] = queue, 1
	for i, length, ringEnd := 0, 0, 1; i < len(queue) && len(found) < limit; i++ {
		if i == ringEnd {
			length, ringEnd = length+1, len(queue)
		}
		here := int(queue[i])
		if cells[here] == maze.Coin || cells[here] == maze.Gem {
			found = append(found, route{cell: here, length: length, first: c.first[here] - 1})
		}
		for d, step := range c.board.steps {
			if next := here + step; c.first[next] == 0 && passable(cells[next], length+1) {
				c.first[next] = c.first[here]
				if i == 0 {
					c.first[next] = game.Direction(d) + 1
				}
				queue = append(queue, int32(next))
			}
		}
	}
	return found
}
