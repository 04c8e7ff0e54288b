package mazeai

import (
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

const (
	clockStride = 8    // units of work between two looks at the clock
	usualLoops  = 1000 // the game's default
	wrongStep   = 2    // what a step off the route costs, there and back
)

// Best plans its tour by rollouts when nobody else is after the coins, and
// otherwise enters only the races that it can win. A unit of work is one rollout.
func Best(effort botkit.Effort, rng *rand.Rand) botkit.Player {
	c := &champion{effort: effort, rng: rng, temper: fittedTemper()}
	return player(c.choose)
}

type champion struct {
	effort botkit.Effort
	rng    *rand.Rand
	temper temper

	board   grid
	before  grid // the last loop's
	me      int
	loop    int
	gemEnds map[int]int // by cell, the last loop of the gem there

	others   []rival // in the order in which they will move
	keen     []int   // the cells of those that are after the items
	items    items   // kept only while there are others
	surprise float64 // the negative log-likelihood of all their steps, by which the temper is fitted
	scene    *scene

	terrain *terrain // nil on a board too large to plan on
	tours   tourPlanner
	target  int   // of the present tour
	menu    []int // the cells of the items among which it was chosen

	queue []int32
	first []game.Direction // by cell, 1 more than the first step toward it; 0 if it has not been reached
}

func (c *champion) choose(p maze.Position, me game.Point) game.Direction {
	budget := c.effort.Begin(clockStride)
	c.observe(p, me)
	moves := c.safeMoves()
	switch len(moves) {
	case 0:
		return game.Up
	case 1:
		return moves[0]
	}
	return c.wisest(moves, c.detours(moves, budget), budget)
}

// detours gives each move a cost in steps, for the sake of points alone.
// On a board too large to plan on, it also keeps the champion from being shut in at once.
func (c *champion) detours(moves []game.Direction, budget *botkit.Budget) (steps byMove) {
	if c.terrain == nil {
		if nearest := c.routes(aroundBlockers, 1); len(nearest) > 0 {
			steps[nearest[0].first] = -wrongStep
		}
		for _, d := range moves {
			if c.board.exposed(c.me + c.board.steps[d]) {
				steps[d] += 2 * wrongStep // more than the route gains
			}
		}
		return steps
	}
	if len(c.keen) == 0 {
		if first, ok := c.followTour(budget); ok && slices.Contains(moves, first) {
			steps[first] = -wrongStep
			return steps
		}
	}
	goal := c.terrain.goal(&c.temper, c.me, c.keen, &c.items)
	for _, d := range moves {
		steps[d] = float32(goal.distance[c.me+c.board.steps[d]])
	}
	return steps
}

func (c *champion) observe(p maze.Position, me game.Point) {
	c.orient(p, me)
	if c.terrain == nil {
		return
	}
	var bots [maxRivals + 1]int
	for cell, content := range c.board.cells {
		if isBot(content) {
			bots[content-'A'] = cell
		} else if content == maze.Gem && c.gemEnds[cell] == 0 {
			// Unless it was there at the start, it may have appeared in the last loop.
			c.gemEnds[cell] = max(c.loop-1, 1) + maze.GemLoops - 1
		}
	}
	for cell := range c.gemEnds {
		if c.board.cells[cell] != maze.Gem {
			delete(c.gemEnds, cell)
		}
	}
	c.watchRivals(bots[:])
}

// orient reads the board, and starts afresh if it is a new one.
func (c *champion) orient(p maze.Position, me game.Point) {
	c.board, c.before = c.before, c.board
	c.board.load(p)
	c.me = c.board.cell(me)
	if !c.board.sameWalls(&c.before) || c.terrain != nil && c.terrain.centre.distance[c.me] == unreachable {
		*c = champion{effort: c.effort, rng: c.rng, temper: c.temper, gemEnds: map[int]int{}, board: c.board, me: c.me}
		if len(c.board.cells) <= maxPlannedCells {
			c.terrain = newTerrain(&c.board, c.me, c.rng)
			c.tours, c.scene = tourPlanner{terrain: c.terrain}, newScene(c.terrain, c.temper.slip)
		}
	}
	c.loop++
	if c.terrain != nil {
		c.terrain.survey()
	}
}

// followTour steps toward the target, which is chosen anew when it has gone or an item has appeared.
// Among many items it keeps to its target, since every step brings others into view.
func (c *champion) followTour(budget *botkit.Budget) (first game.Direction, ok bool) {
	routes := c.routes(aroundBlockers, maxItems)
	allInView := len(routes) < maxItems
	routes = slices.DeleteFunc(routes, func(r route) bool { return r.length > c.expiry(r.cell) })
	if len(routes) == 0 {
		return 0, false
	}
	isTarget := func(r route) bool { return r.cell == c.target }
	isNew := func(r route) bool { return !slices.Contains(c.menu, r.cell) }
	if !slices.ContainsFunc(routes, isTarget) || allInView && slices.ContainsFunc(routes, isNew) {
		c.target = c.tours.choose(tour{at: c.terrain.from(c.me), items: c.itemsAt(routes)}, c.stepsLeft(), budget, c.rng)
		c.menu = c.menu[:0]
		for _, r := range routes {
			c.menu = append(c.menu, r.cell)
		}
	}
	return routes[slices.IndexFunc(routes, isTarget)].first, true
}

// stepsLeft counts this one. Bots are not told the length of the match, so it is taken to be the usual one until that has passed.
func (c *champion) stepsLeft() int {
	if c.loop > usualLoops {
		return forever
	}
	return usualLoops - c.loop + 1
}

// expiry is the last step on which the item on a cell can be eaten.
func (c *champion) expiry(cell int) int {
	if end, ok := c.gemEnds[cell]; ok {
		return max(end-c.loop+1, 1)
	}
	return forever
}

func (c *champion) itemsAt(routes []route) (found items) {
	for _, r := range routes {
		found.add(item{c.terrain.from(r.cell), c.expiry(r.cell)})
	}
	return found
}
