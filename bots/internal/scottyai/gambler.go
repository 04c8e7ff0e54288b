package scottyai

import (
	"math"
	"math/rand/v2"
)

// style is a way in which a fallible Trapper may play.
type style int

const (
	baitsExit   style = iota // as Deferred does
	blocksExit               // of a shortest route
	blocksRoute              // at any cell
	blocksNear               // next to Scotty
	readsAhead               // stops short forced escapes, and otherwise blocks the exit
	styles
)

const (
	readAhead    = 5   // moves that readsAhead sees
	lapseRate    = 0.1 // how often a Trapper plays in a style that is not its own
	styleSamples = 12  // to estimate the chance that a style places a barrier

	sureRun      = 4   // a simulation ends at a forced escape of so many moves
	exploration  = 1.5 // the weight of a step's appeal against its results
	detourAppeal = 0.5 // of a step that is one rung higher
	turnCost     = 4   // a simulated turn takes about as long as this many of the solver's positions
	mostNodes    = 1 << 16
)

// gambler is Scotty's tree search against a Trapper that makes mistakes.
type gambler struct {
	solver  *solver
	plain   *deferred
	rng     *rand.Rand
	belief  [styles]float64 // sums to 1
	left    board           // after Scotty's last move
	tree    map[board]*node
	scratch node // for positions beyond the tree
}

// node has Scotty to move.
type node struct {
	options         [8]option
	count           int
	won             bool
	visits, escapes float64
}

type option struct {
	step                    cell
	appeal, visits, escapes float64
}

func newGambler(s *solver, plain *deferred) *gambler {
	g := &gambler{solver: s, plain: plain, rng: plain.rng, tree: map[board]*node{}}
	for i := range g.belief {
		g.belief[i] = 1 / float64(styles)
	}
	return g
}

// observe weighs each style by how often it places the barrier that has just appeared.
func (g *gambler) observe(b board) {
	placed := g.left.open.minus(b.open)
	if g.left.dog != b.dog || placed.count() != 1 {
		return
	}
	sum := 0.0
	for s := range styles {
		hits := 0.0
		for range styleSamples {
			if placed.has(g.trap(g.left, s)) {
				hits++
			}
		}
		g.belief[s] = float64(g.belief[s] * (hits/styleSamples + 0.02))
		sum += g.belief[s]
	}
	for s := range g.belief {
		g.belief[s] /= sum
	}
}

func (g *gambler) drawStyle() style {
	luck := g.rng.Float64()
	for s, share := range g.belief {
		luck -= share
		if luck < 0 {
			return style(s)
		}
	}
	return readsAhead
}

// trap returns nowhere if Scotty is cut off.
func (g *gambler) trap(b board, s style) cell {
	route := g.plain.route(b)
	switch {
	case len(route) == 0:
		return nowhere
	case s == baitsExit:
		return g.plain.bait(b, route)
	case s == blocksRoute:
		return route[g.rng.IntN(len(route))]
	case s == blocksNear:
		return route[0]
	}
	exit := route[len(route)-1]
	if s == readsAhead && len(route) <= readAhead && !g.solver.holds(b.blocking(exit), readAhead) {
		if barrier, _, held := g.solver.fence(b.dog, b.vacant(), readAhead); held && barrier != nowhere {
			return barrier
		}
	}
	return exit
}

// choose simulates until the solver's budget is spent, and takes the step that was tried most.
func (g *gambler) choose(b board) cell {
	root := &node{}
	if g.expand(root, b); root.count == 0 {
		return g.plain.run(b)
	}
	clear(g.tree)
	g.tree[b] = root
	for root.count > 1 && !g.solver.budget.Exhausted() {
		g.simulate(b, g.drawStyle(), true)
	}
	return root.best(func(o *option) float64 { return o.visits + o.appeal }).step
}

// simulate plays on from Scotty's move, and returns 1 for an escape.
func (g *gambler) simulate(b board, s style, inTree bool) float64 {
	if !g.solver.budget.Spend(turnCost) {
		return 0
	}
	var n *node
	if inTree {
		n = g.tree[b]
	}
	known := n != nil
	if !known {
		n = &g.scratch
		if inTree && len(g.tree) < mostNodes {
			n = &node{}
			g.tree[b] = n
		}
		if least := g.expand(n, b); least <= sureRun {
			_, _, n.won = g.solver.run(b.dog, b.vacant(), sureRun)
		}
	}
	if n.won {
		return 1
	} else if n.count == 0 {
		return 0
	}
	chosen := n.best(n.promise)
	b.dog = chosen.step
	now, result := s, 0.0
	if g.rng.Float64() < lapseRate {
		now = style(g.rng.IntN(int(styles)))
	}
	if barrier := g.trap(b, now); barrier != nowhere {
		result = g.simulate(b.blocking(barrier), s, known)
	}
	if n != &g.scratch {
		n.visits, n.escapes = n.visits+1, n.escapes+result
		chosen.visits, chosen.escapes = chosen.visits+1, chosen.escapes+result
	}
	return result
}

// expand fills a node with the steps that are on the ladder, and returns the least
// moves to the rim. A step appeals if it is low, and has many ways further down.
func (g *gambler) expand(n *node, b board) (least int) {
	*n = node{}
	steps := b.steps()
	if !steps.and(rim()).empty() {
		return 1
	}
	var ways ladder
	ways.build(b.vacant().minus(steps), longestRun)
	weight, sum := 1.0, 0.0
	least = longestRun
	for rung := range ways.height {
		ready := steps.and(ways.forks[rung])
		steps = steps.minus(ready)
		for step := range ready.cells() {
			width := float64(neighbours(step).and(ways.within[rung]).count()) + float64(0.9*g.rng.Float64())
			n.options[n.count] = option{step: step, appeal: float64(weight * width)}
			sum += n.options[n.count].appeal
			n.count++
			least = min(least, rung+2)
		}
		if n.count > 0 {
			weight *= detourAppeal
		}
	}
	for i := range n.count {
		n.options[i].appeal /= sum
	}
	return least
}

// promise is PUCT, with an untried step taken to be as good as the node.
func (n *node) promise(o *option) float64 {
	mean := n.escapes / (n.visits + 1)
	return (o.escapes + mean + float64(exploration*o.appeal*math.Sqrt(n.visits+1))) / (o.visits + 1)
}

func (n *node) best(value func(*option) float64) *option {
	best, most := &n.options[0], value(&n.options[0])
	for i := 1; i < n.count; i++ {
		if v := value(&n.options[i]); v > most {
			best, most = &n.options[i], v
		}
	}
	return best
}
