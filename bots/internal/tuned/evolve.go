package tuned

import (
	"math/rand/v2"
	"slices"
)

// Evolution is the schedule of a search by simultaneous perturbation.
type Evolution struct {
	Steps int
	Nudge float64 // by how much every weight is tried higher or lower
	Rate  float64 // how far a weight moves for a lead of 1; it falls to 0 by the last step
}

// Evolve returns better weights than the first ones. At each step, lead tries two
// opposite changes on one fresh problem, and says by how much a did better than b.
func (e Evolution) Evolve(first []float64, rng *rand.Rand, lead func(a, b []float64) float64) []float64 {
	weights := slices.Clone(first)
	signs, a, b := slices.Clone(first), slices.Clone(first), slices.Clone(first)
	for step := range e.Steps {
		for i, weight := range weights {
			signs[i] = float64(2*rng.IntN(2) - 1)
			a[i], b[i] = weight+signs[i]*e.Nudge, weight-signs[i]*e.Nudge
		}
		stride := lead(a, b) * e.Rate * (1 - float64(step)/float64(e.Steps))
		for i, sign := range signs {
			weights[i] += sign * stride
		}
	}
	return weights
}
