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

// DefaultTrust is the result of scripts/tune-champion.
const DefaultTrust = 100

// Best solves the turns ahead as matrix games, and so mixes its moves where one
// alone could be punished. It leans toward beating the moves that the enemy has
// shown a liking for, by trust percent. A unit of work is one position opened.
func Best(trust int, effort botkit.Effort, rng *rand.Rand) botkit.Player {
	return player(newChampion(trust, effort, rng).choose)
}

func newChampion(trust int, effort botkit.Effort, rng *rand.Rand) *champion {
	entries := effort.Work
	if entries == 0 {
		entries = int(effort.Time / nodeTime)
	}
	c := &champion{effort: effort, rng: rng, endgame: newEndgame()}
	c.search = search{values: newTable(entries), enemy: newProfile(), trust: min(trust, 100)}
	return c
}

type champion struct {
	effort  botkit.Effort
	rng     *rand.Rand
	search  search
	endgame *endgame
	last    fork               // the turn before
	options [tank.Moves]traits // the enemy's, in that turn
}

func (c *champion) choose(n *node) tank.Move {
	effort, allowed := c.effort, anyMove
	if n.border >= endgameBorder {
		effort = botkit.Effort{Time: effort.Time / 2, Work: (effort.Work + 1) / 2}
		c.endgame.budget = effort.Begin(clockStride)
		allowed = c.endgame.surest(n)
	}
	c.search.budget = effort.Begin(clockStride)
	for m, after := range c.last.sides[foe] {
		if after.pose == n.sides[foe].pose {
			c.search.enemy.learn(decision{options: c.options, made: tank.Move(m)})
		}
	}
	maxDepth := openDepth
	if n.border >= tightBorder {
		maxDepth = max(lastTurn+1-n.turn, tank.Lives)
	}
	ahead := c.search.deepen(n, maxDepth)
	c.last.open(n)
	c.options = ahead.options
	for m := range tank.Moves {
		if !allowed.has(m) {
			ahead.values[m] = [tank.Moves]int{2 * lost, 2 * lost, 2 * lost}
		}
	}
	choice, _ := ahead.values.solve()
	return choice.draw(c.rng)
}
