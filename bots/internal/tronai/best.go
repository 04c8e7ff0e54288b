package tronai

import (
	"math/rand/v2"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

const (
	// timePerCell sets the horizon, so that one survey takes a small part of a move's time.
	timePerCell = time.Microsecond
	minHorizon  = 1000
	// cellsPerCheck is how many cells may be surveyed between two looks at the clock.
	cellsPerCheck = 8000
)

// champion chooses between its two searches, and keeps their memory from move to move.
type champion struct {
	board
	rng      *rand.Rand
	effort   botkit.Effort
	surveyor *surveyor
	duel     duel
	solo     solo
}

// Best is the champion. A position costs it 1 to 4 units of work.
func Best(rng *rand.Rand, effort botkit.Effort) botkit.Player {
	c := &champion{rng: rng, effort: effort}
	c.duel.board, c.duel.table = &c.board, make([]entry, tableSize)
	return player(c.choose)
}

func (c *champion) choose(position tron.Position, seat int) game.Direction {
	size := len(position.Rows) * len(position.Rows[0])
	budget := c.effort.Begin(max(cellsPerCheck/size, 1))
	c.load(position, seat)
	c.rehash()
	c.delayedSpeed, c.duel.simultaneous, c.duel.seat = position.DelayedSpeed, position.Simultaneous, seat
	move := game.Up
	if moves := c.moves(nil); len(moves) == 1 {
		move = moves[0]
	} else if len(moves) > 1 {
		move = c.search(moves, budget)
	}
	c.solo.follow(move)
	return move
}

func (c *champion) search(moves []game.Direction, budget *botkit.Budget) game.Direction {
	if c.surveyor == nil || len(c.surveyor.owner) != len(c.cells) {
		horizon := len(c.cells)
		if c.effort.Work == 0 {
			horizon = max(int(c.effort.Time/timePerCell), minHorizon)
		}
		c.surveyor = newSurveyor(len(c.cells), horizon)
	}
	c.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	var view survey
	c.surveyor.survey(&c.board, &view)
	if view.apart() && (!view.canRejoin() || c.surveyor.walledApart(&c.board)) {
		c.delayedSpeed = false // alone, a burst takes the same turns whenever it comes
		c.solo.surveyor, c.solo.budget = c.surveyor, budget
		return c.solo.choose(&c.board, moves[0])
	}
	c.duel.surveyor, c.duel.budget = c.surveyor, budget
	return c.duel.choose(moves)
}
