// Package trap chooses, among moves that are equal under perfect play, the hardest to answer.
//
// It imagines an opponent that judges by a short search, and so prefers the replies that
// look good. The solver says which of those throw the result away.
package trap

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/solver"
)

// NodesPerSimulation is how many of the solver's nodes take as long as a simulation of package mcts.
const NodesPerSimulation = 5

const (
	glance   = 8000 // the room, in simulations, of the search by which the opponent judges its replies
	doubt    = 0.06 // a reply that looks worse by this much is e times less likely
	unlikely = 0.04 // a reply with less chance is not worth solving
	later    = 0.7  // the share of what a position seems to offer that later mistakes will really give
)

// Setter sets traps.
type Setter struct {
	solver *solver.Solver
	search *mcts.Informed
}

// NewSetter shares a solver, and so its table.
func NewSetter(s *solver.Solver, rng *rand.Rand) *Setter {
	return &Setter{solver: s, search: mcts.NewInformed(glance, rng)}
}

// Choose is for a position in which no move wins. It keeps a draw if there is one. The moves
// are weighed in the order given, and those that the budget does not reach are passed over.
func (t *Setter) Choose(b board.Board, moves []uint64, budget *botkit.Budget) uint64 {
	best := t.solver.Choose(b, moves, budget)
	lost, most := t.solver.Loses(b, best, budget), math.Inf(-1)
	for _, move := range moves {
		if !lost && t.solver.Loses(b, move, budget) {
			continue
		}
		hope := t.hope(b.Play(move), lost, budget)
		if budget.Exhausted() {
			break
		}
		if hope > most {
			best, most = move, hope
		}
	}
	return best
}

// hope is the score to expect, from 0 to 1, with the opponent to move. With best play it is lost, or else drawn.
func (t *Setter) hope(b board.Board, lost bool, budget *botkit.Budget) (hope float64) {
	if b.Wins() != 0 || b.Empty() == 0 {
		return 0
	}
	looks := t.search.AnalyseWithin(b, budget, NodesPerSimulation).Values
	for column, chance := range chances(looks, b.Sensible()) {
		reply, sure := b.Move(column), 0.0
		switch {
		case chance >= unlikely && lost && t.solver.Wins(b, reply, budget):
		case chance >= unlikely && t.solver.Loses(b, reply, budget):
			sure = 1
		case chance >= unlikely || !lost:
			sure = 0.5
		}
		hope += float64(chance * (sure + float64((1-sure)*later*(1-looks[column])/2)))
	}
	return hope
}

// chances is the softmax of the replies' looks.
func chances(looks [board.Columns]float64, replies uint64) (chance [board.Columns]float64) {
	sum := 0.0
	for ; replies != 0; replies &= replies - 1 {
		column := board.ColumnOf(replies)
		chance[column] = math.Exp(looks[column] / doubt)
		sum += chance[column]
	}
	for column := range chance {
		chance[column] /= sum
	}
	return chance
}
