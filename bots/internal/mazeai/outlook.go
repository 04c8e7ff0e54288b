package mazeai

import (
	"math/bits"

	"botmatch/referee/game"
)

// What the champion notes of each branch: the cells that it would reach first through one exit.
// A blocker is a rival that can stand in its way, and a shield one that cannot.
const (
	firstBlocker  = iota // how near
	secondBlocker        // how near
	intent               // the first blocker's habit, and whether that brings it closer
	cover                // the shields before the first blocker
	firstShield          // how near
	firstItem            // how near
	firstFork            // how near
	doorRisk             // the chance that a blocker takes the exit at once
	branchCells
	blockerCount
	shieldCount
	freeCells     // with no bot on the way
	safeCells     // free cells that the champion would reach before any blocker
	safeDepth     // the furthest of those
	safeForks     // those with more than two ways out
	safeRings     // those with two ways there
	closeBlockers // those that could reach it within a rollout
	contested     // free cells that a blocker would reach just in time
	flight        // the steps that the blockers would need to reach them all
	branchNotes
)

// What it notes of the whole position.
const (
	crowding = iota
	boardSpan
	trapping // its exits, and whether the blockers could shut them all at once
	overallNotes
)

const (
	grades  = 12
	faraway = 255 // the distance of what is out of sight
)

// outlook is how things stand just after the champion's step.
type outlook struct {
	branches [game.Directions][branchNotes]uint8
	exits    int // the branches in use
	overall  [overallNotes]uint8
}

// grade keeps numbers up to 4 apart, and then gives two grades to each doubling.
func grade(n int) uint8 {
	if n < 4 {
		return uint8(n)
	}
	octave := bits.Len(uint(n)) - 2
	return uint8(min(2*octave+n>>octave, grades-1))
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// branch holds the notes on one before they are graded.
type branch struct {
	notes   [branchNotes]int
	nearest *spot // the first blocker
}

// look describes the scene as it would be after a step of the champion's.
func (s *scene) look(direction game.Direction, o *outlook) {
	from := s.me
	s.shift(&s.me, from+s.steps[direction])
	var room [sight + game.Directions]spot
	spots := s.explore(room[:0])
	s.spreadThreat(spots)

	var branches [game.Directions]branch
	for b := range branches {
		n := &branches[b].notes
		n[firstBlocker], n[secondBlocker], n[firstShield], n[firstItem], n[firstFork] = faraway, faraway, faraway, faraway, faraway
	}
	for i := 1; i < len(spots); i++ {
		s.note(&branches[spots[i].branch], &spots[i])
	}
	for _, it := range s.items.all() {
		if place := s.place[it.cell]; place > 1 && !spots[place-1].screened {
			n := &branches[spots[place-1].branch].notes
			n[firstItem] = min(n[firstItem], int(s.depth[it.cell]))
		}
	}
	o.exits = 0
	for _, step := range s.steps {
		if door := s.me + step; s.content[door] != rock {
			s.gradeBranch(&branches[o.exits], door, &o.branches[o.exits])
			o.exits++
		}
	}
	o.overall = [overallNotes]uint8{
		crowding:  grade(2 * sight * s.living / s.area),
		boardSpan: grade(int(s.span)),
		trapping:  uint8(2*o.exits + oneIf((&grid{s.content, s.steps}).exposed(s.me))),
	}
	for _, p := range spots {
		s.place[p.cell] = 0
	}
	s.shift(&s.me, from)
}

// note adds a spot to its branch. A rival is a blocker if it is an even way from where the champion has just stepped.
func (s *scene) note(b *branch, p *spot) {
	n, depth := &b.notes, int(s.depth[p.cell])
	n[branchCells]++
	if p.fork {
		n[firstFork] = min(n[firstFork], depth)
	}
	switch {
	case s.content[p.cell] == vacancy:
	case depth%2 == 1:
		n[shieldCount]++
		n[firstShield] = min(n[firstShield], depth/2)
	default:
		n[blockerCount]++
		n[closeBlockers] += oneIf(depth <= 2*dangerLoops)
		n[secondBlocker] = min(n[secondBlocker], max(n[firstBlocker], depth/2))
		if depth/2 < n[firstBlocker] {
			n[firstBlocker], b.nearest = depth/2, p
		}
	}
	if p.screened {
		return
	}
	n[freeCells]++
	if threat := int(s.threat[p.cell]); depth < threat {
		n[safeCells]++
		n[safeDepth], n[flight] = max(n[safeDepth], depth), max(n[flight], threat)
		n[safeForks] += oneIf(p.fork)
		n[safeRings] += oneIf(p.ring)
	} else if depth == threat {
		n[contested]++
	}
}

func (s *scene) gradeBranch(b *branch, door int, graded *[branchNotes]uint8) {
	for note, value := range &b.notes {
		graded[note] = grade(value)
	}
	graded[doorRisk] = uint8((1 - s.staysOpen(door)) * (grades - 1))
	if b.nearest == nil {
		return
	}
	blocker := s.content[b.nearest.cell]
	a := s.rivals[blocker-firstRival]
	var closer ways
	for d, step := range s.steps {
		closer |= ways(oneIf(s.place[a.cell+step] != 0 && s.depth[a.cell+step] < s.depth[a.cell])) << d
	}
	choices := s.choices(a.habit, a.cell, s.exits(a.cell))
	may, must := choices&closer != 0, choices != 0 && choices&^closer == 0
	graded[intent] = uint8(3*int(a.habit) + oneIf(may) + oneIf(must))
	// A shield that moves after a blocker stands in its way, and cannot be shut in by it.
	graded[cover] = 1 + min(b.nearest.shields, 3) + 3*uint8(oneIf(b.nearest.lastShield > blocker))
}

// staysOpen is the chance that no rival steps onto a cell in this loop.
func (s *scene) staysOpen(door int) float32 {
	chance := float32(1)
	for d, step := range s.steps {
		if content := s.content[door-step]; content >= firstRival {
			a := s.rivals[content-firstRival]
			if choices := s.choices(a.habit, a.cell, s.exits(a.cell)|1<<d); choices.has(game.Direction(d)) {
				chance *= 1 - 1/float32(choices.count())
			}
		}
	}
	return chance
}
