package page

import (
	"cmp"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/internal/show/frames"
)

// meaning is a shape, and whether it is some seat's.
type meaning struct {
	shape game.Shape
	owned bool
}

// meanings says, for each bundled game, what a shape stands for where its name does not.
var meanings = map[string]map[meaning]string{
	"tron":     {{game.Runner, true}: "a bot", {game.Trail, true}: "its trail", {game.Speed, false}: "speed boost"},
	"maze":     {{game.Runner, true}: "a bot"},
	"tank":     {{game.Outside, false}: "outside the border, which costs lives"},
	"connect4": {{game.Disc, true}: "a bot's piece"},
	"bet": {
		{game.Card, false}: "a prize; the raised one is on offer", {game.Card, true}: "a bot's card; the last column is the latest auction",
	},
	"scotty": {
		{game.Dog, true}: "Scotty", {game.Barrier, false}: "a barrier from the start", {game.Trail, true}: "a barrier of the Trapper's",
		{game.Outside, false}: "off the board, where Scotty escapes",
	},
	"spaceships": {{game.Outside, false}: "all that is beyond the picture"},
}

// legend is a user's game's own. A bundled game's explains each shape that is more than background.
func legend(f *frames.Sequence) []game.LegendEntry {
	if f.Match.Spec.Own != nil {
		return f.Legend
	}
	background := []game.Shape{game.Floor, game.Felt, game.Space, game.Hole, game.Label}
	seen := map[meaning]bool{}
	var entries []game.LegendEntry
	for _, l := range f.Layers {
		if m := (meaning{l.Shape, l.Seat != game.NoSeat}); !seen[m] && !slices.Contains(background, l.Shape) {
			seen[m], entries = true, append(entries, game.LegendEntry{Sprite: l.Sprite, Name: cmp.Or(meanings[f.Game.Name][m], string(l.Shape))})
		}
	}
	return entries
}
