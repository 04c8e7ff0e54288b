// Package all lists the games.
//
// It is the one place that names them all: commands reach a game through [Find]
// or [Games], so a new one needs only its line here.
package all

import (
	"botmatch/referee/game"
	"botmatch/referee/game/bet"
	"botmatch/referee/game/connect4"
	"botmatch/referee/game/maze"
	"botmatch/referee/game/scotty"
	"botmatch/referee/game/spaceships"
	"botmatch/referee/game/tank"
	"botmatch/referee/game/tankrules"
	"botmatch/referee/game/tron"
	"botmatch/referee/typo"
)

// Games returns every game, in the order of the manual.
func Games() []*game.Game {
	return []*game.Game{
		tron.Game,
		maze.Game,
		tank.Game,
		connect4.Game,
		bet.Game,
		scotty.Game,
		spaceships.Game,
	}
}

// Find returns the game of a name, or an error that suggests the nearest.
// It also finds tank-rules, which is an exercise and so is not listed.
func Find(name string) (*game.Game, error) {
	if name == tankrules.Game.Name {
		return tankrules.Game, nil
	}
	var names []string
	for _, g := range Games() {
		if g.Name == name {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return nil, typo.Unknown("game", name, names)
}
