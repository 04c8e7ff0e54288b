package mazeai

import (
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

const maxRivals = 25

// What a cell of a scene holds, besides an item. Rival i is firstRival+i.
const (
	vacancy    = maze.Floor
	rock       = maze.Wall
	self       = '@'
	firstRival = 'A'
)

// actor is a rival in a scene.
type actor struct {
	cell  int // 0 once it is dead
	habit habit
}

// crowd is what moves in a scene. It is copied by assignment.
type crowd struct {
	me     int
	rivals [maxRivals]actor // in the order in which they move after the champion
	count  int              // of the rivals, living or dead
	living int
	items  items
	loops  int // that have been played
}

// scene is a match among rivals, remembered or imagined.
type scene struct {
	*terrain
	crowd
	prey    *field  // where hunters make for
	slip    float32 // the chance that a rival forgets its habit for a step
	content []uint8 // by cell

	// By cell, for skirt and for explore. Between searches, first and place are all zeros.
	first                []ways
	reach                []uint8
	place, depth, threat []uint8
}

func newScene(t *terrain, slip float32) *scene {
	size := len(t.cells)
	s := &scene{
		terrain: t, slip: slip, content: make([]uint8, size),
		first: make([]ways, size), reach: make([]uint8, size),
		place: make([]uint8, size), depth: make([]uint8, size), threat: make([]uint8, size),
	}
	for cell, content := range t.cells {
		s.content[cell] = vacancy
		if content == maze.Wall {
			s.content[cell] = rock
		}
	}
	return s
}

func (c *crowd) join(a actor) {
	c.rivals[c.count] = a
	c.count, c.living = c.count+1, c.living+1
}

// stage replaces the crowd.
func (s *scene) stage(c *crowd) {
	s.content[s.me] = vacancy
	for _, a := range s.rivals[:s.count] {
		s.content[a.cell] = vacancy
	}
	s.crowd = *c
	s.content[s.me] = self
	for i, a := range s.rivals[:s.count] {
		s.content[a.cell] = firstRival + uint8(i)
	}
	s.content[0] = rock // where the dead are
}

// exits are the steps from a cell that do not kill.
func (s *scene) exits(cell int) (open ways) {
	for d, step := range s.steps {
		open |= ways(oneIf(s.content[cell+step] == vacancy)) << d
	}
	return open
}

// shift moves the bot that stands on a cell.
func (s *scene) shift(cell *int, to int) {
	s.content[*cell], s.content[to] = vacancy, s.content[*cell]
	*cell = to
}

// walk takes a bot's step, and feeds it.
func (s *scene) walk(cell *int, direction game.Direction, d *dice) {
	s.shift(cell, *cell+s.steps[direction])
	if eaten := s.items.find(*cell); eaten >= 0 {
		s.items.eat(eaten, s.loops+1, s.sites, d)
	}
}

// play is one loop: the champion's step, and then every rival's.
func (s *scene) play(direction game.Direction, d *dice) {
	s.walk(&s.me, direction, d)
	for i := range s.count {
		a := &s.rivals[i]
		if a.cell == 0 {
			continue
		}
		own := dice(d.next()) // so that it rolls the same whatever the others do
		exits := s.exits(a.cell)
		if exits == 0 {
			s.content[a.cell], a.cell = vacancy, 0
			s.living--
			continue
		}
		if own.fraction() >= s.slip {
			exits = s.choices(a.habit, a.cell, exits)
		}
		s.walk(&a.cell, exits.pick(&own), &own)
	}
	s.loops++
	for i := s.items.count - 1; i >= 0; i-- {
		if s.items.list[i].expires <= s.loops {
			s.items.remove(i)
		}
	}
}
