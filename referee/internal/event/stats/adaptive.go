package stats

import (
	"iter"
	"math"
)

// NewAdaptiveFit is [NewFit] for matches that were paired by earlier results. There a lucky
// bot goes on to meet other lucky ones, which under a wide prior stretches the whole
// scale. So the prior's width is fitted too, by MacKay's update: it is the strengths' sum
// of squares over the number of them that the matches determine, with one more of the usual width.
func NewAdaptiveFit(bots int, starts iter.Seq[[]Meeting]) *Fit {
	f := gather(bots, starts)
	f.climb()
	for range 100 {
		determined := 0.0
		for _, curvature := range f.diagonal {
			determined += 1 - f.prior/curvature
		}
		fitted := max(priorPrecision, (determined+1)/(dot(f.strength, f.strength)+1/priorPrecision))
		if math.Abs(fitted/f.prior-1) < 1e-4 {
			break
		}
		f.prior = fitted
		f.climb()
	}
	f.measureScatter(starts)
	return f
}
