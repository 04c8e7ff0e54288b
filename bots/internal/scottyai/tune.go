package scottyai

import (
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tuned"
)

// Tune returns temper.txt for the embedded network. Each step tries two tempers
// with so much work on one generated board, against a style that is drawn at random.
func Tune(steps, work int, rng *rand.Rand) []byte {
	net := loadNetwork()
	guess := []float64{-1.2, -1, -0.8, -0.5, -3, -4} // of shares, on the scale of squash
	best := tuned.Evolution{Steps: steps, Nudge: 0.5, Rate: 0.012}.Evolve(guess, rng, func(a, b []float64) float64 {
		start, s, seed := generated(rng), style(rng.IntN(int(styles))), rng.Uint64()
		escapes := func(weights []float64) float64 {
			c := newChampion(botkit.NewRand(seed), botkit.Effort{Work: work}, temperOf(shares(weights)))
			c.gambler.network = net
			return c.flee(start, newTrapper(botkit.NewRand(^seed)), s)
		}
		return escapes(a) - escapes(b)
	})
	return temperTable().Format(shares(best))
}

func shares(weights []float64) (list []float64) {
	for _, weight := range weights {
		list = append(list, squash(weight))
	}
	return list
}

// flee plays a match from the Trapper's move, and returns 1 for an escape.
func (c *champion) flee(b board, trapper *suspect, s style) float64 {
	for c.recall(b); !rim().has(b.dog); b.dog = c.run(b) {
		barrier := trapper.answer(b, s)
		b = b.blocking(barrier)
		if barrier == nowhere || b.steps().empty() {
			return 0
		}
	}
	return 1
}
