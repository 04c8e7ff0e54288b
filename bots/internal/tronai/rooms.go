package tronai

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// The sides of the rooms that the champion learns in, within their walls. A match's cost
// grows with the fourth power of the side, so only one room in largeEvery is large.
const (
	shortestSide = 9
	usualSide    = 18
	longestSide  = 44
	largeEvery   = 64
)

// drawMap returns a bundled map, most often the varied one, or a room.
func drawMap(rng *rand.Rand) game.Map {
	switch n := rng.IntN(20); {
	case n < 11:
		bundled := tron.Game.Maps[rng.IntN(len(tron.Game.Maps))]
		if bundled.Name == "divider" { // the players never meet there, so it is drawn again
			bundled = tron.Game.Maps[rng.IntN(len(tron.Game.Maps))]
		}
		return bundled
	case n < 13:
		return game.Map{Name: tron.Game.VariedMap}
	}
	return drawRoom(rng)
}

// drawRoom returns a room that may have scattered walls or power-ups, and in which the players usually face each other.
func drawRoom(rng *rand.Rand) game.Map {
	width := shortestSide + rng.IntN(usualSide-shortestSide+1)
	if rng.IntN(largeEvery) == 0 {
		width = usualSide + rng.IntN(longestSide-usualSide+1)
	}
	height := width - rng.IntN(2)*rng.IntN(width/3)
	inside := bytes.Repeat([]byte{tron.Space}, width*height)
	place := func(first, facing byte) {
		cell := rng.IntN(len(inside) / 2)
		inside[cell], inside[len(inside)-1-cell] = first, facing
	}
	for range oneIf(rng.IntN(4) == 0) * rng.IntN(len(inside)/10) {
		place(tron.Wall, tron.Wall)
	}
	for range oneIf(rng.IntN(4) == 0) * rng.IntN(8) {
		place('?', '?')
	}
	if rng.IntN(4) == 0 {
		place('1', tron.Space)
		inside[len(inside)-1-rng.IntN(len(inside)/2)] = '2'
	} else {
		place('1', '2')
	}
	rim := strings.Repeat("#", width+2) + "\n"
	text := rim
	for row := range slices.Chunk(inside, width) {
		text += "#" + string(row) + "#\n"
	}
	return game.Map{Name: "room", Text: text + rim}
}
