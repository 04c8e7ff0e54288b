package mazeai

import (
	"cmp"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// These bound the effort of a step among rivals, to a few milliseconds.
const (
	dangerLoops   = 3                           // in one rollout, after which the instinct judges
	dangerFutures = 32                          // for one step
	guessFutures  = dangerFutures / dangerLoops // the instinct's first guess counts as one more loop's evidence
	alarmingRisk  = 0.5 / dangerFutures         // a smaller one would seldom show in the futures
)

// safeMoves lists the moves that do not kill, in random order.
func (c *champion) safeMoves() (moves []game.Direction) {
	for _, d := range c.rng.Perm(int(game.Directions)) {
		if maze.Safe(c.board.cells[c.me+c.board.steps[d]]) {
			moves = append(moves, game.Direction(d))
		}
	}
	return moves
}

// byMove holds a cost in steps, or a risk, for each direction.
type byMove [game.Directions]float32

func (m *byMove) compare(a, b game.Direction) int { return cmp.Compare(m[a], m[b]) }

// wisest returns the move for which the detour and the risk of being shut in cost least together.
//
// Every bot changes the colour of its square in every loop. So a bot at an odd distance, a blocker,
// can stand in the champion's way but never the reverse, and one at an even distance is never in the way.
func (c *champion) wisest(moves []game.Direction, detours byMove, budget *botkit.Budget) game.Direction {
	if !slices.ContainsFunc(c.others, func(r rival) bool { return c.terrain.from(c.me).distance[r.cell]%2 == 1 }) {
		return slices.MinFunc(moves, detours.compare)
	}
	s, now := c.scene, crowd{me: c.me, items: c.items}
	for _, other := range c.others {
		now.join(actor{other.cell, other.belief.likeliest()})
	}
	s.prey = c.terrain.from(c.me)
	s.stage(&now)
	var feelings [game.Directions]feeling
	var risks byMove
	trainedInstinct().safest(s, s.exits(c.me), &feelings)
	for _, d := range moves {
		risks[d] = feelings[d].risk
	}
	if favourite := c.temper.cheapest(moves, detours, risks); risks[favourite] < alarmingRisk {
		return favourite
	}
	return c.temper.cheapest(moves, detours, c.rehearse(now, moves, risks, budget))
}

// cheapest weighs detours against risks. A risk that is only a little above the least may be the instinct's error, and is not paid for.
func (t *temper) cheapest(moves []game.Direction, costs, risks byMove) game.Direction {
	least := risks[slices.MinFunc(moves, risks.compare)]
	excused := least + float32(t.doubt*least*(1-least))
	for _, d := range moves {
		costs[d] += float32(t.life*max(0, risks[d]-excused)) + risks[d] // which settles ties
	}
	return slices.MinFunc(moves, costs.compare)
}

// rehearse improves on the guessed risks by playing each move through the same futures, with habits drawn from the beliefs.
// The guess keeps the weight of a few futures, since it allows for traps that are too rare to be drawn.
func (c *champion) rehearse(now crowd, moves []game.Direction, risks byMove, budget *botkit.Budget) byMove {
	for future := 1; future <= dangerFutures && budget.Spend(len(moves)); future++ {
		d := dice(c.rng.Uint64())
		for i := range c.others {
			now.rivals[i].habit = c.others[i].belief.draw(&d)
		}
		for _, move := range moves {
			same := d
			c.scene.stage(&now)
			risks[move] += (trainedInstinct().riskAfter(c.scene, move, &same) - risks[move]) / float32(guessFutures+future)
		}
	}
	return risks
}

// riskAfter plays a move and then the safest ones, and returns the risk that is left: 1 if the champion was shut in.
func (n *instinct) riskAfter(s *scene, move game.Direction, d *dice) (risk float32) {
	for loop := 1; loop <= dangerLoops; loop++ {
		s.play(move, d)
		switch exits := s.exits(s.me); {
		case exits == 0:
			return 1
		case exits.count() == 1 && loop < dangerLoops:
			move = exits.first()
		default:
			var feelings [game.Directions]feeling
			move = n.safest(s, exits, &feelings)
			risk = feelings[move].risk
		}
	}
	return risk
}

// exposed reports whether the other bots could all at once step into every way
// out of a cell. Those that stand in the way now must move, so they do not count.
func (g *grid) exposed(cell int) bool { return g.canBlock(cell, 0, [game.Directions]int{}) }

// canBlock looks for a different bot for each exit, from the given one on.
func (g *grid) canBlock(cell int, exit game.Direction, blockers [game.Directions]int) bool {
	if exit == game.Directions {
		return true
	}
	door := cell + g.steps[exit]
	if g.cells[door] == maze.Wall {
		return g.canBlock(cell, exit+1, blockers)
	}
	for _, step := range g.steps {
		if bot := door + step; isBot(g.cells[bot]) && bot != blockers[0] && bot != blockers[1] && bot != blockers[2] {
			blockers[exit] = bot
			if g.canBlock(cell, exit+1, blockers) {
				return true
			}
		}
	}
	return false
}
