package tronai

import (
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
)

// Scores are for the mover, in thousandths of the log odds of winning.
const (
	infinity = 1 << 30
	drawn    = 0
	won      = 1 << 29 // less the plies that it takes
	proven   = won - 1<<10
	maxPlies = 200

	// surestScore bounds an estimate, so that its odds stay finite.
	surestScore = 100_000
)

const (
	tableSize = 1 << 18 // entries: about three moves' positions at the usual limit
	// surveyCost is the work of a survey, beside the one unit of any position searched.
	surveyCost = 3
)

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// entry is what is known of a position.
type entry struct {
	key    uint64
	static int32 // its evaluation
	score  int32
	depth  int16
	bound  bound // 0 until it has been searched
	move   game.Direction
}

// duel is the two-player search: alpha-beta with iterative deepening.
type duel struct {
	*board
	judge
	pruning  Pruning
	budget   *botkit.Budget
	table    []entry
	history  [2][1 << 12]int32 // by seat and step: how often it was best
	cutShort bool              // some line has ended in an estimate
	score    int               // of the move last chosen
	pace     int               // the steps of a run; at most 1 for none
	runs     [2]run            // by seat

	// With simultaneous moves the search is cautious: the seat moves first, and
	// the opponent answers as if it had seen that.
	simultaneous bool
	seat         int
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
				copy(moves[1:], moves[:i])
				moves[0] = d
			}
		}
		s.score = alpha
		if !s.cutShort || alpha > proven || alpha < -proven {
			break
		}
	}
	return moves[0]
}

// try scores a move. Any but the first is presumed no better than alpha, which
// a null window and a reduced depth show more cheaply.
func (s *duel) try(d game.Direction, first bool, depth, reduction, ply, alpha, beta int) int {
	last := s.runs[s.mover]
	s.runs[s.mover] = last.then(d, s.pace)
	before := s.play(d)
	defer func() {
		s.undo(before)
		s.runs[s.mover] = last
	}()
	if s.undrawn {
		score := s.gamble(1-before.mover, depth, ply+1)
		if s.mover != before.mover {
			score = -score
		}
		return score
	}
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
	return score
}

// search scores a position. The score means nothing once the budget is exhausted.
func (s *duel) search(depth, ply, alpha, beta int) int {
	switch {
	case !s.simultaneous:
	case s.mover != s.seat && s.touching(): // it may enter the same cell
		if beta <= drawn {
			return drawn
		}
		return max(drawn, s.searchMoves(depth, ply, max(alpha, drawn), beta))
	case s.mover == s.seat && s.boxedIn(0) && s.boxedIn(1):
		return drawn
	}
	return s.searchMoves(depth, ply, alpha, beta)
}

func (s *duel) boxedIn(seat int) bool {
	return !slices.ContainsFunc(s.steps[:], func(step int) bool { return s.solid[s.heads[seat]+step] == 0 })
}

// searchMoves takes no depth for a forced move, or for a step of a run.
func (s *duel) searchMoves(depth, ply, alpha, beta int) int {
	moves := s.moves(make([]game.Direction, 0, game.Directions))
	if len(moves) == 0 {
		return ply - won
	}
	if ply < maxPlies && s.running() {
		s.cutShort = true
		// A loss is proven only if the other moves lose too.
		if score := s.try(s.runs[s.mover].way, true, depth, 0, ply, alpha, beta); score > -proven {
			return score
		}
	}
	if !s.budget.Spend(1) {
		return 0
	}
	if len(moves) == 1 && ply < maxPlies {
		return s.try(moves[0], true, depth, 0, ply, alpha, beta)
	}
	if s.speed > 0 || s.saved > 0 {
		// No survey can judge a burst of speed, so it is played out, at half a ply a move.
		depth = max(depth+s.speed&1, 1)
	}
	key := s.key()
	slot := &s.table[key&uint64(len(s.table)-1)]
	if slot.key != key {
		*slot = entry{key: key, static: int32(s.evaluate(s.board)), move: game.Directions}
		s.budget.Spend(surveyCost)
	}
	known := *slot
	if score, ok := known.settles(depth, ply, alpha, beta, s.pruning); ok {
		s.cutShort = true
		return score
	}

	s.sort(moves, known.move)
	best, reduction := -infinity, s.pruning.reduction(depth)
	for i, d := range moves {
		if score := s.try(d, i == 0, depth-1, reduction, ply, max(alpha, best), beta); score > best {
			best = score
			if best > alpha {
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
		s.reward(moves, known.move, depth)
	}
	if best < beta {
		known.bound |= atMost
	}
	*slot = known
	return best
}

// settles returns a score for the position if it need not be searched.
func (e entry) settles(depth, ply, alpha, beta int, pruning Pruning) (score int, ok bool) {
	static := int(e.static)
	if depth <= 0 || ply >= maxPlies {
		return static, true
	}
	score = fromTable(e.score, ply)
	if int(e.depth) >= depth && (e.bound == exact || e.bound == atLeast && score >= beta || e.bound == atMost && score <= alpha) {
		return score, true
	}
	return static, pruning.hopeless(static, depth, alpha, beta)
}

// reward raises the merit of the best move, and lowers that of the moves tried before it.
func (s *duel) reward(moves []game.Direction, best game.Direction, depth int) {
	for _, d := range moves[:slices.Index(moves, best)] {
		*s.merit(d) -= int32(depth)
	}
	*s.merit(best) += int32(depth)
}

func (s *duel) merit(d game.Direction) *int32 {
	history := &s.history[s.mover]
	return &history[uint(s.heads[s.mover]<<2|int(d))%uint(len(history))]
}

// sort puts the moves in their most promising order, with those that spend armor last.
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
