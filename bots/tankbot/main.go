// Tankbot plays Tank War.
package main

import (
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tankai"
	"botmatch/referee/game/tank"
)

func main() {
	botkit.Bot{
		Name: "tankbot",
		Game: tank.Game,
		Strategies: []botkit.Strategy{
			{Name: "best", DefaultN: tankai.DefaultTrust, Help: "solves the turns ahead as matrix games, and trusts what it learns of the enemy that many percent; a unit of work is one position",
				New: func(c botkit.Config) botkit.Player { return tankai.Best(c.N, c.Effort, c.Rand) }},
			{Name: "forward", Help: "never turns",
				New: func(botkit.Config) botkit.Player { return tankai.Forward() }},
			{Name: "dodge", Help: "looks one turn ahead: avoids bullets, else gets inside the border, else aims",
				New: func(botkit.Config) botkit.Player { return tankai.Dodge() }},
			{Name: "minimax", DefaultN: 4, Help: "alpha-beta, that many turns deep, on lives and distance from the centre",
				New: func(c botkit.Config) botkit.Player { return tankai.Minimax(c.N, c.Rand) }},
		},
	}.Main()
}
