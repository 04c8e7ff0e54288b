package tankai

import (
	"math/rand/v2"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/tank"
)

const (
	clockStride = 128 // nodes between two looks at the clock
	nodeTime    = 500 * time.Nanosecond

	// In the open a tank can always get away, so the search stops at openDepth
	// turns. Once the border has reached tightBorder, it may go on to the last.
	openDepth   = 8
	tightBorder = 7
	lastTurn    = 164
)

// Best solves the turns ahead as matrix games, and so mixes its moves where one
// alone could be punished. It leans toward beating the moves that the enemy has
// shown a liking for. A unit of work is one position opened.
func Best(effort botkit.Effort, rng *rand.Rand) botkit.Player {
	entries := effort.Work
	if entries == 0 {
		entries = int(effort.Time / nodeTime)
	}
	s := &search{values: newTable(entries), enemy: newProfile()}
	var last fork
	return player(func(n *node) tank.Move {
		s.budget = effort.Begin(clockStride)
		for m, after := range last.sides[foe] {
			if after.pose == n.sides[foe].pose {
				s.enemy.learn(decision{options: last.enemyTraits(), made: tank.Move(m)})
			}
		}
		last.open(n)
		maxDepth := openDepth
		if n.border >= tightBorder {
			maxDepth = max(lastTurn+1-n.turn, tank.Lives)
		}
		choice, _ := new(s.deepen(n, maxDepth)).solve()
		return choice.draw(rng)
	})
}
