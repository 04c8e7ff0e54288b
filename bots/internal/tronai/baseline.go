package tronai

import (
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

const (
	baselinePlies = 3
	unreached     = 1 << 30
)

// Reach searches 3 plies for the most cells that it can reach.
func Reach(rng *rand.Rand) botkit.Player {
	return newBaseline(rng, func(s *baseline) int { return s.measureFrom(s.seat) })
}

// Voronoi searches 3 plies for the most cells that it reaches first, less the opponent's.
func Voronoi(rng *rand.Rand) botkit.Player { return newBaseline(rng, (*baseline).voronoi) }

// baseline is a shallow alpha-beta search over the safe moves.
type baseline struct {
	board
	seat      int
	order     [game.Directions]game.Direction // shuffled once; it breaks ties
	value     func(*baseline) int
	distances [2][]int32
	queue     []int32
}

func newBaseline(rng *rand.Rand, value func(*baseline) int) botkit.Player {
	s := &baseline{value: value}
	for i, d := range rng.Perm(len(s.order)) {
		s.order[i] = game.Direction(d)
	}
	return player(func(position tron.Position, seat int) game.Direction {
		s.load(position, seat)
		s.seat = seat
		_, move := s.search(baselinePlies, -infinity, infinity)
		return move
	})
}

// search returns the value for s.seat, and the mover's best move: UP if none is safe.
func (s *baseline) search(plies, alpha, beta int) (int, game.Direction) {
	maximising := s.mover == s.seat
	move, boxedIn := game.Up, true
	for _, d := range s.order {
		if s.solid[s.target(d)] != 0 {
			continue
		}
		if plies == 0 {
			return s.value(s), d
		}
		boxedIn = false
		before := s.play(d)
		value, _ := s.search(plies-1, alpha, beta)
		s.undo(before)
		if maximising && value > alpha {
			alpha, move = value, d
		} else if !maximising && value < beta {
			beta, move = value, d
		}
		if alpha >= beta {
			break
		}
	}
	switch {
	case boxedIn && maximising:
		return -won - plies, move
	case boxedIn:
		return won + plies, move
	case maximising:
		return alpha, move
	}
	return beta, move
}

func (s *baseline) voronoi() (lead int) {
	s.measureFrom(0)
	s.measureFrom(1)
	for cell, own := range s.distances[s.seat] {
		if other := s.distances[1-s.seat][cell]; own < other {
			lead++
		} else if other < own {
			lead--
		}
	}
	return lead
}

// measureFrom fills in a seat's distances, and counts the cells that it can reach.
func (s *baseline) measureFrom(seat int) int {
	if len(s.distances[seat]) != len(s.cells) {
		s.distances[seat] = make([]int32, len(s.cells))
	}
	distances := s.distances[seat]
	for cell := range distances {
		distances[cell] = unreached
	}
	distances[s.heads[seat]] = 0
	queue := append(s.queue[:0], int32(s.heads[seat]))
	for i := 0; i < len(queue); i++ {
		for _, step := range s.steps {
			if next := queue[i] + int32(step); s.solid[next] == 0 && distances[next] == unreached {
				distances[next] = distances[queue[i]] + 1
				queue = append(queue, next)
			}
		}
	}
	s.queue = queue
	return len(queue) - 1
}
