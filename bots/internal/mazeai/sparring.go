package mazeai

import (
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// seated puts a player in a random seat among rivals, which are all [Nearest] or else mixed.
func seated(own botkit.Player, rivals int, mixed bool, rng *rand.Rand) (players []botkit.Player, seat int) {
	strategies := []func(*rand.Rand) botkit.Player{Nearest}
	if mixed {
		strategies = append(strategies, Random, headlong, racer)
	}
	for range rivals {
		players = append(players, strategies[rng.IntN(len(strategies))](botkit.NewRand(rng.Uint64())))
	}
	seat = rng.IntN(rivals + 1)
	return slices.Insert(players, seat, own), seat
}

// headlong makes for the nearest item as if it were alone, and steps aside at random when a bot is in the way.
func headlong(rng *rand.Rand) botkit.Player {
	var c champion
	return player(func(p maze.Position, me game.Point) game.Direction {
		c.board.load(p)
		c.me = c.board.cell(me)
		if nearest := c.routes(throughBots, 1); len(nearest) > 0 && maze.Safe(p.At(me.Step(nearest[0].first))) {
			return nearest[0].first
		}
		return randomStep(p, me, rng)
	})
}

// racer enters only the races that it can win, takes every other bot to be keen, and looks for no danger.
func racer(rng *rand.Rand) botkit.Player {
	c := hasty(newTemper(firstWeights()), rng.Uint64())
	return player(func(p maze.Position, me game.Point) game.Direction {
		c.orient(p, me)
		c.items, c.keen = c.itemsAt(c.routes(throughBots, maxItems)), c.keen[:0]
		for cell, content := range c.board.cells {
			if isBot(content) && cell != c.me {
				c.keen = append(c.keen, cell)
			}
		}
		moves := c.safeMoves()
		if len(moves) == 0 {
			return game.Up
		}
		detours := c.detours(moves, c.effort.Begin(clockStride))
		return slices.MinFunc(moves, detours.compare)
	})
}
