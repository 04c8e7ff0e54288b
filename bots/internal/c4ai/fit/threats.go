//go:build fit

package main

import (
	"cmp"
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/minimax"
	"botmatch/bots/internal/c4ai/solver"
)

const (
	games       = 7000
	solvedFrom  = 20 // open cells, at which the solver takes over a game
	simulations = 200
	epochs      = 30
	tempoRate   = 10 // times the rate, since each has few samples
	rate        = 0.002
)

// sample is a position's features, the mover's less the other player's, and how the game ended for the mover.
type sample struct {
	features []float64
	empty    int
	result   float64
}

func opening(rng *rand.Rand) board.Board { return boardtest.Random(board.Cells-2-rng.IntN(7), rng) }

// fitThreats is a logistic regression of the results of games between quick tree searches.
func fitThreats() []byte {
	rng, table := botkit.NewRand(1), minimax.ThreatTable()
	search, s := mcts.NewInformed(simulations, rng), solver.New(0, 0)
	var samples []sample
	for range games {
		playOut(opening(rng), search, s, &samples)
	}
	weights := make([]float64, len(table.Rows)*table.Columns)
	// The worth of having the move is fitted so that no feature stands in for it. A search has no use for it.
	var tempo [board.Cells]float64
	for epoch := range epochs {
		for _, i := range rng.Perm(len(samples)) {
			samples[i].teach(weights, &tempo[samples[i].empty], rate*(1-float64(epoch)/epochs))
		}
	}
	return table.Format(weights)
}

// playOut returns the mover's result, from 0 to 1. It keeps the positions that dlmm-plus would weigh.
func playOut(b board.Board, search *mcts.Informed, s *solver.Solver, samples *[]sample) (result float64) {
	switch {
	case b.Wins() != 0:
		return 1
	case b.Empty() == solvedFrom:
		return float64(cmp.Compare(s.Score(b), 0)+1) / 2
	}
	column := search.Analyse(b, botkit.Effort{Work: simulations}.Begin(0)).Column
	result = 1 - playOut(b.Play(b.Move(column)), search, s, samples)
	threats := board.Threats(b.Other()) &^ b.Taken
	if moves := b.SafeMoves(threats); moves&(moves-1) != 0 && solver.Ceiling(b, threats) >= 0 {
		*samples = append(*samples, sample{minimax.ThreatFeatures(b), b.Empty(), result})
	}
	return result
}

func (s sample) teach(weights []float64, tempo *float64, rate float64) {
	logOdds := *tempo
	for i, feature := range s.features {
		logOdds += weights[i] * feature
	}
	miss := s.result - 1/(1+math.Exp(-logOdds))
	*tempo += tempoRate * rate * miss
	for i, feature := range s.features {
		weights[i] += rate * miss * feature
	}
}
