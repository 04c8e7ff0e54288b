// Scottybot plays either seat of Trap the Scotty Dog: the champion, and a baseline.
package main

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/scottyai"
	"botmatch/referee/game/scotty"
)

func main() {
	botkit.Bot{
		Name: "scottybot",
		Game: scotty.Game,
		Strategies: []botkit.Strategy{
			{
				Name: "best",
				Help: "the champion: solves the position, and as Scotty plays for the Trapper's mistakes",
				New:  func(c botkit.Config) botkit.Player { return scottyai.Best(c.Rand, c.Effort) },
			},
			{
				Name: "deferred",
				Help: "runs by the widest shortest route; as the Trapper, leaves that route's exit as bait",
				New:  func(c botkit.Config) botkit.Player { return scottyai.Deferred(c.Rand) },
			},
		},
	}.Main()
}
