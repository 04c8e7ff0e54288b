package mazeai

import (
	"cmp"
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

	// A rival's keenness is the recent share of its steps that led toward its
	// nearest item. A random walk has about one half.
	firstKeenness = 0.9
	keenEnough    = 0.65
	keenMemory    = 32 // steps
)

// Best plans its tour by rollouts when nobody else is after the coins, and
// otherwise enters only the races that it can win. A unit of work is one rollout;
// one imagined future of the other bots is ten.
func Best(effort botkit.Effort, rng *rand.Rand) botkit.Player {
	c := &champion{effort: effort, rng: rng}
	return player(c.choose)
}

type champion struct {
	effort botkit.Effort
	rng    *rand.Rand

	board   grid
	before  grid // the last loop's
	me      int
	loop    int
	gemEnds map[int]int // by cell, the last loop of the gem there
	watched [26]watch   // by letter
	rivals  []int       // the cells of the keen ones
	others  []walker    // every other bot in this part of the board, in the order in which they will move
	items   items       // empty when no other bot is about

	terrain *terrain // nil on a board too large to plan on
	tours   tourPlanner
	target  int   // of the present tour
	menu    []int // the cells of the items among which it was chosen

	lookout lookout
	chase   chase

	queue []int32
	first []game.Direction // by cell, 1 more than the first step toward it; 0 if it has not been reached
}

type watch struct {
	cell     int
	keenness float64
}

// route is a shortest way from the bot to a cell.
type route struct {
	cell, length int
	first        game.Direction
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
	dangers := c.dangers(moves, budget)
	detours := c.detours(moves, budget)
	return slices.MinFunc(moves, func(a, b game.Direction) int { return cmp.Compare(dangers[a]+detours[a], dangers[b]+detours[b]) })
}

// detours gives each move a cost in steps, for the sake of points alone.
func (c *champion) detours(moves []game.Direction, budget *botkit.Budget) (steps [game.Directions]float32) {
	if c.terrain == nil {
		if nearest := c.routes(aroundBlockers, 1); len(nearest) > 0 {
			steps[nearest[0].first] = -wrongStep
		}
		return steps
	}
	if len(c.rivals) == 0 {
		if first, ok := c.followTour(budget); ok && slices.Contains(moves, first) {
			steps[first] = -wrongStep
			return steps
		}
	}
	goal := c.terrain.goal(c.me, c.rivals, &c.items)
	for _, d := range moves {
		steps[d] = float32(goal.distance[c.me+c.board.steps[d]])
	}
	return steps
}

func (c *champion) observe(p maze.Position, me game.Point) {
	c.board, c.before = c.before, c.board
	c.board.load(p)
	c.me = c.board.cell(me)
	if !c.board.sameWalls(&c.before) || c.terrain != nil && c.terrain.centre.distance[c.me] == unreachable {
		*c = champion{effort: c.effort, rng: c.rng, gemEnds: map[int]int{}, board: c.board, me: c.me}
		if len(c.board.cells) <= maxPlannedCells {
			c.terrain = newTerrain(&c.board, c.me, c.rng)
			c.tours, c.lookout, c.chase = tourPlanner{terrain: c.terrain}, lookout{terrain: c.terrain}, chase{grid: &c.board}
		}
	}
	c.loop++
	if c.terrain == nil {
		return
	}
	c.terrain.survey()
	var bots [len(c.watched)]int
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

// watchRivals lists the other bots in this part of the board, and finds out which are after the items.
func (c *champion) watchRivals(cells []int) {
	c.rivals, c.others = c.rivals[:0], c.others[:0]
	before := c.items
	c.items = items{}
	own := int(c.board.cells[c.me] - 'A')
	for turn := 1; turn < len(cells); turn++ {
		letter := (own + turn) % len(cells)
		w, cell := &c.watched[letter], cells[letter]
		if cell == 0 || c.terrain.centre.distance[cell] == unreachable {
			continue
		}
		if len(c.others) == 0 {
			c.items = c.itemsAt(c.routes(throughBots, maxItems))
		}
		other := walker{cell: cell, came: w.cell, habit: sweeping}
		if w.follow(cell, &before, &c.items); w.keenness > keenEnough {
			c.rivals, other.habit = append(c.rivals, cell), gathering
		}
		c.others = append(c.others, other)
	}
}

// follow notes a bot's step. It is judged only if the bot's nearest item stayed the same:
// in a crowd the items change so often that it would otherwise seem aimless.
func (w *watch) follow(cell int, before, now *items) {
	left := w.cell
	w.cell = cell
	if left == 0 {
		w.keenness = firstKeenness
		return
	}
	aim := before.nearest(left)
	isAim := func(f *field) bool { return f != nil && f.cell == aim.cell }
	if aim == nil || !isAim(now.nearest(left)) || !isAim(now.nearest(cell)) {
		return
	}
	closer := 0.0
	if aim.distance[cell] < aim.distance[left] {
		closer = 1
	}
	w.keenness += (closer - w.keenness) / keenMemory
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
