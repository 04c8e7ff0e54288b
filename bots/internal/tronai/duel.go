package tronai

import (
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
)

// Scores are for the mover, in thousandths of the log odds of winning.
const (
	infinity = 1 << 30
	won      = 1 << 29 // less the plies that it takes
	proven   = won - 1<<10
	maxPlies = 200
)

const tableSize = 1 << 18

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// entry is what is known of a position.
type entry struct {
	key     uint64
	static  int32 // its evaluation
	score   int32
	depth   int16
	bound   bound // 0 until it has been searched
	move    game.Direction
	settled bool
}

// duel is the two-player search: alpha-beta with iterative deepening.
type duel struct {
	*board
	surveyor     *surveyor
	budget       *botkit.Budget
	table        []entry
	history      [2][1 << 12]int32 // by seat and step: how often it was best
	cutShort     bool              // some line has ended in an estimate
	view         survey
	Score, Depth int
}

// choose returns the best of the mover's moves, which it reorders.
func (s *duel) choose(moves []game.Direction) game.Direction {
	clear(s.history[:])
	for depth := 1; depth < maxPlies; depth++ {
		s.cutShort = false
		alpha := -infinity
		for i, d := range moves {
			score := s.try(d, i == 0, depth-1, 0, 0, alpha, infinity)
			if s.budget.Exhausted() {
				return moves[0]
			}
			if score > alpha {
				alpha = score
				s.Score, s.Depth = score, depth
				copy(moves[1:], moves[:i])
				moves[0] = d
			}
		}
		if !s.cutShort || alpha > proven || alpha < -proven {
			break
		}
	}
	return moves[0]
}

// try scores a move. Any but the first is presumed no better than alpha, which
// a null window and a reduced depth show more cheaply.
func (s *duel) try(d game.Direction, first bool, depth, reduction, ply, alpha, beta int) int {
	before := s.play(d)
	search := func(depth, beta int) int {
		if s.mover == before.mover {
			return s.search(depth, ply+1, alpha, beta)
		}
		return -s.search(depth, ply+1, -beta, -alpha)
	}
	score := alpha + 1
	if !first {
		score = search(depth-reduction, alpha+1)
	}
	if first || score > alpha && (score < beta || reduction > 0) {
		score = search(depth, beta)
	}
	s.undo(before)
	return score
}

func (s *duel) search(depth, ply, alpha, beta int) int {
	moves := s.moves(make([]game.Direction, 0, game.Directions))
	if len(moves) == 0 {
		return ply - won
	}
	if !s.budget.Spend(1) {
		return 0
	}
	if len(moves) == 1 && ply < maxPlies && (P.Extend == 1 || P.Extend == 2 && depth > 0) {
		return s.try(moves[0], true, depth, 0, ply, alpha, beta)
	}
	if s.speed > 0 && ply < maxPlies {
		switch {
		case P.SpeedExt == 2, P.SpeedExt == 3 && s.speed&1 == 1:
			depth = max(depth+1, 1)
		case P.SpeedExt > 0:
			depth = max(depth, 1)
		}
	}
	key := s.key()
	slot := &s.table[key%tableSize]
	if slot.key != key {
		s.surveyor.survey(s.board, &s.view)
		*slot = entry{key: key, static: int32(P.Eval(&s.view)), move: game.Directions}
		slot.settled = P.Settle > 0 && s.view.apart() && !s.view.canRejoin() && (int(slot.static) > P.Settle || int(slot.static) < -P.Settle)
		s.budget.Spend(3)
	}
	known := *slot
	static := int(known.static)
	if depth <= 0 || ply >= maxPlies || known.settled && ply > 2 {
		s.cutShort = true
		return static
	}
	if score := fromTable(known.score, ply); int(known.depth) >= depth &&
		(known.bound == exact || known.bound == atLeast && score >= beta || known.bound == atMost && score <= alpha) {
		s.cutShort = true
		return score
	}
	if P.Futility > 0 && beta-alpha == 1 && beta > -proven && static-P.Futility*(depth+1)/2-max(beta, -beta)/4 >= beta {
		s.cutShort = true
		return static
	}

	s.sort(moves, known.move)
	best := -infinity
	for i, d := range moves {
		reduction := 0
		if P.LMR > 0 && i > 0 && depth >= 3 {
			reduction = 1
			if P.LMR > 1 && depth >= 5 {
				reduction = 2
			}
			if P.LMR > 2 && depth >= 7 && static < alpha {
				reduction = 3
			}
		}
		if score := s.try(d, i == 0, depth-1, reduction, ply, max(alpha, best), beta); score > best {
			if best = score; best > alpha {
				known.move = d
			}
		}
		if best >= beta {
			break
		}
	}
	if s.budget.Exhausted() {
		return 0
	}
	known.score, known.depth, known.bound = toTable(best, ply), int16(depth), 0
	if best > alpha {
		known.bound |= atLeast
		for _, d := range moves {
			if d == known.move {
				*s.merit(d) += int32(depth)
				break
			}
			*s.merit(d) -= int32(depth)
		}
	}
	if best < beta {
		known.bound |= atMost
	}
	*slot = known
	return best
}

func (s *duel) merit(d game.Direction) *int32 {
	history := &s.history[s.mover]
	return &history[uint(s.heads[s.mover]<<2|int(d))%uint(len(history))]
}

// sort puts the moves in their most promising order.
func (s *duel) sort(moves []game.Direction, first game.Direction) {
	var merits [game.Directions]int32
	for i, d := range moves {
		merits[d] = *s.merit(d)
		if d == first {
			merits[d] = infinity
		} else if s.solid[s.target(d)] != 0 {
			merits[d] -= infinity / 2
		}
		for ; i > 0 && merits[moves[i-1]] < merits[d]; i-- {
			moves[i-1], moves[i] = d, moves[i-1]
		}
	}
}

// toTable counts a proven result's plies from the position and not from the root.
func toTable(score, ply int) int32 { return int32(fromTable(int32(score), -ply)) }

func fromTable(score int32, ply int) int {
	switch {
	case score > proven:
		return int(score) - ply
	case score < -proven:
		return int(score) + ply
	}
	return int(score)
}
