package tronai

import (
	"slices"

	"botmatch/referee/game/tron"
)

// An owner is 0 for a cell that nobody has reached, or one of these. The sum
// of four neighbours' owners holds each seat's count in three bits of its own.
const (
	ownedBy0 = 1
	ownedBy1 = 8
	blocked  = 64
)

var ownerMarks = [2]byte{ownedBy0, ownedBy1}

const (
	maxBombs   = 4 // counted in one territory, which bounds the cost of a survey
	speedWorth = -2
)

// territory measures the cells that one seat reaches first.
type territory struct {
	cells  int
	edges  int // between those cells, each counted from both ends
	narrow int // cells with at most two neighbours in it
	front  int // edges that lead to the opponent's
	fill   int // the longest path, estimated by chambers
	held   int // the same, for a player that must hurry to the front
	refund int // cells that its bombs would give back

	armors, speeds, traps, bombs int

	far, frontFar int
}

// wave is a breadth-first search that advances one step at a time.
type wave struct {
	cells      []int32 // in the order reached, up to end
	start, end int     // of the newest layer
	mark       byte
}

func (w *wave) reset(mark byte) { w.start, w.end, w.mark = 0, 0, mark }

func (w *wave) add(cell int, owner []byte) {
	w.cells[w.end], owner[cell] = int32(cell), w.mark
	w.end++
}

func (w *wave) reached() []int32 { return w.cells[:w.end] }

func (w *wave) moving() bool { return w.start < w.end }

// advance claims the unowned neighbours of the newest layer.
func (w *wave) advance(owner []byte, stride int32) {
	cells, end, mark := w.cells, w.end, w.mark
	claim := func(cell int32) {
		if owner[cell] == 0 {
			owner[cell], cells[end] = mark, cell
			end++
		}
	}
	for _, cell := range cells[w.start:end] {
		claim(cell - 1)
		claim(cell + 1)
		claim(cell - stride)
		claim(cell + stride)
	}
	w.start, w.end = w.end, end
}

// surveyor divides boards into territories. It holds the scratch space for boards of one size.
type surveyor struct {
	horizon  int // a survey stops once it has reached this many cells
	owner    []byte
	waves    [2]wave
	breaches [2]wave // the part of each wave that has spent its armor
	blasts   map[int][]int32
	chambers
}

func newSurveyor(size, horizon int) *surveyor {
	s := &surveyor{horizon: horizon, owner: make([]byte, size), blasts: map[int][]int32{}, chambers: newChambers(size)}
	for seat := range s.waves {
		s.waves[seat].cells, s.breaches[seat].cells = make([]int32, size), make([]int32, size)
	}
	return s
}

func (s *surveyor) begin(b *board) {
	copy(s.owner, b.solid)
	for seat, mark := range ownerMarks {
		s.waves[seat].reset(mark)
		s.waves[seat].add(b.heads[seat], s.owner)
	}
}

// step advances a seat's wave, noting the distance of the cells that it gains.
func (s *surveyor) step(b *board, seat int) {
	w := &s.waves[seat]
	if !w.moving() {
		return
	}
	distance := s.spots[w.cells[w.start]].distance + 1
	if w.start == 0 {
		s.spots[w.cells[0]].distance, distance = 0, 1
	}
	w.advance(s.owner, int32(b.stride))
	for _, cell := range w.cells[w.start:w.end] {
		s.spots[cell].distance = distance
	}
}

// divide gives each cell to the seat that can stand on it first. It reports
// whether it came to the end of both territories within the horizon.
func (s *surveyor) divide(b *board) (whole bool) {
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
	return s.measure(b, b.mover)
}

// measure describes a seat's territory, as last divided.
func (s *surveyor) measure(b *board, seat int) territory {
	cells := s.waves[seat].reached()
	t := territory{cells: len(cells) - 1}
	owner, stride := s.owner, int32(b.stride)
	ownShift, otherShift := 3*seat&7, 3*(1-seat)&7
	edges, narrow, front := 0, 0, 0
	for _, cell := range cells {
		sum := int(owner[cell-1] + owner[cell+1] + owner[cell-stride] + owner[cell+stride])
		own, other := sum>>ownShift&7, sum>>otherShift&7
		edges += own
		narrow += (own - 3) >> 8 & 1
		front += other
		spot := &s.spots[cell]
		spot.order, spot.bonus, spot.front = unvisited, 0, int16(other)
		t.far += int(spot.distance)
		t.frontFar += other * int(spot.distance)
		if b.cells[cell] != tron.Space {
			spot.bonus = int16(s.countPowerUp(b, int(cell), &t))
		}
	}
	if slices.Contains(b.steps[:], b.heads[0]-b.heads[1]) {
		front-- // heads that touch contest nothing
	}
	t.edges, t.narrow, t.front = edges, narrow, front
	t.fill, t.held = s.longestPaths(cells, stride)
	return t
}

// countPowerUp returns the turns that a path gains by visiting the cell.
func (s *surveyor) countPowerUp(b *board, cell int, t *territory) int {
	switch b.cells[cell] {
	case tron.Armor:
		t.armors++
	case tron.Trap:
		t.traps++
	case tron.Speed:
		t.speeds++
		return speedWorth
	case tron.Bomb:
		if t.bombs++; t.bombs > maxBombs {
			break
		}
		// Taken last, it gives back the barriers around it and all that its owner has filled by then.
		refund := 0
		for _, near := range s.blast(b, cell) {
			if b.cells[near] == tron.Barrier || s.owner[near] == s.owner[cell] {
				refund++
			}
		}
		t.refund += refund
		return refund * P.BombShare / 100
	}
	return 0
}

// blast lists the cells in a bomb's range that no wall parts from it, itself excepted.
func (s *surveyor) blast(b *board, bomb int) []int32 {
	cells, known := s.blasts[bomb]
	if known {
		return cells
	}
	open := make(map[int32]bool, (2*tron.BombRadius+1)*(2*tron.BombRadius+1))
	b.square(bomb, tron.BombRadius, func(cell, _ int) { open[int32(cell)] = b.cells[cell] != tron.Wall && cell != bomb })
	cells = []int32{int32(bomb)}
	for i := 0; i < len(cells); i++ {
		for _, step := range b.steps {
			if next := cells[i] + int32(step); open[next] {
				open[next] = false
				cells = append(cells, next)
			}
		}
	}
	s.blasts[bomb] = cells[1:]
	return cells[1:]
}

// armoredCells divides the board again, letting a seat with armor cross one
// barrier on its way to each cell. It returns the size of each territory.
func (s *surveyor) armoredCells(b *board) (cells [2]int) {
	s.begin(b)
	for seat, mark := range ownerMarks {
		s.breaches[seat].reset(mark)
	}
	crossed := [2]int{}
	step := func(seat int) bool {
		w, breach := &s.waves[seat], &s.breaches[seat]
		layer := w.cells[w.start:w.end]
		w.advance(s.owner, int32(b.stride))
		if b.armor[seat] {
			breach.advance(s.owner, int32(b.stride))
			for _, cell := range layer {
				for _, step := range &b.steps {
					if next := int(cell) + step; b.cells[next] == tron.Barrier && s.owner[next] == blocked {
						breach.add(next, s.owner)
						crossed[seat]++
					}
				}
			}
		}
		cells[seat] = w.end - 1 + breach.end - crossed[seat]
		return w.moving() || breach.moving()
	}
	for range b.speed {
		step(b.mover)
	}
	for moving := true; moving && cells[0]+cells[1] <= s.horizon; {
		moving = step(b.mover)
		moving = step(1-b.mover) || moving
	}
	return cells
}

// walledApart reports whether walls, which nothing breaks, keep the players from ever meeting.
func (s *surveyor) walledApart(b *board) bool {
	clear(s.owner)
	for cell, content := range b.cells {
		if content == tron.Wall {
			s.owner[cell] = blocked
		}
	}
	w := &s.waves[0]
	w.reset(ownedBy0)
	w.add(b.heads[0], s.owner)
	for w.moving() && w.end <= s.horizon {
		w.advance(s.owner, int32(b.stride))
	}
	return !w.moving() && s.owner[b.heads[1]] == 0
}
