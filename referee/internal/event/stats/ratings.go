package stats

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

const (
	// The prior on each rating is normal, around 0, with a deviation of 600 Elo.
	priorPrecision = (eloPerLogit / 600) * (eloPerLogit / 600)

	// doubt is how many starts are assumed to have scattered as independent wins and losses
	// would, so that a few starts, or nothing but draws, still leave an interval its width.
	doubt = 4
)

// Meeting is how bot A fared against another, B, in one match.
type Meeting struct {
	A, B    int
	Score   float64 // 1, ½ or 0
	Weight  float64 // the pair's share of the match: 1 in a duel
	Novelty float64 // above 0 and up to 1: the share of such matches that repeat no other
}

// meetings sums those of a pair.
type meetings struct {
	A, B         int
	count, score float64
}

// Fit is a Bradley-Terry model of all the bots together, with a draw as half a win.
type Fit struct {
	meetings []meetings
	strength []float64 // by bot, in logits
	prior    float64   // its precision

	matches, starts []float64 // by bot, as weighted
	surprises       []surprise

	// The posterior's curvature is the prior's plus a graph Laplacian with these weights.
	information []float64 // by meetings
	diagonal    []float64 // by bot
}

// surprise is by how much a bot did better than the model on one start.
type surprise struct {
	bot  int32
	last bool // of its start
	by   float64
}

// NewFit finds the likeliest strengths, whose mean is 0. Each element of starts is all
// that was played on one start, which need not be independent. They are read twice.
func NewFit(bots int, starts iter.Seq[[]Meeting]) *Fit {
	f := gather(bots, starts)
	f.climb()
	f.measureScatter(starts)
	return f
}

func gather(bots int, starts iter.Seq[[]Meeting]) *Fit {
	f := &Fit{prior: priorPrecision, strength: make([]float64, bots), diagonal: make([]float64, bots), matches: make([]float64, bots), starts: make([]float64, bots)}
	places := map[[2]int32]int{}
	for start := range starts {
		for _, m := range start {
			pair := [2]int32{int32(m.A), int32(m.B)}
			place, met := places[pair]
			if !met {
				place, places[pair] = len(f.meetings), len(f.meetings)
				f.meetings = append(f.meetings, meetings{A: m.A, B: m.B})
			}
			f.meetings[place].count += m.Weight * m.Novelty
			f.meetings[place].score += m.Weight * m.Novelty * m.Score
		}
	}
	f.information = make([]float64, len(f.meetings))
	return f
}

// measureScatter finds the surprises. Copies of a game have the same one, so each takes
// the root of its novelty: the squares then add up to that of the game played once.
func (f *Fit) measureScatter(starts iter.Seq[[]Meeting]) {
	sums, novelty := make([]float64, len(f.strength)), make([]float64, len(f.strength))
	for start := range starts {
		var present []int
		for _, m := range start {
			by := m.Weight * math.Sqrt(m.Novelty) * (m.Score - logistic(f.strength[m.A]-f.strength[m.B]))
			sums[m.A], sums[m.B] = sums[m.A]+by, sums[m.B]-by
			for _, bot := range [2]int{m.A, m.B} {
				if novelty[bot] == 0 {
					present = append(present, bot)
				}
				novelty[bot] = max(novelty[bot], m.Novelty)
				f.matches[bot] += m.Weight * m.Novelty
			}
		}
		for i, bot := range present {
			f.surprises = append(f.surprises, surprise{int32(bot), i == len(present)-1, sums[bot]})
			f.starts[bot] += novelty[bot]
			sums[bot], novelty[bot] = 0, 0
		}
	}
}

// climb is Newton's method.
func (f *Fit) climb() {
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
}

// gradient also brings the curvature up to date.
func (f *Fit) gradient() []float64 {
	gradient := make([]float64, len(f.strength))
	for i, s := range f.strength {
		gradient[i], f.diagonal[i] = -f.prior*s, f.prior
	}
	for k, m := range f.meetings {
		p := logistic(f.strength[m.A] - f.strength[m.B])
		excess := m.score - m.count*p
		gradient[m.A] += excess
		gradient[m.B] -= excess
		f.information[k] = m.count * p * (1 - p)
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

// deviation is the standard error of a weighted sum of strengths, which rests on the
// matches of these bots. The model takes matches for independent wins and losses.
// Draws, swapped seats and starts that suit one bot make that false, so its variance
// gives way to the scatter seen from start to start (a cluster-robust sandwich
// estimate) as the informative starts grow in number. While the starts are very few,
// no scatter can be seen, and all the matches on each are feared to be one.
func (f *Fit) deviation(weights []float64, bots ...int) float64 {
	x := f.solve(weights)
	prior := f.prior * dot(x, x)
	model := max(0, dot(x, weights)-prior)
	var seen, onStart float64
	for _, s := range f.surprises {
		onStart += x[s.bot] * s.by
		if s.last {
			seen, onStart = seen+onStart*onStart, 0
		}
	}
	bot := slices.MinFunc(bots, func(a, b int) int { return cmp.Compare(f.starts[a], f.starts[b]) })
	starts := max(1, f.starts[bot])
	informative := min(starts-1, 4*(f.diagonal[bot]-f.prior))
	seen *= starts / max(1, starts-1) // the fit has absorbed one start's worth
	feared := model * max(0, f.matches[bot]/starts-1) / (starts * starts)
	return math.Sqrt(prior + (informative*seen+doubt*model)/(informative+doubt) + feared)
}

// Elo is a bot's strength over the mean of all.
func (f *Fit) Elo(bot int) float64 { return eloPerLogit * f.strength[bot] }

// Rating is that with its interval, which takes time in proportion to all the matches.
func (f *Fit) Rating(bot int) Rating {
	weights := slices.Repeat([]float64{-1 / float64(len(f.strength))}, len(f.strength))
	weights[bot]++
	return around(f.Elo(bot), eloPerLogit*f.deviation(weights, bot))
}

// Superiority is the likelihood that bot a is stronger than another bot, b.
func (f *Fit) Superiority(a, b int) float64 {
	weights := make([]float64, len(f.strength))
	weights[a], weights[b] = 1, -1
	return normalCDF((f.strength[a] - f.strength[b]) / f.deviation(weights, a, b))
}
