package main

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/minimax"
	"botmatch/bots/internal/c4ai/solver"
	"botmatch/bots/internal/tuned"
)

const (
	games       = 3000
	duelDepth   = 2
	simulations = 200
	epochs      = 30
	rate        = 0.002
)

// sample is a position's features, the mover's less the other player's, and how the game ended for the mover.
type sample struct {
	features []float64
	result   float64
}

// fitThreats starts from the weights that best foretell results, and moves to those that win most games.
func fitThreats() []byte {
	rng, table := botkit.NewRand(1), minimax.ThreatTable()
	lead := func(a, b []float64) float64 {
		start, ofA, ofB := opening(rng), minimax.Weighing(a), minimax.Weighing(b)
		return duel(start, ofA, ofB, rng) - duel(start, ofB, ofA, rng)
	}
	schedule := tuned.Evolution{Steps: 50_000, Nudge: 0.12, Rate: 0.0012}
	return table.Format(schedule.Evolve(regress(table, rng), rng, lead))
}

func opening(rng *rand.Rand) board.Board { return boardtest.Random(board.Cells-2-rng.IntN(7), rng) }

// duel returns the mover's result, from 0 to 1.
func duel(b board.Board, mover, other minimax.Search, rng *rand.Rand) float64 {
	switch {
	case b.Wins() != 0:
		return 1
	case b.Empty() == 0:
		return 0.5
	}
	return 1 - duel(b.Play(b.Move(mover.Analyse(b, duelDepth, rng).Column)), other, mover, rng)
}

// regress is a logistic regression of the results of games between quick tree searches.
func regress(table tuned.Table, rng *rand.Rand) []float64 {
	search := mcts.NewInformed(simulations, rng)
	var samples []sample
	for range games {
		playOut(opening(rng), search, &samples)
	}
	weights := make([]float64, len(table.Rows)*table.Columns)
	for epoch := range epochs {
		for _, i := range rng.Perm(len(samples)) {
			samples[i].teach(weights, rate*(1-float64(epoch)/epochs))
		}
	}
	return weights
}

// playOut returns the mover's result, from 0 to 1. It keeps the positions that dlmm-plus would weigh.
func playOut(b board.Board, search *mcts.Informed, samples *[]sample) (result float64) {
	switch {
	case b.Wins() != 0:
		return 1
	case b.Empty() == 0:
		return 0.5
	}
	column := search.Analyse(b, botkit.Effort{Work: simulations}.Begin(0)).Column
	result = 1 - playOut(b.Play(b.Move(column)), search, samples)
	threats := board.Threats(b.Other()) &^ b.Taken
	if moves := b.SafeMoves(threats); moves&(moves-1) != 0 && solver.Ceiling(b, threats) >= 0 {
		*samples = append(*samples, sample{minimax.ThreatFeatures(b), result})
	}
	return result
}

func (s sample) teach(weights []float64, rate float64) {
	logOdds := 0.0
	for i, feature := range s.features {
		logOdds += weights[i] * feature
	}
	miss := s.result - 1/(1+math.Exp(-logOdds))
	for i, feature := range s.features {
		weights[i] += rate * miss * feature
	}
}
