package tankai

import (
	"math/rand/v2"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/tank"
)

const (
	clockStride = 128                   // nodes between two looks at the clock
	nodeTime    = 500 * time.Nanosecond // roughly; it only sizes the table

	// In the open a tank can always get away, so the search stops at twice the depth that it supposes
	// of an enemy. From the last map before the endgame's, it may go on to the last turn.
	openDepth   = 2 * len(fears{})
	tightBorder = endgameBorder - 1
	lastTurn    = tank.Size/2*tank.ShrinkEvery + tank.Lives - 1 // from when no map is left, each turn costs a life
)

// DefaultTrust is the result of scripts/tune-champion.
const DefaultTrust = 100

// Best solves the turns ahead as matrix games, and so mixes its moves where one
// alone could be punished. It leans toward beating the moves that the enemy has
// shown a liking for, by trust percent. A unit of work is one position opened.
func Best(trust int, effort botkit.Effort, rng *rand.Rand) botkit.Player {
	return player(newChampion(trust, effort, rng, loadTemper()).choose)
}

func newChampion(trust int, effort botkit.Effort, rng *rand.Rand, numbers *temper) *champion {
	entries := effort.Work
	if entries == 0 {
		entries = int(effort.Time / nodeTime)
	}
	c := &champion{effort: effort, rng: rng, endgame: newEndgame()}
	c.search = search{temper: numbers, values: newTable(entries), enemy: newProfile(numbers), trust: min(trust, 100)}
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
	barred := 2 * c.search.lost
	for m := range tank.Moves {
		if !allowed.has(m) {
			ahead.values[m] = [tank.Moves]int{barred, barred, barred}
		}
	}
	choice, _ := ahead.values.solve()
	return choice.draw(c.rng)
}
