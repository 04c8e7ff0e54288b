package tronai

import "botmatch/referee/game/tron"

// territory measures the cells that one seat reaches first.
type territory struct {
	cells  int
	edges  int // between those cells, each counted from both ends
	narrow int // cells with at most two neighbours in it
	front  int // edges that lead to the opponent's
	fill   int // the longest path, estimated by chambers
	held   int // the same, for a player that must hurry to the front

	powerUps, bombs int // that lie in it
	refund          int // cells that those bombs would give back
}

// nearest is the nearness of a seat's own head. Each step away takes one off,
// so that zeroed memory is out of reach.
const nearest = 1 << 20

// surveyor divides boards into territories. It holds the scratch space for the boards of one match.
type surveyor struct {
	horizon  int // a survey stops once it has reached this many cells
	owner    []byte
	nearness [2][]int32
	waves    [2]wave
	blasts   map[int][]int32 // by bomb
	chambers
}

func newSurveyor(size, horizon int) *surveyor {
	s := &surveyor{horizon: horizon, owner: make([]byte, size), blasts: map[int][]int32{}, chambers: newChambers(size)}
	for seat := range s.waves {
		s.nearness[seat] = make([]int32, size)
		s.waves[seat].cells = make([]int32, size)
	}
	return s
}

func (s *surveyor) begin(b *board) {
	copy(s.owner, b.solid)
	for seat, mark := range ownerMarks {
		s.waves[seat].reset(mark)
		s.waves[seat].add(b.heads[seat], s.owner)
		s.nearness[seat][b.heads[seat]] = nearest
	}
}

// step advances a seat's wave, noting the nearness of the cells that it gains.
func (s *surveyor) step(b *board, seat int) {
	w, nearness := &s.waves[seat], s.nearness[seat]
	if !w.moving() {
		return
	}
	near := nearness[w.cells[w.start]] - 1
	w.advance(s.owner, int32(b.stride))
	for _, cell := range w.cells[w.start:w.end] {
		nearness[cell] = near
	}
}

// divide gives each cell to the seat that can stand on it first. It reports
// whether it came to the end of both territories within the horizon.
func (s *surveyor) divide(b *board) (whole bool) {
	clear(s.nearness[0])
	clear(s.nearness[1])
	s.begin(b)
	for range b.speed {
		s.step(b, b.mover)
	}
	for s.waves[0].moving() || s.waves[1].moving() {
		if s.waves[0].end+s.waves[1].end > s.horizon {
			return false
		}
		s.step(b, b.mover)
		s.step(b, 1-b.mover)
	}
	return true
}

// measureAlone measures all that the mover can reach, as if the opponent stood still.
func (s *surveyor) measureAlone(b *board) territory {
	s.begin(b)
	for w := &s.waves[b.mover]; w.moving() && w.end <= s.horizon; {
		s.step(b, b.mover)
	}
	return s.measure(b, b.mover, true)
}

// measure describes a seat's territory, as last divided. With refunds, a path is credited with what its bombs give back.
func (s *surveyor) measure(b *board, seat int, refunds bool) territory {
	cells := s.waves[seat].reached()
	t := territory{cells: len(cells) - 1}
	owner, nearness, stride := s.owner, s.nearness[seat], int32(b.stride)
	ownShift, otherShift := 3*seat&7, 3*(1-seat)&7
	for _, cell := range cells {
		sum := int(owner[cell-1] + owner[cell+1] + owner[cell-stride] + owner[cell+stride])
		own, other := sum>>ownShift&7, sum>>otherShift&7
		t.edges += own
		t.narrow += 3 - min(max(own, 2), 3)
		t.front += other
		s.spots[cell] = spot{order: unvisited, distance: nearest - nearness[cell], front: int16(other)}
		if b.cells[cell] != tron.Space {
			s.spots[cell].bonus = int16(s.countPowerUp(b, int(cell), refunds, &t))
		}
	}
	if b.touching() {
		t.front-- // heads that touch contest nothing
	}
	t.fill, t.held = s.longestPaths(cells, stride)
	return t
}
