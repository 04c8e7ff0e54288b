package mazeai

import (
	"math"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tuned"
	"botmatch/protocol"
	"botmatch/referee/game"
)

// firstWeights are where the fit starts, in the order of temperTable.
func firstWeights() []float64 { return []float64{0.4, 0.3, 0.6, 0.03, 0.1, 0.02, 300, 0.35} }

// FitTemper returns temper.txt. It fits the weights in three groups, each by the measure that tells most about it.
func FitTemper(rng *rand.Rand) ([]byte, error) {
	weights := firstWeights()
	// refit changes some of the weights by factors, which keeps them positive.
	refit := func(from, to int, e tuned.Evolution, merit func(t temper, seed uint64) float64) {
		scaled := func(logs []float64) []float64 {
			w := slices.Clone(weights)
			for i, log := range logs {
				w[from+i] *= math.Exp(log)
			}
			return w
		}
		weights = scaled(e.Evolve(make([]float64, to-from), rng, func(a, b []float64) float64 {
			seed := rng.Uint64()
			return merit(newTemper(scaled(a)), seed) - merit(newTemper(scaled(b)), seed)
		}))
	}
	refit(4, 6, tuned.Evolution{Steps: 400, Nudge: 0.2, Rate: 8}, foresight)
	refit(0, 4, tuned.Evolution{Steps: 2500, Nudge: 0.5, Rate: 0.05}, racing)
	refit(6, 8, tuned.Evolution{Steps: 500, Nudge: 0.7, Rate: 0.03}, thriving)
	return temperTable().Format(weights), nil
}

// hasty is a champion that makes no rollouts.
func hasty(t temper, seed uint64) *champion {
	return &champion{effort: botkit.Effort{Work: 1}, rng: botkit.NewRand(seed), temper: t}
}

// sparring draws a kind of board and rivals, and seats a champion among them.
func sparring(c *champion, seed uint64, loops int, crowds ...int) (m match, seat int) {
	rng := botkit.NewRand(seed)
	players, seat := seated(player(c.choose), crowds[rng.IntN(len(crowds))], rng.IntN(2) == 0, rng)
	return newMatch(kinds()[rng.IntN(len(kinds()))], "m", loops, seed, players...), seat
}

// foresight is the mean log-likelihood that a champion gives to its rivals' steps.
func foresight(t temper, seed uint64) float64 {
	const loops, rivals = 100, 8
	c := hasty(t, seed)
	m, seat := sparring(c, seed, loops, rivals)
	walk := Nearest(botkit.NewRand(seed)) // so that any weights see the same match
	watch := m.players[seat]
	m.players[seat] = func(request protocol.Request) (string, error) {
		_, _ = watch(request)
		return walk(request)
	}
	m.playOn(seat)
	return -c.surprise / (loops * rivals)
}

// racing is the logarithm of a champion's points over an average rival's, for as long as it lives.
func racing(t temper, seed uint64) float64 {
	m, seat := sparring(hasty(t, seed), seed, 300, 1, 1, 3, 3, 8)
	scores, sum := m.playOn(seat).Scores, 0.0
	for _, score := range scores {
		sum += score
	}
	const steadying = 10 // points, against the noise of a short life
	return math.Log((scores[seat] + steadying) / ((sum-scores[seat])/float64(len(scores)-1) + steadying))
}

// thriving is a champion's points in a whole match, in usual scores, and 1 more for living to the end.
func thriving(t temper, seed uint64) float64 {
	const usualScore = 200
	m, seat := sparring(hasty(t, seed), seed, usualLoops, 3, maxRivals)
	outcome := m.playOn(seat)
	return outcome.Scores[seat]/usualScore + float64(oneIf(lived(outcome, seat)))
}

func lived(outcome game.Outcome, seat int) bool { return outcome.Stats[seat]["alive"] == true }
