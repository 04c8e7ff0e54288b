// Betbot plays Bet: the champion, and three baselines.
package main

import (
	"botmatch/bots/internal/betai"
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/bet"
)

func main() {
	botkit.Bot{
		Name: "betbot",
		Game: bet.Game,
		Strategies: []botkit.Strategy{
			{
				Name: "best",
				Help: "the champion: learns how each opponent bids, and plans the round against that",
				New:  func(c botkit.Config) botkit.Player { return betai.Best(c.Rand, c.Effort) },
			},
			{
				Name: "mirror",
				Help: "bids the prize's own value",
				New:  func(botkit.Config) botkit.Player { return betai.Shifted(0) },
			},
			{
				Name: "plus-one",
				Help: "bids one more than the prize, and 2 for the 14",
				New:  func(botkit.Config) botkit.Player { return betai.Shifted(1) },
			},
			{
				Name: "deferred",
				Help: "plus-one at first, then outbids what the others bid in the round before",
				New:  func(botkit.Config) botkit.Player { return betai.Deferred() },
			},
		},
	}.Main()
}
