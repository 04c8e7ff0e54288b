package scottyai

import "botmatch/bots/internal/botkit"

// longestRun bounds the moves that Scotty is given to reach the rim. It sizes arrays, and is far more than a search gets through.
const longestRun = 40

// solver decides whether Scotty can force his way to the rim within a number of moves.
//
// Barriers only ever hurt him, which gives two exact shortcuts. He never needs a
// cell next to one that he has left, since he could have gone there sooner. And
// an escape uses only some cells, its zone, so the Trapper need try no others.
//
// Once the budget has run out, only an escape means anything.
type solver struct {
	budget  *botkit.Budget
	escapes [256]lessons  // by Scotty's cell, Trapper to move: zones that are enough
	fences  [256]lessons  // Scotty to move: open cells that are not enough
	stopped [256][256]int // by Scotty's cell: how well each barrier has done
}

// lessons are the latest results for one cell. They hold on any board.
type lessons struct {
	cells [32]set
	moves [32]uint8
	count int
}

func (l *lessons) add(cells set, moves int) {
	i := l.count % len(l.cells)
	l.cells[i], l.moves[i] = cells, uint8(moves)
	l.count++
}

func (l *lessons) known() []set { return l.cells[:min(l.count, len(l.cells))] }

// fence has the Trapper to move, and Scotty on a cell that is not among the open
// ones. It returns a barrier that holds him, or else the zone of his escape.
func (s *solver) fence(dog cell, open set, moves int) (barrier cell, zone set, held bool) {
	for i, known := range s.escapes[dog].known() {
		if known.minus(open).empty() && int(s.escapes[dog].moves[i]) <= moves {
			return nowhere, known, false
		}
	}
	for i, known := range s.fences[dog].known() {
		if extra := open.minus(known); int(s.fences[dog].moves[i]) >= moves && extra.count() <= 1 {
			return extra.first(), set{}, true
		}
	}
	for urgent := open; !urgent.empty(); {
		barrier = s.likeliest(dog, urgent)
		rest := open.minus(only(barrier))
		_, used, escaped := s.run(dog, rest, moves)
		if s.budget.Exhausted() {
			return nowhere, set{}, true
		}
		if !escaped {
			s.stopped[dog][barrier] += moves * moves
			s.fences[dog].add(rest, moves)
			return barrier, set{}, true
		}
		zone, urgent = zone.or(used), urgent.and(used)
	}
	s.escapes[dog].add(zone, moves)
	return nowhere, zone, false
}

// holds reports whether it is proved that Scotty, who is to move, cannot escape.
func (s *solver) holds(b board, moves int) bool {
	_, _, escaped := s.run(b.dog, b.vacant(), moves)
	return !escaped && !s.budget.Exhausted()
}

func (s *solver) likeliest(dog cell, among set) cell {
	best, most := nowhere, -1
	for c := range among.cells() {
		if n := s.stopped[dog][c]; n > most {
			best, most = c, n
		}
	}
	return best
}

// run has Scotty to move. If he escapes, it returns his first step and the zone.
func (s *solver) run(dog cell, open set, moves int) (step cell, zone set, escaped bool) {
	steps := neighbours(dog).and(open)
	if exits := steps.and(rim()); !exits.empty() {
		return exits.first(), only(exits.first()), true
	}
	if moves < 2 || steps.empty() || !s.budget.Spend(1) {
		return nowhere, set{}, false
	}
	var ways ladder
	ways.build(open.minus(steps), moves-1)
	for rung := range ways.height {
		ready := steps.and(ways.forks[rung])
		steps = steps.minus(ready)
		for step := range ready.cells() {
			if _, zone, held := s.fence(step, ways.usable(step, moves-1), moves-1); !held {
				return step, zone.or(only(step)), true
			}
		}
	}
	return nowhere, set{}, false
}

// ladder bounds the moves to the rim from below. The Trapper can always block one
// neighbour, so a cell is k+1 moves away only if two of its neighbours are within k.
type ladder struct {
	within [longestRun]set // open cells, by the moves that they are within
	forks  [longestRun]set // any cells with two neighbours in within
	height int             // higher rungs are like the last, or were not asked for
}

func (l *ladder) build(open set, rungs int) {
	within := open.and(rim())
	l.height = 0
	for l.height < rungs {
		forks := within.doublyTouched()
		l.within[l.height], l.forks[l.height] = within, forks
		l.height++
		if forks.and(open).minus(within).empty() {
			return
		}
		within = within.or(forks.and(open))
	}
}

// usable is the cells that an escape from a cell within so many moves can pass through.
func (l *ladder) usable(from cell, moves int) (usable set) {
	for front := only(from); moves > 0 && !front.empty(); moves-- {
		front = front.minus(rim()).grown().and(l.within[min(moves, l.height)-1]).minus(usable)
		usable = usable.or(front)
	}
	return usable
}
