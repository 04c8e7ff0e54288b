package tronai

import (
	"cmp"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
)

const (
	movesPerWidth = 32 // a beam looks this far ahead for each line that it keeps, so a narrow one ends soon on any board

	// These bound its memory.
	maxBeamWidth = 1 << 11
	maxBeamCells = 1 << 23 // in the boards of one layer
	maxBeamLinks = 1 << 21
)

// plan is a path for a player that has its region to itself.
type plan struct {
	moves    []game.Direction
	turns    int  // that the opponent must survive meanwhile
	complete bool // it goes on until the player is boxed in
}

// line is one of a beam's paths, and the position at its end.
type line struct {
	board
	turns int
	last  int32
}

// link is a move of a path, in a tree that the paths share.
type link struct {
	previous int32 // -1 at the start
	move     game.Direction
}

type candidate struct {
	turns int // at most, when the line has been played to its end
	edges int // of the region that is left, which are more if it is compact
	key   uint64
	line  int32
	move  game.Direction
}

// solo is the one-player search: ever wider beams for the path that lasts longest.
type solo struct {
	surveyor *surveyor
	budget   *botkit.Budget
	plan     plan // kept from move to move while it is complete

	lines, next []line
	links       []link
	candidates  []candidate
}

// step plays a move, and takes the turn back from the opponent.
func (l *line) step(d game.Direction) snapshot {
	before := l.play(d)
	if l.mover != before.mover {
		l.mover = before.mover
		l.turns++
	}
	return before
}

// choose returns the first move of the best plan found, or the fallback if there was no time for one.
func (s *solo) choose(b *board, fallback game.Direction) game.Direction {
	region := s.surveyor.measureAlone(b)
	if !s.replay(b) {
		s.plan = plan{}
	}
	plain := b.speed+region.powerUps == 0 && !b.armor[b.mover]
	for width := 1; width <= min(maxBeamWidth, max(maxBeamCells/len(b.cells), 1)); width *= 2 {
		if plain && s.plan.complete && len(s.plan.moves) == region.fill {
			break // no path is longer
		}
		found, exhaustive := s.beam(b, width)
		if len(found.moves) > 0 && (!s.plan.complete || found.complete && found.turns > s.plan.turns) {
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

// replay reports whether the kept plan is still a whole path, and renews its turns.
func (s *solo) replay(b *board) bool {
	if !s.plan.complete {
		return false
	}
	l := s.start(b)
	for _, d := range s.plan.moves {
		if !l.survives(d) {
			return false
		}
		l.step(d)
	}
	s.plan.turns = l.turns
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
	l.turns, l.last = 0, -1
	return l
}

// beam extends the most promising lines one move at a time. It is exhaustive if it never had to drop one.
func (s *solo) beam(b *board, width int) (best plan, exhaustive bool) {
	s.start(b)
	s.links = s.links[:0]
	bestEnd, mostTurns := int32(-1), -1
	exhaustive = true
	for depth := 0; len(s.lines) > 0; depth++ {
		if depth == movesPerWidth*width || len(s.links) > maxBeamLinks {
			return plan{moves: s.path(s.lines[0].last)}, false
		}
		s.candidates = s.candidates[:0]
		for i := range s.lines {
			l := &s.lines[i]
			if !s.branch(l, i) && l.turns > mostTurns {
				bestEnd, mostTurns = l.last, l.turns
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
	return plan{moves: s.path(bestEnd), turns: mostTurns, complete: true}, exhaustive
}

// branch adds a candidate for each of a line's moves, and reports whether it has any.
func (s *solo) branch(l *line, index int) bool {
	moves := l.moves(make([]game.Direction, 0, game.Directions))
	earned := l.turns
	for _, d := range moves {
		if !s.budget.Spend(1) {
			break
		}
		before := l.step(d)
		region := s.surveyor.measureAlone(&l.board)
		s.candidates = append(s.candidates, candidate{l.turns + region.fill - l.speed, region.edges, l.key(), int32(index), d})
		l.undo(before)
		l.turns = earned
	}
	return len(moves) > 0
}

// keep makes the best distinct candidates the new lines, and reports whether all had room.
func (s *solo) keep(width int) bool {
	slices.SortFunc(s.candidates, func(a, b candidate) int {
		return cmp.Or(b.turns-a.turns, b.edges-a.edges, cmp.Compare(a.key, b.key))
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
		l.turns = parent.turns
		l.step(c.move)
		l.last = int32(len(s.links))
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
