package scottyai

import "math"

const (
	negligible = 0.005   // a style that is less likely moves no estimate by more than this, so the network is not asked
	mostNodes  = 1 << 16 // bounds the memory

	// These count as so many of the solver's positions. They set the scale of a fixed effort, and do not matter under a clock.
	expansionCost = 10
	turnCost      = 2
)

// gambler is Scotty's tree search against a Trapper that makes mistakes. The network judges its leaves.
type gambler struct {
	suspect
	network *network // nil until Scotty first needs it
	tree    map[board]*node
}

// node has Scotty to move. It has no options if he is cut off.
type node struct {
	options []option
	visits  float64
}

// option counts the network's estimate as its first visit.
type option struct {
	step            cell
	visits, escapes float64
}

func (o *option) mean() float64 { return o.escapes / o.visits }

// choose simulates until the solver's budget is spent, and takes the step that did best. None may be on the rim.
func (g *gambler) choose(b board) cell {
	if g.network == nil {
		g.network = loadNetwork()
	}
	clear(g.tree)
	root := g.expand(b)
	if len(root.options) == 0 {
		return g.plain.run(b)
	}
	for len(root.options) > 1 && !g.solver.budget.Exhausted() {
		g.simulate(b, g.drawStyle())
	}
	return root.best(func(o *option) float64 { return o.mean() - g.caution/math.Sqrt(o.visits) }).step
}

// simulate plays on from Scotty's move, and returns his chance of escape.
func (g *gambler) simulate(b board, s style) float64 {
	if !b.steps().and(rim()).empty() {
		return 1
	}
	n, known := g.tree[b]
	if !known {
		n = g.expand(b)
	}
	if len(n.options) == 0 {
		return 0
	}
	if !known || !g.solver.budget.Spend(turnCost) {
		return n.chance()
	}
	doubt := g.exploration * math.Sqrt(math.Sqrt(n.visits))
	chosen, result := n.best(func(o *option) float64 { return o.mean() + doubt/math.Sqrt(o.visits) }), 0.0
	b.dog = chosen.step
	if barrier := g.answer(b, s); barrier != nowhere {
		result = g.simulate(b.blocking(barrier), s)
	}
	n.visits++
	chosen.visits, chosen.escapes = chosen.visits+1, chosen.escapes+result
	return float64((1-g.foresight)*result) + float64(g.foresight*n.chance())
}

// expand makes a node, with the network's estimates against the Trapper as he is believed to be.
func (g *gambler) expand(b board) *node {
	g.solver.budget.Spend(expansionCost)
	var room [8]outlook
	list := outlooks(b, room[:0])
	n := &node{options: make([]option, len(list))}
	for i := range list {
		units, chance := g.network.activity(&list[i]), 0.0
		for s, share := range g.belief {
			if share > negligible {
				chance += float64(share * g.network.chance(&units, style(s)))
			}
		}
		n.options[i] = option{step: list[i].step, visits: 1, escapes: chance}
	}
	if len(g.tree) < mostNodes {
		g.tree[b] = n
	}
	return n
}

func (n *node) chance() float64 { return n.best((*option).mean).mean() }

func (n *node) best(value func(*option) float64) *option {
	best, most := &n.options[0], value(&n.options[0])
	for i := 1; i < len(n.options); i++ {
		if v := value(&n.options[i]); v > most {
			best, most = &n.options[i], v
		}
	}
	return best
}
