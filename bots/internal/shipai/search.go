package shipai

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
)

// A crash costs the angle of the turns left, and of pride turns more. That is a choice of conduct
// and not of strength: by its score alone, the ship would ram others for a sliver of gain on the last turns.
const pride = 100

// hopeless is how far behind the best, in radians, a first move is followed. No detour within a search costs as much.
const hopeless = 4 * deepest * topSpeed

// search is a series of passes, each over one imagined run of the other pilots' luck.
type search struct {
	temper
	chart     *chart
	budget    *botkit.Budget
	turnsLeft int
	ships     int
	pilots    [mostOthers + 1]*pilot
	plies     [deepest + 1][mostOthers + 1]flier // this ship is first; a wreck has no site
	luck      [deepest][mostOthers + 1]float64
	depth     int
}

// course is a move, and what it loses against the best with no other ships about.
type course struct {
	move int
	loss float64
}

// choose takes the move of least loss over the passes, the deeper ones counting most.
func (s *search) choose(rng *rand.Rand) int {
	var total [8]float64
	best := -1
	for pass := range mostPasses {
		s.depth = min(pass+1, deepest, s.turnsLeft)
		for ply := range s.depth {
			for i := range s.ships {
				s.luck[ply][i] = rng.Float64()
			}
		}
		var buffer [8]course
		courses := s.expand(0, buffer[:0])
		least := math.Inf(1)
		for i := range courses {
			c := &courses[i]
			c.loss += s.follow(0, c.move, least+hopeless-c.loss)
			least = min(least, c.loss)
		}
		if best >= 0 && s.budget.Exhausted() {
			break
		}
		best = courses[0].move
		for _, c := range courses {
			total[c.move] += float64(c.loss * float64(s.depth*s.depth))
			if total[c.move] < total[best] {
				best = c.move
			}
		}
		if s.ships == 1 {
			break
		}
	}
	return best
}

// follow makes a move, and returns the least loss after it, or the limit if that is no less.
func (s *search) follow(ply, move int, limit float64) float64 {
	ply++
	if ply == s.depth || limit <= 0 || !s.budget.Spend(1) {
		return 0
	}
	s.plies[ply][0] = s.moved(&s.plies[ply-1][0], move)
	var buffer [8]course
	for _, c := range s.expand(ply, buffer[:0]) {
		if c.loss >= limit {
			break
		}
		limit = c.loss + s.follow(ply, c.move, limit-c.loss)
	}
	return limit
}

func (s *search) moved(f *flier, move int) flier {
	to := landing(f.at, move)
	return flier{s.chart.site(to, f.direction), to, f.trail.then(move)}
}

// expand moves the other ships into the next ply, and lists this one's safe moves, least loss first.
func (s *search) expand(ply int, courses []course) []course {
	fliers, next := s.plies[ply][:s.ships], &s.plies[ply+1]
	me := &fliers[0]
	var risk [8]float64
	for i := 1; i < len(fliers); i++ {
		f := &fliers[i]
		near := f.site != nil && mayMeet(me.at, f.at)
		if f.site == nil || !near && ply+1 == s.depth {
			next[i] = *f
			continue
		}
		o := s.pilots[i].predict(f, contestOf(f, fliers))
		if near {
			for shared := sharedMoves(me.at, f.at); shared != 0; shared &= shared - 1 {
				risk[shared.first()] += o[moveBetween(f.at, landing(me.at, shared.first()))]
			}
		}
		move := o.draw(s.luck[ply][i])
		next[i] = s.moved(f, move)
		if !f.safe.has(move) {
			next[i].site = nil
		}
	}
	turns := min(s.turnsLeft, foresight) - ply
	crash := float64(s.caution * topSpeed * float64(s.turnsLeft-ply+pride))
	for range ply {
		crash *= s.fade
	}
	ideal := math.Inf(-1)
	for safe := me.safe; safe != 0; safe &= safe - 1 {
		move := safe.first()
		value := me.gain[move] + s.chart.worthOf(landing(me.at, move), turns-1)
		ideal = max(ideal, value)
		courses = append(courses, course{move, float64(min(risk[move], 1)*crash) - value})
	}
	for i := range courses {
		courses[i].loss += ideal
	}
	slices.SortStableFunc(courses, func(a, b course) int { return cmp.Compare(a.loss, b.loss) })
	return courses
}
