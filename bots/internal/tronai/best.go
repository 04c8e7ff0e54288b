package tronai

import (
	"math/rand/v2"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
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
	j, err := fittedJudge()
	if err != nil {
		return func(protocol.Request) (string, error) { return "", err }
	}
	return player(newChampion(rng, effort, j, make([]entry, tableSize)).choose)
}

func newChampion(rng *rand.Rand, effort botkit.Effort, j *judge, table []entry) *champion {
	c := &champion{rng: rng, effort: effort}
	c.duel.board, c.duel.judge, c.duel.table = &c.board, j, table
	return c
}

func (c *champion) choose(position tron.Position, seat int) game.Direction {
	budget := beginMove(c.effort, position)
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
	c.surveyor = surveyorFor(&c.board, c.effort, c.surveyor)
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

func beginMove(effort botkit.Effort, position tron.Position) *botkit.Budget {
	return effort.Begin(max(cellsPerCheck/(len(position.Rows)*len(position.Rows[0])), 1))
}

// surveyorFor returns the last surveyor if that suits the board, and otherwise a new one.
func surveyorFor(b *board, effort botkit.Effort, last *surveyor) *surveyor {
	switch {
	case last != nil && len(last.owner) == len(b.cells):
		return last
	case effort.Work > 0:
		return newSurveyor(len(b.cells), len(b.cells))
	}
	return newSurveyor(len(b.cells), max(int(effort.Time/timePerCell), minHorizon))
}
