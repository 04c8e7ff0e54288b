package mazeai

import (
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// What each danger costs, in steps.
const (
	exposedCost = wrongStep + 1 // enough to leave the route for
	trapCost    = 100           // times the share of futures with no way through
	cornerCost  = 200           // over the square of the steps that a flight would last
)

// safeMoves lists the moves that do not kill, in random order.
func (c *champion) safeMoves() (moves []game.Direction) {
	for _, d := range c.rng.Perm(int(game.Directions)) {
		if maze.Safe(c.board.cells[c.me+c.board.steps[d]]) {
			moves = append(moves, game.Direction(d))
		}
	}
	return moves
}

// dangers gives each move a cost in steps, for the risk of being shut in after it.
//
// Every bot changes the colour of its square in every loop. So a bot at an odd distance, a blocker,
// can stand in the champion's way but never the reverse, and one at an even distance is never in the way.
func (c *champion) dangers(moves []game.Direction, budget *botkit.Budget) (costs [game.Directions]float32) {
	for _, d := range moves {
		if c.board.exposed(c.me + c.board.steps[d]) {
			costs[d] = exposedCost
		}
	}
	var blockers []int
	nearest := unreachable
	for _, other := range c.others {
		if distance := int(c.terrain.from(c.me).distance[other.cell]); distance%2 == 1 {
			blockers, nearest = append(blockers, other.cell), min(nearest, distance)
		}
	}
	if len(blockers) == 0 {
		return costs
	}
	c.chase.begin(blockers)
	for _, d := range moves {
		if next := c.me + c.board.steps[d]; c.terrain.deadEnd[next] {
			flight := float32(c.chase.lasts(next))
			costs[d] += cornerCost / float32(flight*flight)
		}
	}
	if nearest <= lookoutSteps {
		for d, risk := range c.lookout.risks(c.me, moves, c.others, &c.items, budget, c.rng) {
			costs[d] += float32(trapCost * risk)
		}
	}
	return costs
}

// exposed reports whether the other bots could all at once step into every way
// out of a cell. Those that stand in the way now must move, so they do not count.
func (g *grid) exposed(cell int) bool { return g.canBlock(cell, 0, [game.Directions]int{}) }

// canBlock looks for a different bot for each exit, from the given one on.
func (g *grid) canBlock(cell int, exit game.Direction, blockers [game.Directions]int) bool {
	if exit == game.Directions {
		return true
	}
	door := cell + g.steps[exit]
	if g.cells[door] == maze.Wall {
		return g.canBlock(cell, exit+1, blockers)
	}
	for _, step := range g.steps {
		if bot := door + step; isBot(g.cells[bot]) && bot != blockers[0] && bot != blockers[1] && bot != blockers[2] {
			blockers[exit] = bot
			if g.canBlock(cell, exit+1, blockers) {
				return true
			}
		}
	}
	return false
}
