// Package mcts is Monte Carlo tree search for Connect Four: [Plain], as
// textbooks have it, and [Informed], which knows something of the game.
// Neither allocates in a simulation.
package mcts

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/c4ai/board"
)

// MaxSimulations keeps a tree within a gigabyte or so.
const MaxSimulations = 10_000_000

// Plain is tree search with uniformly random rollouts. Inside it, and in its
// trace, values are Yellow's: +1 is a Yellow win and -1 a Red win.
type Plain struct {
	Trace Tracer // may be nil

	useBounds   bool
	simulations int
	rng         *rand.Rand
	dice        dice
	weights     []weight
	root        node
	families    []family // the first is unused, so that 0 can mean none
	path        [board.Cells + 1]*node
	rolledOut   [board.Cells]uint64
}

// Tracer is told each step of each simulation. Columns count from 0.
type Tracer interface {
	Passed(wi, ni int)
	Bounds(bounds [board.Columns]float64, moves uint64)
	Moved(column int)
	NodeAdded()
	Ended(value int)
	Updated(wi, ni int)
}

type node struct {
	wi, ni   int32
	children int32 // an index of families
}

// family has room for a node's children, by column.
type family struct {
	added uint64 // the moves whose nodes are in the tree
	nodes [board.Columns]node
}

// NewPMCGS returns a search in which every move is random, in the tree too.
func NewPMCGS(simulations int, rng *rand.Rand) *Plain {
	return &Plain{simulations: simulations, rng: rng, families: make([]family, 0, simulations+1)}
}

// NewUCT returns a search that follows the best bound wherever a node has all its children.
func NewUCT(simulations int, rng *rand.Rand) *Plain {
	p := NewPMCGS(simulations, rng)
	p.useBounds, p.weights = true, make([]weight, min(simulations+1, tabulatedCounts))
	for n := 1; n < len(p.weights); n++ {
		p.weights[n] = weigh(int32(n))
	}
	return p
}

// Analyse searches a game that is not over, and chooses the best wi/ni.
func (p *Plain) Analyse(b board.Board, yellowMoves bool) board.Analysis {
	sign := int32(-1)
	if yellowMoves {
		sign = 1
	}
	p.root, p.families, p.dice = node{}, p.families[:1], dice(p.rng.Uint64())
	for range p.simulations {
		p.simulate(b, sign)
	}
	children := &p.families[p.root.children]
	var values [board.Columns]float64
	for column, child := range children.nodes {
		if child.ni > 0 {
			values[column] = float64(sign*child.wi) / float64(child.ni)
		}
	}
	return board.Choose(values, children.added, p.rng)
}

// simulate runs one simulation. The sign is the value of a win for the mover.
func (p *Plain) simulate(b board.Board, sign int32) {
	p.path[0] = &p.root
	depth, value := 0, int32(0)
	for {
		move, child, added := p.descend(p.path[depth], b, sign)
		depth++
		p.path[depth], b = child, b.Play(move)
		if board.HasFour(b.Other()) {
			value = sign
			break
		}
		sign = -sign
		if added || b.Taken == board.All {
			value = sign * p.rollout(b)
			break
		}
	}
	for _, n := range p.path[:depth+1] {
		n.wi += value
		n.ni++
	}
	if p.Trace != nil {
		p.Trace.Ended(int(value))
		for ; depth >= 0; depth-- {
			p.Trace.Updated(int(p.path[depth].wi), int(p.path[depth].ni))
		}
	}
}

// descend picks a move in the tree, and adds its node if that is missing.
func (p *Plain) descend(parent *node, b board.Board, sign int32) (move uint64, child *node, added bool) {
	if p.Trace != nil {
		p.Trace.Passed(int(parent.wi), int(parent.ni))
	}
	if parent.children == 0 {
		parent.children = int32(len(p.families))
		p.families = append(p.families, family{}) // within its capacity, so that the path stays valid
	}
	children := &p.families[parent.children]
	switch moves := b.Moves(); {
	case !p.useBounds:
		move = board.Pick(moves, p.dice.roll())
	case children.added != moves:
		move = board.Pick(moves&^children.added, p.dice.roll())
	default:
		move = p.bestBound(children, parent.ni, sign)
	}
	added = children.added&move == 0
	children.added |= move
	column := board.ColumnOf(move)
	if p.Trace != nil {
		p.Trace.Moved(column)
		if added {
			p.Trace.NodeAdded()
		}
	}
	return move, &children.nodes[column], added
}

// bestBound picks by wi/ni ± √2·√(ln N / ni): the highest for Yellow, and the lowest for Red.
func (p *Plain) bestBound(children *family, visits, sign int32) uint64 {
	var bounds [board.Columns]float64 // the mover's, so that higher is better
	reach := p.weight(visits).reach
	// Bounds are made positive, and then their bits compare as they do, with no branch to mispredict.
	var ranks [board.Columns]uint64
	var top uint64
	for column := range children.nodes {
		child := &children.nodes[column]
		if child.ni == 0 {
			continue
		}
		w := p.weight(child.ni)
		bounds[column] = float64(float64(sign*child.wi)*w.inverse) + float64(reach*w.inverseRoot)
		ranks[column] = math.Float64bits(bounds[column] + 2)
		top = max(top, ranks[column])
	}
	var best uint64
	for _, rank := range ranks {
		best >>= 8
		if rank == top {
			best |= board.Column(board.Columns - 1)
		}
	}
	if p.Trace != nil {
		for column := range bounds {
			bounds[column] *= float64(sign)
		}
		p.Trace.Bounds(bounds, children.added)
	}
	best &= children.added
	if best&(best-1) != 0 {
		return board.Pick(best, p.dice.roll())
	}
	return best
}

// rollout plays random moves to the end. It returns 1 if the mover wins, -1 for a loss and 0 for a draw.
func (p *Plain) rollout(b board.Board) int32 {
	dice, played, result := p.dice, 0, int32(0)
	for b.Taken != board.All {
		move := b.Move(int(uint64(dice.roll()) * board.Columns >> 32))
		if move == 0 {
			continue
		}
		p.rolledOut[played] = move
		played++
		if board.HasFour(b.Own | move) {
			result = int32(played&1)*2 - 1
			break
		}
		b = b.Play(move)
	}
	p.dice = dice
	if p.Trace != nil {
		for _, move := range p.rolledOut[:played] {
			p.Trace.Moved(board.ColumnOf(move))
		}
	}
	return result
}

// weight is what a bound needs of a visit count n.
type weight struct {
	inverse, inverseRoot float64 // 1/n and 1/√n
	reach                float64 // √(2 ln n)
}

const tabulatedCounts = 1 << 16

func weigh(n int32) weight {
	x := float64(n)
	return weight{inverse: 1 / x, inverseRoot: 1 / math.Sqrt(x), reach: math.Sqrt(2 * math.Log(x))}
}

func (p *Plain) weight(n int32) weight {
	if int(n) < len(p.weights) {
		return p.weights[n]
	}
	return weigh(n)
}
