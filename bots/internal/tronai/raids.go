package tronai

import (
	"math/bits"

	"botmatch/referee/game/tron"
)

// kindsAbove is one more than the kind of power-up that a cell holds, or 0.
var kindsAbove = [256]int8{tron.Armor: armors + 1, tron.Speed: speeds + 1, tron.Trap: traps + 1, tron.Bomb: bombs + 1}

// kindOf returns the kind of power-up that a cell holds, or -1.
func kindOf(content byte) int { return int(kindsAbove[content]) - 1 }

// measurePowerUps notes the power-ups in a seat's land, and what it could do with them.
func (s *scout) measurePowerUps(b *board, c *claim, t *side) {
	owned := s.scratch[0]
	for kind, all := range &s.powerUps {
		var some uint64
		for i := range owned {
			owned[i] = all[i] & s.untouched[i] & c.land[i]
			some |= owned[i]
		}
		p := &t.prizes[kind]
		if some != 0 {
			p.count, p.steps = owned.common(owned), c.stepsTo(owned)
			p.close = p.count - owned.common(c.safe)
		}
		switch {
		case kind == armors && t.armor > 0:
			s.measureBreach(c, t, c.within(0), 0)
		case p.count == 0:
		case kind == armors:
			s.measureBreach(c, t, owned, p.steps)
		case kind == speeds && t.front > 0:
			t.dash = s.raid(c, owned, p.steps, s.open, c.lag-tron.SpeedMoves).common(c.rival.land)
		case kind == bombs:
			s.measureBombs(b, c, t, owned)
		}
	}
}

// raid returns the cells that a seat reaches before its rival if it first goes to one
// of some sources, the nearest of which is some steps away, and from there over the ground.
func (s *scout) raid(c *claim, sources plane, steps int, ground plane, lag int) plane {
	n, lane := len(ground), s.lane&63
	reached, sources := s.scratch[1][:n], sources[:n]
	clear(reached)
	for gained := uint64(1); gained != 0 || steps <= c.reach; steps++ {
		gained = 0
		own, rival := c.within(steps)[:n], c.rival.within(steps + lag)[:n]
		above, wrapped := reached[n-1]<<lane, reached[0]>>lane
		for i, word := range reached {
			below := wrapped
			if i+1 < n {
				below = reached[i+1]
			}
			fresh := ((word<<1|word>>1|above|below)&ground[i]&^rival[i] | own[i]&sources[i]) &^ word
			reached[i], gained, above = word|fresh, gained|fresh, word
		}
	}
	return reached
}

// measureBreach is a raid that may cross one barrier.
func (s *scout) measureBreach(c *claim, t *side, sources plane, steps int) {
	n, lane := len(s.open), s.lane&63
	open, sources := s.open, sources[:n]
	armored, spent, passable := s.scratch[1][:n], s.scratch[2][:n], s.floor[:n]
	clear(armored)
	clear(spent)
	for gained := uint64(1); gained != 0 || steps <= c.reach; steps++ {
		gained = 0
		own, rival := c.within(steps)[:n], c.rival.within(steps + c.lag)[:n]
		armoredAbove, spentAbove := armored[n-1]<<lane, spent[n-1]<<lane
		armoredWrapped, spentWrapped := armored[0]>>lane, spent[0]>>lane
		for i, a := range armored {
			z, armoredBelow, spentBelow := spent[i], armoredWrapped, spentWrapped
			if i+1 < n {
				armoredBelow, spentBelow = armored[i+1], spent[i+1]
			}
			next := (a<<1 | a>>1 | armoredAbove | armoredBelow) &^ rival[i]
			armored[i] = a | next&open[i] | own[i]&sources[i]
			spent[i] = z | next&passable[i] | (z<<1|z>>1|spentAbove|spentBelow)&open[i]&^rival[i]
			gained |= (armored[i] ^ a) | (spent[i] ^ z)
			armoredAbove, spentAbove = a, z
		}
	}
	t.breach = spent.common(c.rival.land)
	t.pockets = s.unowned(spent)
}

// unowned counts the open cells of a plane that are in nobody's land.
func (s *scout) unowned(p plane) (cells int) {
	for i, word := range p {
		cells += bits.OnesCount64(word & s.open[i] &^ (s.claims[0].land[i] | s.claims[1].land[i]))
	}
	return cells
}

// measureBombs also credits each bomb with its refund.
func (s *scout) measureBombs(b *board, c *claim, t *side, owned plane) {
	ground, cleared := s.scratch[3], s.scratch[4]
	clear(cleared)
	for at := range owned.shared(owned) {
		if s.blasts[at] == nil {
			s.blasts[at] = s.newPlane()
			for _, cell := range blastOf(b, int(s.cells[at])) {
				s.blasts[at].add(s.places[cell])
			}
		}
		refund := 0
		for i, word := range s.blasts[at] {
			refund += bits.OnesCount64(word & (c.land[i] | ^s.open[i]))
			cleared[i] |= word
		}
		t.refund += refund
		s.credits = append(s.credits, credit{s.cells[at], int16(refund)})
	}
	for i, word := range cleared {
		ground[i] = s.open[i] | word
		t.rubble += bits.OnesCount64(word &^ s.open[i])
		t.leak += bits.OnesCount64(s.around(cleared, i) & c.rival.land[i])
	}
	if t.rubble > 0 {
		reached := s.raid(c, owned, t.prizes[bombs].steps, ground, c.lag)
		t.blast, t.pockets = reached.common(c.rival.land), max(t.pockets, s.unowned(reached))
	}
}
