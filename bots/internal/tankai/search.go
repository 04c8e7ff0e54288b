package tankai

import (
	"math/bits"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/tank"
)

// aftermath is how many turns are searched once a life has been lost: those until the next shot. The rest adds much work and little news.
const aftermath = tank.FireEvery - 1

// table remembers the values of positions. A new entry replaces an old one in its slot.
type table []entry

type entry struct {
	key          uint64
	value, depth int16
	fears        fears
}

// newTable has room for about so many entries.
func newTable(entries int) table {
	return make(table, 1<<bits.Len(uint(max(1<<12, min(entries, 1<<20)))))
}

func (t table) slot(key uint64) *entry { return &t[key&uint64(len(t)-1)] }

// search looks ahead through simultaneous turns, solving each as a matrix game.
type search struct {
	*temper
	values table
	enemy  *profile
	trust  int // how far, in percent, the enemy is taken to follow its profile and not to play its best
	budget *botkit.Budget
}

// outlook is what a search has found out about a turn.
type outlook struct {
	values  matrix
	options [tank.Moves]traits // the enemy's
	fears   [tank.Moves]fears  // after each of the enemy's moves
}

// outcomes values every pair of moves. Part of each value is what the own move
// gets against the enemy's profile. The result is void if the budget ran out.
func (s *search) outcomes(n *node, depth int) (o outlook) {
	var f fork
	f.open(n)
	q := &o.values
	fearless := steady(-decisiveFear)
	o.fears = [...]fears{fearless, fearless, fearless}
	var next node
	for mine := range tank.Moves {
		for theirs := range tank.Moves {
			f.play(&next, mine, theirs)
			rest := depth - 1
			if next.sides[me].life != n.sides[me].life || next.sides[foe].life != n.sides[foe].life {
				rest = min(rest, aftermath)
			}
			after := standing(&next)
			if next.over || rest == 0 {
				q[mine][theirs] = s.worth(&next)
			} else {
				var later fears
				q[mine][theirs], later = s.value(next, rest)
				copy(after[1:], later[:])
			}
			for turn, feared := range after {
				o.fears[theirs][turn] = max(o.fears[theirs][turn], feared)
			}
		}
	}
	o.options = f.enemyTraits(&o.fears)
	odds := s.enemy.odds(o.options)
	for mine := range q {
		row := &q[mine]
		expected := (odds[0]*row[0] + odds[1]*row[1] + odds[2]*row[2]) / odds.total()
		for theirs, value := range row {
			if value < s.drawn {
				row[theirs] += (expected - value) * s.waryTrust / 100
			} else {
				row[theirs] += (expected - value) * s.trust / 100
			}
		}
	}
	return o
}

// value also returns the least that the enemy has to fear.
func (s *search) value(n node, depth int) (value int, least fears) {
	key := n.key()
	slot := s.values.slot(key)
	if slot.key == key && int(slot.depth) >= depth {
		return int(slot.value), slot.fears
	}
	if !s.budget.Spend(1) {
		return 0, least
	}
	o := s.outcomes(&n, depth)
	_, value = o.values.solve()
	least = leastOf(&o.fears)
	if value > 0 {
		value-- // what is good is better soon
	}
	if !s.budget.Exhausted() {
		*slot = entry{key: key, value: int16(value), depth: int16(depth), fears: least}
	}
	return value, least
}

// deepen searches ever further, until the budget runs out or the choice is clear.
func (s *search) deepen(n *node, maxDepth int) outlook {
	o := s.outcomes(n, 1)
	for depth := 1; depth < maxDepth && !o.values.clear(s.lost); {
		// Past openDepth the map is small, and one turn more adds little.
		depth = min(depth+1+depth/openDepth*depth/2, maxDepth)
		deeper := s.outcomes(n, depth)
		if s.budget.Exhausted() {
			break
		}
		o = deeper
	}
	return o
}

// clear reports whether some move wins for certain, or all moves but one lose for certain.
func (q *matrix) clear(lost int) bool {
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
