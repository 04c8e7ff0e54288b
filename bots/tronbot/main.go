// Tronbot plays Tron: the champion, the course's two search baselines, and a stronger one.
package main

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai"
	"botmatch/referee/game/tron"
)

func main() {
	botkit.Bot{
		Name: "tronbot",
		Game: tron.Game,
		Strategies: []botkit.Strategy{
			{
				Name: "best",
				Help: "the champion: deep search with a learned evaluation, then for the longest path",
				New:  func(c botkit.Config) botkit.Player { return tronai.Best(c.Rand, c.Effort, tronai.TunedPruning()) },
			},
			{
				Name: "chambers",
				Help: "deep alpha-beta on each territory's tree of chambers, then an exact longest path",
				New:  func(c botkit.Config) botkit.Player { return tronai.Chambers(c.Rand, c.Effort) },
			},
			{
				Name: "reach",
				Help: "3-ply alpha-beta on the cells that it can reach",
				New:  func(c botkit.Config) botkit.Player { return tronai.Reach(c.Rand) },
			},
			{
				Name: "voronoi",
				Help: "3-ply alpha-beta on the cells that it reaches first, less the opponent's",
				New:  func(c botkit.Config) botkit.Player { return tronai.Voronoi(c.Rand) },
			},
		},
	}.Main()
}
