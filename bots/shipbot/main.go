// Shipbot plays Spaceships: the champion, and two baselines.
package main

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/shipai"
	"botmatch/referee/game/spaceships"
)

func main() {
	botkit.Bot{
		Name: "shipbot",
		Game: spaceships.Game,
		Strategies: []botkit.Strategy{
			{
				Name: "best",
				Help: "the champion: learns how the other ships fly, and weighs speed against the risk of a crash",
				New:  func(c botkit.Config) botkit.Player { return shipai.Best(c.Rand, c.Effort) },
			},
			{
				Name: "circle",
				Help: "hugs the sun, and ignores other ships",
				New:  func(botkit.Config) botkit.Player { return shipai.Circle() },
			},
			{
				Name: "deferred",
				Help: "hugs the sun, and keeps off the cells that other ships may land on",
				New:  func(c botkit.Config) botkit.Player { return shipai.Deferred(c.Rand) },
			},
		},
	}.Main()
}
