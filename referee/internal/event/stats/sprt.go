package stats

import "math"

// emptyCount stands in for an outcome that never came, so that any mean can be fitted.
const emptyCount = 0.001

// SPRT is Wald's sequential probability ratio test of "stronger by Elo1"
// against "stronger by Elo0". Alpha is the chance of accepting when Elo0 is the
// truth, and Beta that of rejecting when Elo1 is.
type SPRT struct{ Elo0, Elo1, Alpha, Beta float64 }

// Bounds gives the log-likelihood ratios at which the test rejects and accepts.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// LLR is the generalised log-likelihood ratio, as in Michel Van den Bergh's
// test for Fishtest: each hypothesis is the likeliest distribution of outcomes
// whose mean is its Elo's expected score.
func (t SPRT) LLR(c Counts) float64 {
	return c.logLikelihood(expectedScore(t.Elo1)) - c.logLikelihood(expectedScore(t.Elo0))
}

// logLikelihood is that of the best distribution with this mean, less a
// constant. It gives each outcome its observed share over 1 + θ(value − mean),
// where the Lagrange multiplier θ is the root of a falling function.
func (c Counts) logLikelihood(mean float64) float64 {
	low, high := -1/(1-mean), 1/mean
	var theta float64
	for range 50 {
		theta = (low + high) / 2
		excess := 0.0
		for i, count := range c {
			gap := c.value(i) - mean
			excess += max(count, emptyCount) * gap / (1 + theta*gap)
		}
		if excess > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	sum := 0.0
	for i, count := range c {
		sum -= max(count, emptyCount) * math.Log1p(theta*(c.value(i)-mean))
	}
	return sum
}
