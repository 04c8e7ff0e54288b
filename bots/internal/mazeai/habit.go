package mazeai

import (
	"math/bits"

	"botmatch/referee/game"
)

// sight is the most cells that one search round a bot takes in, which keeps the cost of an imagined step the same on any board.
const sight = 48

// habit is a way in which another bot may choose its steps.
type habit int

const (
	skirting  habit = iota // to the nearest item that it can reach round the other bots, or else at random
	heading                // toward the nearest item, whoever is in the way
	wandering              // at random
	hunting                // toward the champion
	habits
)

// ways is a set of directions, with a bit for each.
type ways uint8

func (w ways) has(d game.Direction) bool { return w>>d&1 != 0 }

func (w ways) count() int { return bits.OnesCount8(uint8(w)) }

// first is the lowest direction of a set that is not empty.
func (w ways) first() game.Direction { return game.Direction(bits.TrailingZeros8(uint8(w))) }

// pick draws one direction of a set that is not empty.
func (w ways) pick(d *dice) game.Direction {
	if w&(w-1) != 0 {
		for range d.roll(w.count()) {
			w &= w - 1
		}
	}
	return w.first()
}

// choices are those of a bot's exits that a habit may take.
func (s *scene) choices(h habit, cell int, exits ways) ways {
	if h == wandering || exits&(exits-1) == 0 {
		return exits
	}
	goal := s.prey
	if h != hunting {
		goal = s.items.nearest(cell)
	}
	if goal == nil {
		return exits
	}
	chosen := s.toward(goal, cell) & exits
	if h == skirting && !s.isClear(goal, cell) {
		if round, ok := s.skirt(cell); ok {
			chosen = round
		}
	}
	if chosen == 0 {
		return exits
	}
	return chosen
}

// toward gives the steps that lead nearer to a goal, with no bots in the way.
func (s *scene) toward(goal *field, cell int) (nearer ways) {
	for d, step := range s.steps {
		nearer |= ways(oneIf(goal.distance[cell+step] < goal.distance[cell])) << d
	}
	return nearer
}

// isClear tries one shortest way to a goal, which mostly saves a search.
func (s *scene) isClear(goal *field, cell int) bool {
	for range min(goal.distance[cell], sight) {
		onward := s.toward(goal, cell) & s.exits(cell)
		if onward == 0 {
			return false
		}
		cell += s.steps[onward.first()]
	}
	return true
}

// skirt gives the first steps toward the nearest items, round the other bots: none if they cut it off from all.
// It fails if that is not settled within sight.
func (s *scene) skirt(start int) (chosen ways, ok bool) {
	var queue [sight + game.Directions]int
	queue[0], s.reach[start] = start, 0
	i, size := 0, 1
	for found := uint8(sight); i < size && size <= sight && s.reach[queue[i]] <= found; i++ {
		here := queue[i]
		if s.items.find(here) >= 0 {
			chosen, found = chosen|s.first[here], s.reach[here]
		}
		for open := s.exits(here); open != 0 && chosen == 0; open &= open - 1 {
			next := here + s.steps[open.first()]
			if s.first[next] == 0 {
				queue[size], s.reach[next] = next, s.reach[here]+1
				size++
			}
			if i == 0 {
				s.first[next] = 1 << open.first()
			} else if s.reach[next] > s.reach[here] {
				s.first[next] |= s.first[here]
			}
		}
	}
	for _, cell := range queue[:size] {
		s.first[cell] = 0
	}
	return chosen, chosen != 0 || i == size
}
