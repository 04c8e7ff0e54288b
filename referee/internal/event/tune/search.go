package tune

import (
	"math"
	"math/rand/v2"
	"slices"
)

// These are in parts of a parameter's range.
const (
	firstReach, lastReach = 0.25, 0.15 // how far to either side the two variants lie
	wander                = 0.45       // how far noise alone would move a value, at the first step's pace
)

// leastWholeReach makes the two variants of a whole parameter differ.
const leastWholeReach = 0.6

// search is simultaneous perturbation stochastic approximation (SPSA). Each step moves every
// parameter to a random side in one variant and to the other side in the other, and
// goes towards the variant that did better. Its state follows from its leads alone.
type search struct {
	params []Param
	seed   uint64
	steps  int

	path    [][]float64 // the positions, from the start's
	squares float64     // of the leads
}

func newSearch(params []Param, seed uint64, steps int) *search {
	var start []float64
	for _, p := range params {
		start = append(start, p.position(p.Start))
	}
	return &search{params: params, seed: seed, steps: steps, path: [][]float64{start}}
}

func (s *search) done() int         { return len(s.path) - 1 }
func (s *search) progress() float64 { return float64(s.done()) / float64(s.steps) }

// sides is the next step's direction: 1 or -1 for each parameter.
func (s *search) sides() []float64 {
	rng, sides := rand.New(rand.NewPCG(s.seed, uint64(s.done()))), make([]float64, len(s.params))
	for i := range sides {
		sides[i] = float64(2*rng.IntN(2) - 1)
	}
	return sides
}

// variants gives the two sets of values that the next step compares.
func (s *search) variants() (first, second []float64) {
	for i, side := range s.sides() {
		p, here, reach := s.params[i], s.path[s.done()][i], firstReach+(lastReach-firstReach)*s.progress()
		if p.Whole {
			reach = max(reach, leastWholeReach/(p.Most-p.Least))
		}
		first, second = append(first, p.at(here+side*reach)), append(second, p.at(here-side*reach))
	}
	return first, second
}

// step takes the first variant's lead over the second. It measures that against the usual
// lead, so the pace suits any game, and needs no setting. The pace falls to a third.
func (s *search) step(lead float64) {
	next := slices.Clone(s.path[s.done()])
	if lead != 0 {
		s.squares += lead * lead
		usual := math.Sqrt(s.squares / float64(len(s.path)))
		pace := min(lastReach, wander/math.Sqrt(float64(s.steps))) / (1 + 2*s.progress())
		for i, side := range s.sides() {
			next[i] = min(max(next[i]+side*pace*min(max(lead/usual, -3), 3), 0), 1)
		}
	}
	s.path = append(s.path, next)
}

// best is the mean of the path's later half, which has less noise than its end.
func (s *search) best() []float64 {
	later, values := s.path[len(s.path)/2:], make([]float64, len(s.params))
	for i, p := range s.params {
		sum := 0.0
		for _, positions := range later {
			sum += positions[i]
		}
		values[i] = p.at(sum / float64(len(later)))
	}
	return values
}
