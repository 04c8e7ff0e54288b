package tronai

import (
	"math"

	"botmatch/referee/game/tron"
)

const (
	rimSize = 8 * tron.TrapRadius
	// trapDraws is enough for every cell of a whole rim to be in one of them.
	trapDraws = (rimSize + tron.TrapCells - 1) / tron.TrapCells
)

// rim appends the cells on which a trap sprung against the seat might drop a barrier.
func (b *board) rim(seat int, to []int) []int {
	b.square(b.heads[seat], tron.TrapRadius, func(cell, ring int) {
		if ring == tron.TrapRadius && b.cells[cell] == tron.Space {
			to = append(to, cell)
		}
	})
	return to
}

// gamble scores a position in which a trap's barriers are yet to fall around
// the victim. It averages the chance of winning over a few draws that cover the
// rim evenly, each searched half as deep so that
// all of them together cost no more than another move.
func (s *duel) gamble(victim, depth, ply int) int {
	s.cutShort = true
	depth = max(depth, 0) / 2
	key := s.key()
	slot := &s.table[key&uint64(len(s.table)-1)]
	if slot.key == key && int(slot.depth) >= depth {
		return int(slot.score)
	}
	rim := s.rim(victim, make([]int, 0, rimSize))
	for i := range rim {
		j := scramble(uint64(rim[i])) % uint64(i+1)
		rim[i], rim[j] = rim[j], rim[i]
	}
	var wins, losses float64
	draws := min(len(rim), trapDraws)
	for draw := range draws {
		before := s.snapshot()
		s.undrawn = false
		for i := range tron.TrapCells {
			s.set(rim[(draw*len(rim)/draws+i)%len(rim)], tron.Barrier)
		}
		score := min(max(s.search(depth, ply, -infinity, infinity), -surestScore), surestScore)
		s.undo(before)
		odds := math.Exp(float64(score) / 1000)
		wins, losses = wins+odds/(1+odds), losses+1/(1+odds)
	}
	if s.budget.Exhausted() {
		return 0
	}
	score := int(math.Round(1000 * math.Log(wins/losses)))
	*slot = entry{key: key, score: int32(score), depth: int16(depth)}
	return score
}
