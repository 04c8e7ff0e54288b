package mazeai

import (
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

const (
	lookoutSteps   = 6 // in one future; more saved no more lives
	lookoutFutures = 100
	calmFutures    = 16 // are enough if no move is trapped in any of them
	futureWork     = 10 // units of work for one future

	// The percentages of the bots that drop their own habit in a future. Only blockers close in.
	closingShare  = 10
	sweepingShare = 15
)

// walker is another bot in an imagined future.
type walker struct {
	cell, came int // came is the cell that it last left
	habit      habit
}

type habit int

const (
	gathering habit = iota // toward its nearest item
	sweeping               // on at random, turning back only when it must
	closing                // to where the champion stands now, and then sweeping
)

// lookout estimates how likely each move is to end in a trap.
// The champion is never in a blocker's way, so the other bots' futures
// can be imagined first, and then searched for a way through.
type lookout struct {
	*terrain
	future uint32
	closed []uint32 // by step and cell, the last future in which the champion could not go on from there
	taken  []bool   // by cell, whether a walker stands there
}

// risks gives, for each move, the share of imagined futures in which it leaves no way through.
// The others are in the order in which they will move.
func (l *lookout) risks(me int, moves []game.Direction, others []walker, s *items, budget *botkit.Budget, rng *rand.Rand) (risk [game.Directions]float32) {
	if l.closed == nil {
		l.closed, l.taken = make([]uint32, (lookoutSteps+1)*len(l.cells)), make([]bool, len(l.cells))
	}
	here := l.from(me)
	var trapped [game.Directions]int
	futures := 0
	for futures < lookoutFutures && budget.Spend(futureWork) {
		l.imagine(here, others, *s, dice(rng.Uint64()))
		for _, d := range moves {
			if !l.escapes(me+l.steps[d], 0) {
				trapped[d]++
			}
		}
		futures++
		if futures == calmFutures && trapped == [game.Directions]int{} {
			break
		}
	}
	for d, count := range trapped {
		risk[d] = float32(count) / float32(max(futures, 1))
	}
	return risk
}

// imagine starts a new future, and closes the cells on which the other bots stand at each step of it.
func (l *lookout) imagine(here *field, others []walker, s items, d dice) {
	var room [26]walker
	walkers := room[:copy(room[:], others)]
	for i := range walkers {
		w := &walkers[i]
		l.taken[w.cell] = true
		if roll := d.roll(100); roll < closingShare && here.distance[w.cell]%2 == 1 {
			w.habit = closing
		} else if roll >= 100-sweepingShare {
			w.habit = sweeping
		}
	}
	l.future++
	for step := 1; step <= lookoutSteps; step++ {
		living := walkers[:0]
		for _, w := range walkers {
			l.taken[w.cell] = false
			var goal *field
			switch {
			case w.habit == gathering:
				goal = s.nearest(w.cell)
			case w.habit == closing && w.cell != here.cell:
				goal = here
			default:
				w.habit = sweeping
			}
			next := l.stride(w, goal, &d)
			if next == 0 {
				continue
			}
			w.came, w.cell = w.cell, next
			if eaten := s.find(w.cell); eaten >= 0 {
				s.eat(eaten, step, l.sites, &d)
			}
			l.taken[w.cell], l.closed[step*len(l.cells)+w.cell] = true, l.future
			living = append(living, w)
		}
		walkers = living
	}
	for _, w := range walkers {
		l.taken[w.cell] = false
	}
}

// stride picks a free cell next to a walker: one nearer to the goal if possible, or with no goal,
// one that it did not come from. It returns 0 if the walker is shut in.
func (l *lookout) stride(w walker, goal *field, d *dice) (next int) {
	turn := d.roll(len(l.steps))
	for i := range l.steps {
		cell := w.cell + l.steps[(i+turn)%len(l.steps)]
		if l.cells[cell] == maze.Wall || l.taken[cell] {
			continue
		}
		next = cell
		if goal == nil && cell != w.came || goal != nil && goal.distance[cell] < goal.distance[w.cell] {
			break
		}
	}
	return next
}

// escapes reports whether the champion, entering a cell on a step, can keep moving to the end of the future.
func (l *lookout) escapes(cell, step int) bool {
	closed := &l.closed[step*len(l.cells)+cell]
	if l.cells[cell] == maze.Wall || *closed == l.future {
		return false
	}
	if step == lookoutSteps {
		return true
	}
	for _, offset := range l.steps {
		if l.escapes(cell+offset, step+1) {
			return true
		}
	}
	*closed = l.future
	return false
}
