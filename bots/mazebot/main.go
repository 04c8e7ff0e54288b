// Mazebot gathers coins in the maze.
package main

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/mazeai"
	"botmatch/referee/game/maze"
)

func main() {
	botkit.Bot{
		Name: "mazebot",
		Game: maze.Game,
		Strategies: []botkit.Strategy{
			{Name: "best", Help: "plans its route by rollouts; a unit of work is one rollout",
				New: func(c botkit.Config) botkit.Player { return mazeai.Best(c.Effort, c.Rand) }},
			{Name: "nearest", Help: "takes a shortest path to the nearest coin, around other bots",
				New: func(c botkit.Config) botkit.Player { return mazeai.Nearest(c.Rand) }},
		},
	}.Main()
}
