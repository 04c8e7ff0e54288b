package tronai

import "botmatch/referee/game/tron"

const (
	maxBombs   = 4  // counted in one territory, which bounds the cost of a survey
	speedWorth = -2 // turns: a path either burns 4 on it or goes round it

	// The percentage of a bomb's refund that a path to it is credited with. Above
	// 100, the one-player search leaves each bomb until it must take it.
	duelBombShare = 70
	soloBombShare = 130
)

// countPowerUp returns the turns that a path gains by visiting the cell.
func (s *surveyor) countPowerUp(b *board, cell, bombShare int, t *territory) int {
	switch b.cells[cell] {
	case tron.Armor:
		t.armors++
	case tron.Trap:
		t.traps++
		if t.traps == 1 {
			t.toTrap = int(s.spots[cell].distance)
		}
	case tron.Speed:
		t.speeds++
		if t.speeds == 1 {
			t.toSpeed = int(s.spots[cell].distance)
		}
		return speedWorth
	case tron.Bomb:
		t.bombs++
		if t.bombs > maxBombs {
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
		return refund * bombShare / 100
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
