package tankai

import (
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/tank"
)

// endgameBorder leaves a map of 4 by 4, on which the rest of a match can be solved in a fraction of a second.
const endgameBorder = 8

// A goal is the least lead with which a match must end.
type goal int

const (
	toDraw goal = iota
	toWin
)

// endgame proves what can be had for certain, even from an enemy that knows each move before it is made.
type endgame struct {
	budget *botkit.Budget
	proofs [toWin + 1]map[uint64]proof // by the key of a position without the enemy's lives
}

// proof holds for all positions that differ only in the enemy's lives, since fewer are never worse.
type proof struct {
	reachedUpTo int8 // 0 if unknown
	missedFrom  int8 // likewise
}

func newEndgame() *endgame {
	return &endgame{proofs: [...]map[uint64]proof{{}, {}}}
}

// surest returns the moves that win for certain, or else those that cannot lose. It returns every move
// if there are none, or if the budget runs out; what was proved by then is kept for the next turn.
func (e *endgame) surest(n *node) moveSet {
	var f fork
	f.open(n)
	best := anyMove
	for _, g := range [...]goal{toDraw, toWin} {
		var sure moveSet
		for m := range tank.Moves {
			if best.has(m) && e.secures(&f, m, g) {
				sure |= 1 << m
			}
		}
		if sure == 0 || e.budget.Exhausted() {
			break
		}
		best = sure
	}
	return best
}

// secures reports whether a move reaches the goal against every answer.
func (e *endgame) secures(f *fork, mine tank.Move, g goal) bool {
	var next node
	for _, theirs := range f.inward(foe) {
		f.play(&next, mine, theirs)
		if !e.reaches(next, g) {
			return false
		}
	}
	return true
}

// reaches reports whether some move secures the goal. It says no once the budget has run out.
func (e *endgame) reaches(n node, g goal) (reached bool) {
	if n.over {
		return n.lead() >= int(g)
	}
	bare, life := n, n.sides[foe].life
	bare.sides[foe].life = 0
	key := bare.key()
	known := e.proofs[g][key]
	if life <= known.reachedUpTo {
		return true
	}
	if known.missedFrom != 0 && life >= known.missedFrom || !e.budget.Spend(1) {
		return false
	}
	var f fork
	f.open(&n)
	for _, mine := range f.inward(me) {
		if e.secures(&f, mine, g) {
			known.reachedUpTo = life
			e.proofs[g][key] = known
			return true
		}
	}
	if !e.budget.Exhausted() {
		known.missedFrom = life
		e.proofs[g][key] = known
	}
	return false
}
