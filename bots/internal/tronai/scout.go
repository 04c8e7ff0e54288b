package tronai

import (
	"math/bits"

	"botmatch/referee/game/tron"
)

// scout surveys a board whose rows fit a plane, many cells at a time.
type scout struct {
	grid
	chambers
	blasts []plane // by place, once they are needed

	// The position as it was loaded.
	floor, odd plane // the cells that are not walls, and those of one colour
	loaded     plane // the cells that are safe to enter
	powerUps   [kinds]plane

	// The position being surveyed.
	open, untouched plane // untouched cells have not changed since it was loaded
	claims          [2]claim
	scratch         [5]plane
	list            []int32
	credits         []credit
	known           []paths // by key
	charted         chart
}

// claim is a seat's part of a board.
type claim struct {
	ripples
	rival *claim
	seat  int
	lag   int // it owns a cell n steps away if the rival is not there in n+lag
	reach int // steps to the furthest cell that it owns

	land, front plane
	safe        plane // the land that it would keep if the rival had a start of 4 steps
}

func fitsPlanes(b *board) bool { return max(b.width, b.height)-2 <= longestLane }

func newScout(b *board) *scout {
	s := &scout{grid: newGrid(b), chambers: newChambers(len(b.cells))}
	s.blasts, s.known = make([]plane, len(s.cells)), make([]paths, knownPaths)
	s.floor, s.odd, s.loaded, s.open, s.untouched = s.newPlane(), s.newPlane(), s.newPlane(), s.newPlane(), s.newPlane()
	for i := range s.scratch {
		s.scratch[i] = s.newPlane()
	}
	s.charted = newChart(len(b.cells), len(s.cells), s.slotOf)
	for kind := range s.powerUps {
		s.powerUps[kind] = s.newPlane()
	}
	for i := range s.claims {
		s.claims[i] = claim{rival: &s.claims[1-i], land: s.newPlane(), front: s.newPlane(), safe: s.newPlane()}
		s.claims[i].planes = make([]uint64, len(b.cells)*s.words)
	}
	return s
}

// load must follow each load of the board.
func (s *scout) load(b *board) {
	clear(s.floor)
	clear(s.loaded)
	for _, p := range s.powerUps {
		clear(p)
	}
	s.charted.powerUps = s.charted.powerUps[:0]
	for at, cell := range s.cells {
		if cell == 0 || b.cells[cell] == tron.Wall {
			continue
		}
		s.floor.add(place(at))
		if cell&1 == 1 {
			s.odd.add(place(at))
		}
		if b.solid[cell] == 0 {
			s.loaded.add(place(at))
		}
		if kind := kindOf(b.cells[cell]); kind >= 0 {
			s.powerUps[kind].add(place(at))
			s.charted.powerUps = append(s.charted.powerUps, cell)
		}
	}
	ground := s.loaded
	if s.powerUps[bombs].common(s.loaded) > 0 {
		ground = s.floor
	}
	s.charted.cells = s.charted.cells[:0]
	for at := range ground.shared(ground) {
		s.charted.cells = append(s.charted.cells, s.cells[at])
	}
}

// stocked reports whether the position had a power-up when it was loaded.
func (s *scout) stocked() bool { return len(s.charted.powerUps) > 0 }

func (s *scout) survey(b *board, v *survey) {
	v.begin(b)
	copy(s.open, s.loaded)
	copy(s.untouched, s.loaded)
	for _, c := range b.changes {
		at := s.places[c.cell]
		s.untouched.remove(at)
		if b.solid[c.cell] == 0 {
			s.open.add(at)
		} else {
			s.open.remove(at)
		}
	}
	own, other := &s.claims[0], &s.claims[1]
	own.seat, own.lag, other.seat, other.lag = b.mover, -1-b.speed, 1-b.mover, b.speed
	s.spread(&own.ripples, s.places[b.heads[own.seat]], s.open)
	s.spread(&other.ripples, s.places[b.heads[other.seat]], s.open)
	own.divide(&v.own)
	other.divide(&v.other)
	s.measure(b, own, &v.own)
	s.measure(b, other, &v.other)
}

// divide finds the seat's land, and how far its cells are.
func (c *claim) divide(t *side) {
	land := c.land
	copy(land, c.within(0))
	cells, distances := 0, 0
	for c.reach = 0; c.reach < c.last; c.reach++ {
		steps, gained := c.reach+1, 0
		own, rival := c.within(steps)[:len(land)], c.rival.within(steps + c.lag)[:len(land)]
		for i, word := range land {
			fresh := own[i] &^ (rival[i] | word)
			land[i], gained = word|fresh, gained+bits.OnesCount64(fresh)
		}
		if gained == 0 {
			break
		}
		cells, distances = cells+gained, distances+steps*gained
	}
	t.cells, t.distances = cells, distances
	for i := range t.near {
		t.near[i] = land.common(c.within(1<<i)) - 1
	}
}

func (s *scout) measure(b *board, c *claim, t *side) {
	s.measureShape(b, c, t)
	if t.front > 0 {
		c.measureFront(t)
		c.measureContest(t)
	} else {
		copy(c.safe, c.land)
	}
	s.credits = s.credits[:0]
	if s.stocked() || t.armor > 0 {
		s.measurePowerUps(b, c, t)
	}
	s.measurePaths(b, c, t)
}

// measureShape counts each cell's neighbours, and finds the front.
func (s *scout) measureShape(b *board, c *claim, t *side) {
	land, rival := c.land, c.rival.land
	for i, word := range land {
		left, right, up, down := word<<1, word>>1, s.above(land, i), s.below(land, i)
		two := (left|right)&(up|down) | left&right | up&down
		three := left&right&(up|down) | up&down&(left|right)
		t.edges += 2 * (bits.OnesCount64(word&left) + bits.OnesCount64(word&up))
		t.narrow += bits.OnesCount64(word &^ three)
		t.deadEnds += bits.OnesCount64(word &^ two)

		left, right, up, down = word&(rival[i]<<1), word&(rival[i]>>1), word&s.above(rival, i), word&s.below(rival, i)
		t.front += bits.OnesCount64(left) + bits.OnesCount64(right) + bits.OnesCount64(up) + bits.OnesCount64(down)
		c.front[i] = left | right | up | down
	}
	t.front -= oneIf(b.touching()) // heads that touch contest nothing
	like := land.common(s.odd)
	if b.heads[c.seat]&1 == 0 {
		like = t.cells + 1 - like
	}
	t.surplus = t.cells - 2*(like-1)
}

func (c *claim) measureFront(t *side) {
	t.frontCells, t.toFront = c.front.common(c.front), c.stepsTo(c.front)
	t.frontDistances = t.toFront * t.frontCells
	for t.farFront = t.toFront; ; t.farFront++ {
		further := t.frontCells - c.front.common(c.within(t.farFront))
		if further == 0 {
			return
		}
		t.frontDistances += further
	}
}

// measureContest counts the land that a quicker rival would take.
func (c *claim) measureContest(t *side) {
	own, rival, n := c.planes, c.rival.planes, c.words
	for i, land := range c.land {
		land &^= own[i] // the head
		last := c.rival.last*n + i
		var safe2, safe4, safe8, safeChased uint64
		for at, end, lag := i+n, c.reach*n+i, c.lag*n; at <= end; at += n {
			reached, then := own[at], at+lag
			safe2 |= reached &^ rival[min(max(then+2*n, i), last)]
			safe4 |= reached &^ rival[min(then+4*n, last)]
			safe8 |= reached &^ rival[min(then+8*n, last)]
			safeChased |= reached &^ rival[min(2*at-i, last)]
		}
		c.safe[i] = safe4
		t.close[0] += bits.OnesCount64(land &^ safe2)
		t.close[1] += bits.OnesCount64(land &^ safe4)
		t.close[2] += bits.OnesCount64(land &^ safe8)
		t.chased += bits.OnesCount64(land &^ safeChased)
		t.exposed += bits.OnesCount64(land & rival[last])
	}
}
