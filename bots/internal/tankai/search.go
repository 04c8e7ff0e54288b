package tankai

import (
	"math/bits"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/tank"
)

// Values of positions. A loss weighs more than a win, so that no even gamble
// is worth taking, and a draw is a little worse than a level match that goes on.
const (
	won         = 10_000
	lost        = -15_000
	drawn       = -1_500
	harmful     = -3_000 // worse than any level position
	centreWorth = 60     // of each step that the enemy is further out
)

// How far, in percent, the enemy is taken to follow its profile and not to play
// its best. A guess about it may risk a draw, but hardly a life.
const (
	trust     = 50
	waryTrust = 5
)

// aftermath is how many turns are searched once a life has been lost.
const aftermath = 2

// leadShares gives, in percent, how much of a win each lead is.
var leadShares = [tank.Lives + 1]int{0, 60, 75, 82, 86, 88}

// worth judges a position without searching.
func worth(n *node) int {
	lead := max(-tank.Lives, min(tank.Lives, n.lead()))
	stake := won
	if lead < 0 {
		stake = lost
	}
	switch {
	case n.over && lead == 0:
		return drawn
	case n.over:
		return stake
	}
	ground := int(n.sides[foe].offCentre - n.sides[me].offCentre)
	return stake*leadShares[abs(lead)]/100 + centreWorth*max(-10, min(10, ground))
}

// table remembers the values of positions. A new entry replaces an old one in its slot.
type table []entry

type entry struct {
	key          uint64
	value, depth int32
}

// newTable has room for about so many entries.
func newTable(entries int) table {
	return make(table, 1<<bits.Len(uint(max(1<<12, min(entries, 1<<20)))))
}

func (t table) slot(key uint64) *entry { return &t[key&uint64(len(t)-1)] }

// search looks ahead through simultaneous turns, solving each as a matrix game.
type search struct {
	values table
	enemy  *profile
	budget *botkit.Budget
}

// outcomes values every pair of moves. Part of each value is what the own move
// gets against the enemy's profile. The result is void if the budget ran out.
func (s *search) outcomes(n *node, depth int) (q matrix) {
	var f fork
	f.open(n)
	var next node
	for mine := range tank.Moves {
		for theirs := range tank.Moves {
			f.play(&next, mine, theirs)
			rest := depth - 1
			if next.sides[me].life != n.sides[me].life || next.sides[foe].life != n.sides[foe].life {
				rest = min(rest, aftermath)
			}
			if next.over || rest == 0 {
				q[mine][theirs] = worth(&next)
			} else {
				q[mine][theirs] = s.value(next, rest)
			}
		}
	}
	odds := s.enemy.odds(f.enemyTraits())
	for mine := range q {
		row := &q[mine]
		expected := (odds[0]*row[0] + odds[1]*row[1] + odds[2]*row[2]) / odds.total()
		for theirs, value := range row {
			if value < harmful {
				row[theirs] += (expected - value) * waryTrust / 100
			} else {
				row[theirs] += (expected - value) * trust / 100
			}
		}
	}
	return q
}

func (s *search) value(n node, depth int) int {
	key := n.key()
	slot := s.values.slot(key)
	if slot.key == key && int(slot.depth) >= depth {
		return int(slot.value)
	}
	if !s.budget.Spend(1) {
		return 0
	}
	q := s.outcomes(&n, depth)
	_, value := q.solve()
	if value > 0 {
		value-- // what is good is better soon
	}
	if !s.budget.Exhausted() {
		*slot = entry{key: key, value: int32(value), depth: int32(depth)}
	}
	return value
}

// deepen searches one turn further at a time, until the budget runs out or the choice is clear.
func (s *search) deepen(n *node, maxDepth int) matrix {
	q := s.outcomes(n, 1)
	for depth := 2; depth <= maxDepth && !q.clear(); depth++ {
		deeper := s.outcomes(n, depth)
		if s.budget.Exhausted() {
			break
		}
		q = deeper
	}
	return q
}

// clear reports whether some move wins for certain, or all moves but one lose for certain.
func (q *matrix) clear() bool {
	const waiting = 200 // more than a win loses by being far off
	hopeless := 0
	for _, row := range q {
		if min(row[0], row[1], row[2]) > won-waiting {
			return true
		} else if max(row[0], row[1], row[2]) == lost {
			hopeless++
		}
	}
	return hopeless >= len(q)-1
}
