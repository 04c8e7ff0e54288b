package mcts

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/solver"
)

// A new node begins with made-up visits, whose values add up to its column's prior.
const priorVisits = 2

var prior = [board.Columns]float32{-1, 0, 1, 2, 1, 0, -1}

// Informed is UCT that never tries a move which loses at once, proves wins and
// losses in its tree, and plays its rollouts with some sense.
type Informed struct {
	rng   *rand.Rand
	dice  dice
	nodes []branch
}

// branch is a node of an informed search. Its values are for the player who moved into it.
type branch struct {
	sum      float32
	visits   float32
	children int32 // where they start among the nodes; 0 until it is expanded
	count    uint8
	cell     uint8
	proven   int8 // 1 for a win, -1 for a loss, else 0
}

func (n *branch) move() uint64 { return 1 << (n.cell & 63) }

// NewInformed returns a search with room for that many simulations a move.
func NewInformed(simulations int, rng *rand.Rand) *Informed {
	return &Informed{rng: rng, nodes: make([]branch, 0, 1+board.Columns*(simulations+1))}
}

// Analyse searches a game that is not over, for one unit of the budget a
// simulation. It stops sooner if the result is proved or the tree is full.
func (s *Informed) Analyse(b board.Board, budget *botkit.Budget) board.Analysis {
	return s.AnalyseWithin(b, budget, 1)
}

// AnalyseWithin is Analyse with a budget that it shares, of which a simulation costs so many units.
func (s *Informed) AnalyseWithin(b board.Board, budget *botkit.Budget, cost int) board.Analysis {
	var values [board.Columns]float64
	moves := b.Sensible()
	for rest := b.Moves() &^ moves; rest != 0; rest &= rest - 1 {
		values[board.ColumnOf(rest)] = -1
	}
	s.dice, s.nodes = dice(s.rng.Uint64()), append(s.nodes[:0], branch{})
	root := &s.nodes[0]
	s.expand(root, moves)
	// A drawn ending is never proved and may never fill the tree, so the visits have a limit too.
	for root.proven == 0 && max(len(s.nodes)+board.Columns, int(root.visits)) <= cap(s.nodes) && budget.Spend(cost) {
		s.visit(root, b)
	}
	// The most visited move is the surest, and where all lose it was the hardest to refute.
	var merit [board.Columns]float64
	for _, child := range s.childrenOf(root) {
		column := board.ColumnOf(child.move())
		merit[column] = float64(child.visits) + float64(child.sum)/2 + float64(child.proven)*2*MaxSimulations
		values[column] = float64(child.proven)
		if child.proven == 0 {
			values[column] = float64(child.sum / child.visits)
		}
	}
	return board.Analysis{Values: values, Column: board.Choose(merit, moves, s.rng).Column}
}

func (s *Informed) childrenOf(n *branch) []branch {
	return s.nodes[n.children:][:n.count]
}

func (s *Informed) expand(n *branch, moves uint64) {
	n.children, n.count = int32(len(s.nodes)), uint8(bits.OnesCount64(moves))
	for ; moves != 0; moves &= moves - 1 {
		cell := bits.TrailingZeros64(moves)
		s.nodes = append(s.nodes, branch{cell: uint8(cell), visits: priorVisits, sum: prior[cell>>3]})
	}
}

// visit runs a simulation from a node that is not proven, and returns its value.
func (s *Informed) visit(n *branch, b board.Board) (value float32) {
	switch {
	case board.HasFour(b.Other()):
		n.proven = 1
	case n.children == 0 && n.visits == priorVisits:
		value, n.proven = s.firstVisit(b)
	case b.Taken == board.All:
	default:
		if n.children == 0 {
			s.expand(n, b.Sensible())
		}
		value = s.visitChild(n, b)
	}
	if n.proven != 0 {
		value = float32(n.proven)
	}
	n.sum += value
	n.visits++
	return value
}

func (s *Informed) visitChild(n *branch, b board.Board) float32 {
	children := s.childrenOf(n)
	// √(ln N), with the logarithm rounded to whole bits.
	reach := float32(math.Sqrt(float64(bits.Len32(uint32(n.visits)+1)) * math.Ln2))
	var best *branch
	top, open := float32(math.Inf(-1)), 0
	for i := range children {
		child := &children[i]
		if child.proven != 0 {
			continue
		}
		open++
		if bound := (child.sum + float32(reach*float32(math.Sqrt(float64(child.visits))))) / child.visits; bound > top {
			best, top = child, bound
		}
	}
	value := s.visit(best, b.Play(best.move()))
	if best.proven > 0 || best.proven < 0 && open == 1 {
		n.proven = -best.proven
	}
	return -value
}

// firstVisit values a new node, with a proof if it can and otherwise with a rollout.
func (s *Informed) firstVisit(b board.Board) (value float32, proven int8) {
	own, other := board.Threats(b.Own), board.Threats(b.Other())
	if own&b.Moves() != 0 {
		return -1, -1
	}
	// The result is certain for as long as every move has been forced.
	certain := true
	for sign := int8(1); b.Taken != board.All; sign = -sign {
		moves := b.SafeMoves(other)
		if moves == 0 || other&moves == 0 && solver.Ceiling(b, other&^b.Taken) < 0 {
			if certain {
				proven = sign
			}
			return float32(sign), proven
		}
		certain = certain && moves&(moves-1) == 0
		// Playing under a threat of one's own lets it be blocked.
		if keeping := moves &^ (own >> 1); keeping != 0 {
			moves = keeping
		}
		move := board.Pick(moves, s.dice.roll())
		own, other = other, board.Threats(b.Own|move)
		b = b.Play(move)
	}
	return 0, 0
}
