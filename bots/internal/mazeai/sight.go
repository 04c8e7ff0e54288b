package mazeai

import "botmatch/referee/game"

// spot is a cell in sight.
type spot struct {
	cell       int32
	branch     uint8
	screened   bool  // by a bot on the way to it
	shields    uint8 // on the way to it
	lastShield uint8 // the content of the one among them that moves last
	fork, ring bool  // whether it has more than two ways out, and two shortest ways there
}

// explore lists the cells in sight: first those that the champion can reach round the bots, and then those behind them.
// It leaves their distances in depth, and in place their places in the list, counted from 1.
func (s *scene) explore(spots []spot) []spot {
	spots = append(spots, spot{cell: int32(s.me)})
	s.place[s.me], s.depth[s.me] = 1, 0
	for _, screened := range [...]bool{false, true} {
		for i := 0; i < len(spots) && len(spots) < sight; i++ {
			p := spots[i]
			if p.screened != screened {
				continue
			}
			here, depth, exits := int(p.cell), s.depth[p.cell], uint8(0)
			if content := s.content[p.cell]; content != vacancy && depth%2 == 1 {
				p.shields, p.lastShield = p.shields+1, max(p.lastShield, content)
			}
			for _, step := range &s.steps {
				next := here + step
				if s.content[next] == rock {
					continue
				}
				if i == 0 {
					p.branch = exits
				}
				exits++
				if seen := s.place[next]; seen == 0 {
					p.cell, p.screened, p.fork, p.ring = int32(next), screened || s.content[next] != vacancy, false, false
					spots = append(spots, p)
					s.place[next], s.depth[next] = uint8(len(spots)), depth+1
				} else if s.depth[next] > depth && !screened {
					spots[seen-1].ring = true
				}
			}
			spots[i].fork = exits > 2
		}
	}
	return spots
}

// spreadThreat leaves in threat each spot's distance from the nearest blocker that no shield stands in the way of.
func (s *scene) spreadThreat(spots []spot) {
	var room [sight + game.Directions]int32
	queue := room[:0]
	for _, p := range spots {
		s.threat[p.cell] = faraway
		if content := s.content[p.cell]; content >= firstRival && s.depth[p.cell]%2 == 0 && p.lastShield < content {
			s.threat[p.cell], queue = 0, append(queue, p.cell)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, step := range &s.steps {
			if next := int(queue[i]) + step; s.place[next] != 0 && s.threat[next] == faraway {
				s.threat[next], queue = s.threat[queue[i]]+1, append(queue, int32(next))
			}
		}
	}
}
