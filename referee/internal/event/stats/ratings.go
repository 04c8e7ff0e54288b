package stats

import (
	"cmp"
	"math"
	"slices"
)

const (
	// The prior on each rating is normal, around 0, with a deviation of 600 Elo.
	priorPrecision = (eloPerLogit / 600) * (eloPerLogit / 600)

	// drawDoubt is the number of decisive matches assumed when draws narrow an
	// interval, so that nothing but draws still leaves it a width.
	drawDoubt = 4
)

// Meetings is how bot A fared against bot B. Counts may be weighted.
type Meetings struct {
	A, B                int
	Wins, Draws, Losses float64
}

func (m Meetings) count() float64 { return m.Wins + m.Draws + m.Losses }

// Fit is a Bradley-Terry model of all the bots together, with a draw as half a win.
type Fit struct {
	meetings []Meetings
	matches  []float64 // by bot
	strength []float64 // by bot, in logits

	// The posterior's curvature is the prior's plus a graph Laplacian with these weights.
	information []float64 // by meetings
	diagonal    []float64 // by bot
}

// NewFit finds the likeliest strengths by Newton's method. Their mean is 0.
// Each pair of bots comes at most once in meetings, in any order.
func NewFit(bots int, meetings []Meetings) *Fit {
	f := &Fit{
		meetings: slices.Clone(meetings), information: make([]float64, len(meetings)),
		matches: make([]float64, bots), strength: make([]float64, bots), diagonal: make([]float64, bots),
	}
	slices.SortFunc(f.meetings, func(a, b Meetings) int { return cmp.Or(a.A-b.A, a.B-b.B) })
	for _, m := range f.meetings {
		f.matches[m.A] += m.count()
		f.matches[m.B] += m.count()
	}
	for range 200 {
		step, longest := f.solve(f.gradient()), 0.0
		for _, s := range step {
			longest = max(longest, math.Abs(s))
		}
		if longest < 1e-9 {
			break
		}
		for i, s := range step { // the curvature holds only nearby, so long steps are cut
			f.strength[i] += s / max(1, 2*longest)
		}
	}
	return f
}

// gradient also brings the curvature up to date.
func (f *Fit) gradient() []float64 {
	gradient := make([]float64, len(f.strength))
	for i, s := range f.strength {
		gradient[i], f.diagonal[i] = -priorPrecision*s, priorPrecision
	}
	for k, m := range f.meetings {
		p := logistic(f.strength[m.A] - f.strength[m.B])
		surprise := m.Wins + m.Draws/2 - m.count()*p
		gradient[m.A] += surprise
		gradient[m.B] -= surprise
		f.information[k] = m.count() * p * (1 - p)
		f.diagonal[m.A] += f.information[k]
		f.diagonal[m.B] += f.information[k]
	}
	return gradient
}

// solve divides b by the curvature, with conjugate gradients. The cost follows
// the pairs that have met, so thousands of bots that have barely played are cheap.
func (f *Fit) solve(b []float64) []float64 {
	n := len(b)
	x, residual, direction, image := make([]float64, n), slices.Clone(b), make([]float64, n), make([]float64, n)
	var first, previous float64
	for round := range 4*n + 20 {
		size := 0.0
		for i, r := range residual {
			size += r * r / f.diagonal[i]
		}
		if round == 0 {
			first, previous = size, size
		}
		if size <= 1e-16*first {
			break
		}
		for i, r := range residual {
			direction[i] = r/f.diagonal[i] + size/previous*direction[i]
			image[i] = f.diagonal[i] * direction[i]
		}
		for k := range f.meetings {
			m := &f.meetings[k]
			image[m.A] -= f.information[k] * direction[m.B]
			image[m.B] -= f.information[k] * direction[m.A]
		}
		length := size / dot(direction, image)
		for i := range x {
			x[i] += length * direction[i]
			residual[i] -= length * image[i]
		}
		previous = size
	}
	return x
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// deviation is the standard error of a weighted sum of strengths that rests on
// this many matches. The model takes every match for a win or a loss, so what
// draws take off that variance is subtracted, as in a sandwich estimate.
func (f *Fit) deviation(weights []float64, matches float64) float64 {
	x := f.solve(weights)
	variance, drawn := dot(x, weights), 0.0
	for _, m := range f.meetings {
		gap := x[m.A] - x[m.B]
		drawn += m.Draws / 4 * gap * gap
	}
	return math.Sqrt(variance - min(drawn, variance)*matches/(matches+drawDoubt))
}

// Rating is a bot's strength over the mean of all.
func (f *Fit) Rating(bot int) Rating {
	weights := slices.Repeat([]float64{-1 / float64(len(f.strength))}, len(f.strength))
	weights[bot]++
	return around(eloPerLogit*f.strength[bot], eloPerLogit*f.deviation(weights, f.matches[bot]))
}

// Superiority is the likelihood that bot a is stronger than another bot, b.
func (f *Fit) Superiority(a, b int) float64 {
	weights := make([]float64, len(f.strength))
	weights[a], weights[b] = 1, -1
	return normalCDF((f.strength[a] - f.strength[b]) / f.deviation(weights, min(f.matches[a], f.matches[b])))
}
