// Package maps holds the classic Tron maps, so that an installed binary has them.
package maps

import _ "embed" // for the maps' text

// The text of each map, as in its file.
var (
	//go:embed empty_room.txt
	EmptyRoom string
	//go:embed divider.txt
	Divider string
	//go:embed hunger_games.txt
	HungerGames string
	//go:embed joust.txt
	Joust string
)
