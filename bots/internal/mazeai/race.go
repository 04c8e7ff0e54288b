package mazeai

import (
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// The weights of a race, in steps. The first two are shares of the centre's mean distance.
const (
	gemBonus    = 0.4
	denialBonus = 0.3 // for an item that a rival is heading for
	centrePull  = 0.6 // of an item's own mean distance, since the next race starts from there
)

// goal is the best item that the bot would reach first, or failing that the
// centre, where the next one is likely to be near. Each rival is taken to go to
// its nearest item and on from there. The bot moves first, so it wins a tie.
func (t *terrain) goal(me int, rivals []int, s *items) *field {
	var taken [len(s.list)]int // the step by which a rival would have each item; 0 if none would
	var wanted [len(s.list)]bool
	for _, rival := range rivals {
		if first := s.nearest(rival); first != nil {
			for i, it := range s.all() {
				wanted[i] = wanted[i] || it.field == first
				if arrival := int(first.distance[rival]) + first.to(it.field); taken[i] == 0 || arrival < taken[i] {
					taken[i] = arrival
				}
			}
		}
	}
	best, least, sparseness := t.centre, float32(forever), s.sparseness()
	for i, it := range s.all() {
		walk := int(it.distance[me])
		if walk > it.expires || taken[i] != 0 && walk > taken[i] {
			continue
		}
		cost := float32(walk) + float32(centrePull*sparseness*it.mean)
		if it.isGem() {
			cost -= float32(gemBonus * sparseness * t.centre.mean)
		}
		if wanted[i] {
			cost -= float32(denialBonus * sparseness * t.centre.mean)
		}
		if cost < least {
			best, least = it.field, cost
		}
	}
	return best
}

// nearest returns nil if no item can be reached from the cell.
func (s *items) nearest(cell int) (best *field) {
	least := uint16(unreachable)
	for _, it := range s.all() {
		if it.distance[cell] < least {
			best, least = it.field, it.distance[cell]
		}
	}
	return best
}

// exposed reports whether the other bots could all at once step into every way
// out of a cell. Those that stand in the way now must move, so they do not count.
func (g *grid) exposed(cell int) bool { return g.canBlock(cell, 0, [game.Directions]int{}) }

// canBlock looks for a different bot for each exit, from the given one on.
func (g *grid) canBlock(cell int, exit game.Direction, blockers [game.Directions]int) bool {
	if exit == game.Directions {
		return true
	}
	door := cell + g.steps[exit]
	if g.cells[door] == maze.Wall {
		return g.canBlock(cell, exit+1, blockers)
	}
	for _, step := range g.steps {
		if bot := door + step; isBot(g.cells[bot]) && bot != blockers[0] && bot != blockers[1] && bot != blockers[2] {
			blockers[exit] = bot
			if g.canBlock(cell, exit+1, blockers) {
				return true
			}
		}
	}
	return false
}
