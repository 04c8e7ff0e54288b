package tronai

import "botmatch/referee/game/tron"

const (
	maxBombs   = 4                    // counted in one territory, which bounds the cost of a survey
	speedWorth = -tron.SpeedMoves / 2 // turns: a path either burns its moves or goes round it

)

// countPowerUp returns the turns that a path gains by visiting the cell.
func (s *surveyor) countPowerUp(b *board, cell int, refunds bool, t *territory) int {
	t.powerUps += oneIf(b.cells[cell] != head)
	switch b.cells[cell] {
	case tron.Speed:
		return speedWorth
	case tron.Bomb:
		t.bombs++
		if !refunds || t.bombs > maxBombs {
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
		return refund
	}
	return 0
}

func (s *surveyor) blast(b *board, bomb int) []int32 {
	if _, known := s.blasts[bomb]; !known {
		s.blasts[bomb] = blastOf(b, bomb)
	}
	return s.blasts[bomb]
}

// blastOf lists the cells in a bomb's range that no wall parts from it, itself excepted.
func blastOf(b *board, bomb int) []int32 {
	open := make(map[int32]bool, (2*tron.BombRadius+1)*(2*tron.BombRadius+1))
	b.square(bomb, tron.BombRadius, func(cell, _ int) { open[int32(cell)] = b.cells[cell] != tron.Wall && cell != bomb })
	cells := []int32{int32(bomb)}
	for i := 0; i < len(cells); i++ {
		for _, step := range b.steps {
			if next := cells[i] + int32(step); open[next] {
				open[next] = false
				cells = append(cells, next)
			}
		}
	}
	return cells[1:]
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
