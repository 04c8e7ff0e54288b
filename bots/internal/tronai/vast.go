package tronai

import "botmatch/referee/game/tron"

// vast surveys a board that is too large for a [scout], a cell at a time and only
// up to a horizon. It counts power-ups, but does not work out what raids they allow.
type vast struct {
	*surveyor
	steps   [2][]int32 // by seat and cell, as if the opponent stood still; 0 if out of reach
	charted chart
}

func newVast(s *surveyor) *vast {
	size := len(s.owner)
	return &vast{s, [2][]int32{make([]int32, size), make([]int32, size)}, newChart(size, size, func(cell int) int { return cell })}
}

func (s *vast) load(*board) {}

func (s *vast) survey(b *board, v *survey) {
	v.begin(b)
	for seat, steps := range s.steps {
		clear(steps)
		s.begin(b)
		w := &s.waves[seat]
		for n := int32(1); w.moving() && w.end <= s.horizon; n++ {
			w.advance(s.owner, int32(b.stride))
			for _, cell := range w.cells[w.start:w.end] {
				steps[cell] = n
			}
		}
	}
	v.whole = s.divide(b)
	s.describe(b, b.mover, -1-b.speed, &v.own)
	s.describe(b, 1-b.mover, b.speed, &v.other)
}

// describe takes the seat's lag, as in a [claim].
func (s *vast) describe(b *board, seat, lag int, t *side) {
	m := s.measure(b, seat, true)
	t.cells, t.edges, t.narrow, t.front, t.fill, t.held, t.refund = m.cells, m.edges, m.narrow, m.front, m.fill, m.held, m.refund
	owner, stride, start := s.owner, int32(b.stride), int32(b.heads[seat])
	for _, cell := range s.waves[seat].reached() {
		steps, rival := int(nearest-s.nearness[seat][cell]), int(s.steps[1-seat][cell])
		sum := int(owner[cell-1] + owner[cell+1] + owner[cell-stride] + owner[cell+stride])
		t.deadEnds += oneIf(sum>>(3*seat)&7 < 2)
		if t.front > 0 && sum>>(3*(1-seat))&7 > 0 {
			if t.frontCells == 0 {
				t.toFront = steps
			}
			t.frontCells, t.farFront, t.frontDistances = t.frontCells+1, steps, t.frontDistances+steps
		}
		if cell == start {
			continue
		}
		t.distances += steps
		t.surplus += 2*int((cell^start)&1) - 1
		late := unreached
		if rival > 0 {
			late = rival - steps - lag
			t.exposed++
			t.chased += oneIf(rival <= 2*steps)
		}
		for i := range t.near {
			t.near[i] += oneIf(steps <= 1<<i)
			t.close[i] += oneIf(late <= 2<<i)
		}
		if b.cells[cell] == tron.Space {
			continue
		}
		if kind := kindOf(b.cells[cell]); kind >= 0 {
			p := &t.prizes[kind]
			if p.count == 0 {
				p.steps = steps
			}
			p.count++
			p.close += oneIf(late <= 4)
		}
	}
}
