package scottyai

import (
	"iter"
	"math"
	"math/rand/v2"
	"time"

	"botmatch/bots/internal/botkit"
)

// clockStride is how many of the solver's positions pass between two looks at the clock.
const clockStride = 64

// Best solves the position. As Scotty, where it finds no forced escape, it
// plays for the mistakes that this Trapper is likeliest to make.
func Best(rng *rand.Rand, effort botkit.Effort) botkit.Player {
	return player(newChampion(rng, effort, loadTemper()))
}

func newChampion(rng *rand.Rand, effort botkit.Effort, numbers temper) *champion {
	c := &champion{effort: effort, plain: &deferred{rng: rng}}
	c.gambler = gambler{suspect: newSuspect(&c.solver, c.plain, numbers), tree: map[board]*node{}}
	return c
}

type champion struct {
	effort  botkit.Effort
	plain   *deferred
	solver  solver
	gambler gambler
}

// horizons visits ever longer limits on Scotty's moves, from the least that he needs.
func horizons(distance int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for moves := distance; moves < longestRun; moves += 1 + (moves-distance)/3 {
			if !yield(moves) {
				return
			}
		}
		yield(longestRun)
	}
}

// trap plays the barrier that holds Scotty for longest.
func (c *champion) trap(b board) cell {
	distance, free := c.plain.survey(b)
	if !free || distance == 0 {
		return c.roomiest(b)
	}
	s, choice := &c.solver, c.plain.trap(b)
	s.budget = c.effort.Begin(clockStride)
	for moves := range horizons(distance) {
		if s.holds(b.blocking(choice), moves) {
			continue
		}
		barrier, _, held := s.fence(b.dog, b.vacant(), moves)
		if !held || s.budget.Exhausted() {
			return choice
		}
		if barrier != nowhere {
			choice = barrier
		}
	}
	if nearer := c.roomiest(b); s.holds(b.blocking(nearer), longestRun) {
		return nearer
	}
	return choice
}

// roomiest picks the neighbour from which Scotty would have most room, or if he has none, any cell.
func (c *champion) roomiest(b board) cell {
	if b.steps().empty() {
		return c.plain.crowd(b)
	}
	return highest(b.steps(), c.plain.rng, func(step cell) float64 { return float64(neighbours(step).and(b.open).count()) })
}

func (c *champion) recall(start board) { c.gambler.left = start }

func (c *champion) run(b board) cell {
	step := c.chooseStep(b)
	c.gambler.left = board{b.open, step}
	return step
}

func (c *champion) chooseStep(b board) cell {
	distance, free := c.plain.survey(b)
	if !free {
		return c.roomiest(b)
	}
	if distance == 1 || b.steps().count() == 1 {
		return c.plain.run(b)
	}
	s, share := &c.solver, c.gambler.proving
	proving := botkit.Effort{Time: time.Duration(share * float64(c.effort.Time)), Work: int(math.Ceil(share * float64(c.effort.Work)))}
	gambling := botkit.Effort{Time: c.effort.Time, Work: c.effort.Work - int(share*float64(c.effort.Work))}.Begin(clockStride) // it has what time the proof leaves
	s.budget = proving.Begin(clockStride)
	for moves := range horizons(distance) {
		if step, _, escaped := s.run(b.dog, b.vacant(), moves); escaped {
			return step
		}
	}
	s.budget = gambling
	c.gambler.observe(b)
	return c.gambler.choose(b)
}
