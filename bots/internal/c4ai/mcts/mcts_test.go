package mcts

import (
	"math"
	"math/rand/v2"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
	"botmatch/bots/internal/c4ai/solver"
)

func TestSearchesDoNotAllocate(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pmcgs, uct, informed := NewPMCGS(2000, rng), NewUCT(2000, rng), NewInformed(2000, rng)
	budget := solver.Unlimited() // the informed search stops when its tree is full
	allocations := testing.AllocsPerRun(3, func() {
		pmcgs.Analyse(board.Board{}, false)
		uct.Analyse(board.Board{}, true)
		informed.Analyse(board.Board{}, budget)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestColoursAreSearchedAlike(t *testing.T) {
	for _, newSearch := range []func(int, *rand.Rand) *Plain{NewPMCGS, NewUCT} {
		for seed := range uint64(20) {
			b := boardtest.Random(2+2*int(seed), botkit.NewRand(seed))
			red, yellow := newSearch(300, botkit.NewRand(seed)).Analyse(b, false), newSearch(300, botkit.NewRand(seed)).Analyse(b, true)
			if red != yellow {
				t.Fatalf("%+v: Red finds %v, and Yellow %v", b, red, yellow)
			}
		}
	}
}

func TestInformedProofsAreTrue(t *testing.T) {
	rng, exact := rand.New(rand.NewPCG(2, 2)), solver.New(0, 4<<20)
	search, proofs := NewInformed(500, rng), 0
	for i := range 100 {
		b := boardtest.Random(2+i%22, rng)
		for column, value := range search.Analyse(b, botkit.Effort{Work: 500}.Begin(0)).Values {
			if math.Abs(value) != 1 {
				continue
			}
			proofs++
			if score := -exact.Score(b.Play(b.Move(column))); float64(score)*value <= 0 {
				t.Fatalf("%+v: column %d is proved worth %v, but scores %d", b, column+1, value, score)
			}
		}
	}
	if proofs < 100 {
		t.Errorf("only %d proofs", proofs)
	}
}

func BenchmarkUCT10000(b *testing.B) {
	search := NewUCT(10_000, rand.New(rand.NewPCG(1, 1)))
	for b.Loop() {
		search.Analyse(board.Board{}, false)
	}
	b.ReportMetric(float64(b.N)*10_000/b.Elapsed().Seconds(), "simulations/s")
}
