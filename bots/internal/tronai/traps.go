package tronai

import (
	"math"

	"botmatch/referee/game/tron"
)

const (
	rimSize = 8 * tron.TrapRadius
	// trapDraws is enough for every cell of a whole rim to be in one of them.
	trapDraws = (rimSize + tron.TrapCells - 1) / tron.TrapCells
	// surestScore bounds the scores that are averaged, so that their odds stay finite.
	surestScore = 100_000
	// armorShield divides the exposure of a seat that can break through a barrier.
	armorShield = 4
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
// rim evenly, each searched half as deep.
func (s *duel) gamble(victim, depth, ply int) int {
	s.cutShort = true
	depth = max(depth, 0) / 2
	key := s.key()
	slot := &s.table[key%tableSize]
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

// exposure estimates how much of its fill a seat would lose to a trap sprung
// now, through a barrier on a cut cell or on each of its few ways out of the
// rim. The seat's territory must have just been measured.
func (s *surveyor) exposure(b *board, seat, fill int) int {
	centre, mark := b.heads[seat], ownerMarks[seat]
	rim := b.rim(seat, make([]int, 0, rimSize))
	behind := 0
	for _, cell := range rim {
		if s.owner[cell] == mark {
			behind += int(s.spots[cell].behind)
		}
	}
	lost := min(behind*tron.TrapCells/max(len(rim), tron.TrapCells), fill)
	if gates := s.gates(b, centre, mark); 0 < gates && gates <= tron.TrapCells {
		shutIn := fill
		for i := range gates {
			shutIn = shutIn * (tron.TrapCells - i) / (max(len(rim), tron.TrapCells) - i)
		}
		lost = max(lost, shutIn)
	}
	if b.armor[seat] {
		return lost / armorShield
	}
	return lost
}

// gates counts the cells by which a territory enters the rim around its head,
// or those by which it leaves, whichever are fewer.
func (s *surveyor) gates(b *board, centre int, mark byte) int {
	var in, out int
	for d, outward := range b.steps {
		along := b.steps[(d+1)%len(b.steps)]
		for offset := -tron.TrapRadius; offset <= tron.TrapRadius; offset++ {
			cell := centre + tron.TrapRadius*outward + offset*along
			// A cell that is off the board, or wraps round it, is unowned or far away.
			if cell < 0 || cell >= len(s.owner) || s.owner[cell] != mark || s.spots[cell].distance > 2*tron.TrapRadius+1 {
				continue
			}
			distance := s.spots[cell].distance
			if inner := cell - outward; max(offset, -offset) < tron.TrapRadius && s.owner[inner] == mark && s.spots[inner].distance < distance {
				in++
			}
			if outer := cell + outward; s.owner[outer] == mark && s.spots[outer].distance > distance {
				out++
			}
		}
	}
	return min(in, out)
}
