package tronai

import (
	"math/rand/v2"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai/network"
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

// champion chooses between its searches, and keeps their memory from move to move.
type champion struct {
	board
	rng      *rand.Rand
	effort   botkit.Effort
	surveyor *surveyor
	mirror   *mirror // nil if it does not imitate
	duel     duel
	solo     solo
}

// Best is the champion. A position costs it 1 to 4 units of work.
func Best(rng *rand.Rand, effort botkit.Effort, pruning Pruning) botkit.Player {
	weights, err := network.Decode(fittedWeights)
	if err != nil {
		return func(protocol.Request) (string, error) { return "", err }
	}
	c := newChampion(rng, effort, weights, make([]entry, tableSize))
	c.mirror, c.duel.pruning = new(mirror), pruning
	return player(c.choose)
}

// newChampion needs a table whose length is a power of 2.
func newChampion(rng *rand.Rand, effort botkit.Effort, weights *network.Network, table []entry) *champion {
	c := &champion{rng: rng, effort: effort}
	c.duel.board, c.duel.network, c.duel.table = &c.board, weights, table
	return c
}

func (c *champion) choose(position tron.Position, seat int) game.Direction {
	budget := beginMove(c.effort, position)
	c.prepare(position, seat)
	move := game.Up
	if moves := c.moves(nil); len(moves) == 1 {
		move = moves[0]
	} else if len(moves) > 1 {
		move = c.search(moves, budget)
	}
	c.solo.follow(move)
	return move
}

func (c *champion) prepare(position tron.Position, seat int) {
	width, height := c.width, c.height
	c.load(position, seat)
	c.rehash()
	c.delayedSpeed, c.duel.simultaneous, c.duel.seat = position.DelayedSpeed, position.Simultaneous, seat
	if c.width != width || c.height != height {
		c.surveyor = surveyorFor(&c.board, c.effort, nil)
		if fitsPlanes(&c.board) {
			c.duel.lookout = newScout(&c.board)
		} else {
			c.duel.lookout = newVast(c.surveyor)
		}
	}
	c.duel.lookout.load(&c.board)
}

func (c *champion) search(moves []game.Direction, budget *botkit.Budget) game.Direction {
	c.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	if c.mirror != nil && !c.duel.simultaneous {
		if move, ok := c.mirror.winning(&c.board, moves); ok {
			return move
		}
	}
	view := c.look()
	if c.alone(&view) {
		c.delayedSpeed = false // alone, a burst takes the same turns whenever it comes
		c.solo.surveyor, c.solo.budget = c.surveyor, budget
		return c.solo.choose(&c.board, moves[0])
	}
	c.duel.budget, c.duel.pace = budget, c.duel.pruning.pace(view.span())
	return c.duel.choose(moves)
}

func (c *champion) look() (view survey) {
	c.duel.lookout.survey(&c.board, &view)
	return view
}

// alone reports whether nothing is left to do but find the longest path.
// Traps are left to the two-player search, on boards where it can judge them.
func (c *champion) alone(view *survey) bool {
	if !view.apart() || fitsPlanes(&c.board) && view.own.prizes[traps].count+view.other.prizes[traps].count > 0 {
		return false
	}
	return !view.canRejoin() || c.surveyor.walledApart(&c.board)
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
