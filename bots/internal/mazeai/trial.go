package mazeai

import (
	"math"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
)

// These set how the effort is shared out, and know nothing of the game.
const (
	maxCandidates = 6
	roundFutures  = 32  // futures between two looks at the figures
	clearLead     = 3.0 // standard errors by which a candidate must trail to be dropped
	caution       = 0.5 // standard errors by which another must beat the first guess
)

// trial finds the best of a few candidates by playing each through the same imagined futures.
type trial struct {
	candidates int // numbered from 0, which is the first guess
	maxFutures int
	rollout    func(candidate int, d dice) float64

	futures int
	sum     [maxCandidates]float64
	squares [maxCandidates][maxCandidates]float64 // of the differences between two candidates
}

// run spends one unit of the budget on each rollout.
func (t *trial) run(budget *botkit.Budget, rng *rand.Rand) int {
	running := make([]int, t.candidates)
	for i := range running {
		running[i] = i
	}
	for len(running) > 1 && t.futures < t.maxFutures && budget.Spend(len(running)) {
		t.play(running, dice(rng.Uint64()))
		if t.futures%roundFutures == 0 {
			leader := t.leader(running)
			running = slices.DeleteFunc(running, func(c int) bool { return t.leads(leader, c, clearLead) })
		}
	}
	if leader := t.leader(running); running[0] != 0 || t.leads(leader, 0, caution) {
		return leader
	}
	return 0
}

func (t *trial) play(running []int, future dice) {
	var results [maxCandidates]float64
	for i, c := range running {
		results[c] = t.rollout(c, future)
		t.sum[c] += results[c]
		for _, other := range running[:i] {
			difference := results[c] - results[other]
			t.squares[c][other] += float64(difference * difference)
			t.squares[other][c] = t.squares[c][other]
		}
	}
	t.futures++
}

func (t *trial) leader(running []int) int {
	best := running[0]
	for _, c := range running {
		if t.sum[c] > t.sum[best] {
			best = c
		}
	}
	return best
}

// leads reports whether a is ahead of b by more than so many standard errors of their paired difference.
func (t *trial) leads(a, b int, errors float64) bool {
	lead := t.sum[a] - t.sum[b]
	return t.futures > 1 && lead > errors*math.Sqrt(max(0, t.squares[a][b]-lead*lead/float64(t.futures)))
}
