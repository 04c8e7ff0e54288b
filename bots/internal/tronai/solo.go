package tronai

import (
	"cmp"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

const (
	movesPerWidth = 32 // a beam looks this far ahead for each line that it keeps

	// These bound its memory.
	maxBeamWidth = 1 << 11
	maxBeamCells = 1 << 23 // in the boards of one layer
	maxBeamLinks = 1 << 21
)

// Worths are in hundredths of a turn.
const (
	turnWorth   = 100
	armorWorth  = 500
	trapWorth   = 300
	cellWorth   = 10
	edgeWorth   = 5
	narrowWorth = -20
	narrowCost  = 40 // beside narrowWorth, while the opponent has a trap
)

// springRate is the percentage of its turns on which an opponent within reach of a trap is presumed to spring it.
const springRate = 8

// plan is a path for a player that has its region to itself.
type plan struct {
	moves    []game.Direction
	worth    int
	complete bool // it goes on until the player is boxed in
}

// prospect is what a path has earned so far.
type prospect struct {
	chance int // that no trap has cut it short, out of certain
	worth  int // of the opponent's turns meanwhile and of traps, each times the chance at the time
}

const certain = 1 << 20

// line is one of a beam's paths, and the position at its end.
type line struct {
	board
	prospect
	last int32
}

// link is a move of a path, in a tree that the paths share.
type link struct {
	previous int32 // -1 at the start
	move     game.Direction
}

type candidate struct {
	prospect
	promise int
	key     uint64
	line    int32
	move    game.Direction
}

// rival is what the one-player search knows of the opponent.
type rival struct {
	territory
	exposure int // to a trap sprung now
}

// solo is the one-player search: ever wider beams for the path that lasts longest.
type solo struct {
	surveyor *surveyor
	budget   *botkit.Budget
	rival    rival
	plan     plan // kept from move to move while it is complete

	lines, next []line
	links       []link
	candidates  []candidate
}

// step plays a move, and takes the turn back from the opponent.
func (l *line) step(d game.Direction) snapshot {
	if l.cells[l.target(d)] == tron.Trap {
		l.worth += l.chance * trapWorth
	}
	before := l.play(d)
	if l.mover != before.mover {
		l.mover = before.mover
		l.worth += l.chance * turnWorth
	}
	return before
}

// runRisk lowers a line's chance by that of being cut off by a trap after its
// latest move, which left it the region just measured.
func (s *solo) runRisk(l *line, region territory, moves int) {
	if s.rival.traps > 0 && moves >= s.rival.toTrap && region.fill > 0 {
		l.chance -= l.chance * springRate * s.surveyor.exposure(&l.board, l.mover, region.fill) / (100 * region.fill)
	}
}

// promise estimates a line's worth when it has been played to the end.
func (s *solo) promise(l *line, t territory) int {
	rest := turnWorth*(t.fill-l.speed) + armorWorth*(t.armor+t.armors) + trapWorth*t.traps +
		cellWorth*t.cells + edgeWorth*t.edges + narrowWorth*t.narrow
	if s.rival.traps > 0 {
		rest -= narrowCost * t.narrow
	}
	return l.worth + l.chance*rest
}

// choose returns the first move of the best plan found, or the fallback if there was no time for one.
func (s *solo) choose(b *board, fallback game.Direction) game.Direction {
	s.surveyor.divide(b)
	s.rival.territory = s.surveyor.measure(b, 1-b.mover, duelBombShare)
	s.rival.exposure = s.surveyor.exposure(b, 1-b.mover, s.rival.fill)
	region := s.surveyor.measureAlone(b)
	if !s.replay(b) {
		s.plan = plan{}
	}
	plain := s.rival.traps+b.speed+region.armor+region.armors+region.bombs+region.speeds+region.traps == 0
	for width := 1; width <= min(maxBeamWidth, max(maxBeamCells/len(b.cells), 1)); width *= 2 {
		if plain && s.plan.complete && len(s.plan.moves) == region.fill {
			break // no path is longer
		}
		found, exhaustive := s.beam(b, width)
		if len(found.moves) > 0 && (!s.plan.complete || found.complete && found.worth > s.plan.worth) {
			s.plan = found
		}
		if exhaustive || s.budget.Exhausted() {
			break
		}
	}
	if len(s.plan.moves) == 0 {
		return fallback
	}
	return s.plan.moves[0]
}

// replay reports whether the kept plan is still a whole path, and renews its worth.
func (s *solo) replay(b *board) bool {
	if !s.plan.complete {
		return false
	}
	l := s.start(b)
	for i, d := range s.plan.moves {
		if !l.survives(d) {
			return false
		}
		l.step(d)
		if s.rival.traps > 0 && s.budget.Spend(1) {
			s.runRisk(l, s.surveyor.measureAlone(&l.board), i+1)
		}
	}
	s.plan.worth = l.worth
	return len(l.moves(nil)) == 0
}

// follow tells the plan which move was made.
func (s *solo) follow(move game.Direction) {
	if len(s.plan.moves) > 0 && s.plan.moves[0] == move {
		s.plan.moves = s.plan.moves[1:]
	} else {
		s.plan = plan{}
	}
}

func (s *solo) start(b *board) *line {
	s.lines = slices.Grow(s.lines[:0], 1)[:1]
	l := &s.lines[0]
	l.copyFrom(b)
	l.prospect, l.last = prospect{chance: certain}, -1
	return l
}

// beam extends the most promising lines one move at a time. It is exhaustive if it never had to drop one.
func (s *solo) beam(b *board, width int) (best plan, exhaustive bool) {
	s.start(b)
	s.links = s.links[:0]
	bestEnd, bestWorth := int32(-1), -1
	exhaustive = true
	for depth := 0; len(s.lines) > 0; depth++ {
		if depth == movesPerWidth*width || len(s.links) > maxBeamLinks {
			return plan{moves: s.path(s.lines[0].last)}, false
		}
		s.candidates = s.candidates[:0]
		for i := range s.lines {
			l := &s.lines[i]
			if !s.branch(l, i, depth) && l.worth > bestWorth {
				bestEnd, bestWorth = l.last, l.worth
			}
		}
		last := s.lines[0].last
		exhaustive = s.keep(width) && exhaustive
		if s.budget.Exhausted() && width == 1 {
			return plan{moves: s.path(last)}, false
		} else if s.budget.Exhausted() {
			return plan{}, false // the narrower beams saw further
		}
	}
	return plan{moves: s.path(bestEnd), worth: bestWorth, complete: true}, exhaustive
}

// branch adds a candidate for each of a line's moves, and reports whether it has any.
func (s *solo) branch(l *line, index, depth int) bool {
	moves := l.moves(make([]game.Direction, 0, game.Directions))
	earned := l.prospect
	for _, d := range moves {
		if !s.budget.Spend(1) {
			break
		}
		before := l.step(d)
		region := s.surveyor.measureAlone(&l.board)
		if depth == 0 && l.undrawn {
			l.worth += l.chance * turnWorth * s.rival.exposure // known only for this turn
		}
		s.runRisk(l, region, depth+1)
		s.candidates = append(s.candidates, candidate{l.prospect, s.promise(l, region), l.key(), int32(index), d})
		l.undo(before)
		l.prospect = earned
	}
	return len(moves) > 0
}

// keep makes the best distinct candidates the new lines, and reports whether all had room.
func (s *solo) keep(width int) bool {
	slices.SortFunc(s.candidates, func(a, b candidate) int {
		if a.promise != b.promise {
			return cmp.Compare(b.promise, a.promise)
		}
		return cmp.Compare(a.key, b.key)
	})
	distinct := slices.CompactFunc(s.candidates, func(a, b candidate) bool { return a.key == b.key })
	kept := distinct[:min(width, len(distinct))]
	s.next = slices.Grow(s.next[:0], len(kept))[:len(kept)]
	for i, c := range kept {
		if !s.budget.Spend(1) {
			break
		}
		parent, l := &s.lines[c.line], &s.next[i]
		l.copyFrom(&parent.board)
		l.step(c.move)
		l.prospect, l.last = c.prospect, int32(len(s.links))
		s.links = append(s.links, link{parent.last, c.move})
	}
	s.lines, s.next = s.next, s.lines
	return len(kept) == len(distinct)
}

func (s *solo) path(last int32) (moves []game.Direction) {
	for ; last >= 0; last = s.links[last].previous {
		moves = append(moves, s.links[last].move)
	}
	slices.Reverse(moves)
	return moves
}
