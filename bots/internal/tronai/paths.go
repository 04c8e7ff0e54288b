package tronai

import "botmatch/referee/game/tron"

// knownPaths is how many lands' paths a scout remembers. One player's move often leaves the other's land as it was.
const knownPaths = 1 << 11

// credit is the turns that a path gains by visiting a cell.
type credit struct {
	cell  int32
	turns int16
}

// paths is what the search for chambers found in a land.
type paths struct {
	key        uint64
	fill, held int32
	behind     int32 // summed over the rim where a trap would fall
}

// measurePaths needs the seat's front and credits to have just been found.
func (s *scout) measurePaths(b *board, c *claim, t *side) {
	var rim []int
	if s.stocked() && s.powerUps[traps].common(s.untouched) > 0 {
		rim = b.rim(c.seat, make([]int, 0, rimSize))
	}
	key := scramble(uint64(b.heads[c.seat]<<8 | len(rim)))
	for i, word := range c.land {
		key = scramble(key^word) + c.front[i]
	}
	for _, credit := range s.credits {
		key = scramble(key) + uint64(credit.cell)<<16 + uint64(credit.turns)
	}
	for _, cell := range rim {
		if c.land.has(s.places[cell]) {
			key = scramble(key) + uint64(cell)
			rim[t.gates] = cell
			t.gates++
		}
	}
	key = scramble(key)
	known := &s.known[key%knownPaths]
	if known.key != key {
		*known = s.findPaths(b, c, rim[:t.gates])
		known.key = key
	}
	t.fill, t.held = int(known.fill), int(known.held)
	t.exposure = min(int(known.behind)*tron.TrapCells/max(len(rim), tron.TrapCells), t.fill)
}

func (s *scout) findPaths(b *board, c *claim, gates []int) paths {
	spots, start := s.spots, int32(b.heads[c.seat])
	list := append(s.list[:0], start)
	spots[start] = spot{}
	for at := range c.land.shared(s.open) {
		cell := s.cells[at]
		list, spots[cell] = append(list, cell), spot{order: unvisited}
	}
	s.list = list
	for at := range c.front.shared(s.open) {
		spots[s.cells[at]].front = 1
	}
	for _, credit := range s.credits {
		spots[credit.cell].bonus = credit.turns
	}
	fill, held := s.longestPaths(list, int32(b.stride))
	found := paths{fill: int32(fill), held: int32(held)}
	for _, cell := range gates {
		found.behind += spots[cell].behind
	}
	return found
}
