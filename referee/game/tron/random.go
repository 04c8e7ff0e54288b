package tron

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"botmatch/referee/game"
)

const (
	randomSide       = 17
	minStartDistance = 6
)

// drawMap draws a point-symmetric map in which every open cell can be reached.
// Facing power-ups are alike, so that neither seat is favoured.
func drawMap(rng *rand.Rand, withPowerUps bool) board {
	for {
		b := emptyBoard(randomSide)
		for range 3 + rng.IntN(5) {
			b.drawWall(rng)
		}
		start := b.drawSpace(rng)
		facing := b.mirror(start)
		if abs(start.X-facing.X)+abs(start.Y-facing.Y) < minStartDistance {
			continue
		}
		b.set(start, '1')
		b.set(facing, '2')
		for pairs := 2 + rng.IntN(4); withPowerUps && pairs > 0; pairs-- {
			b.setMirrored(b.drawSpace(rng), drawPowerUp(rng))
		}
		if b.connected(start) {
			return b
		}
	}
}

func abs(n int) int { return max(n, -n) }

func emptyBoard(side int) board {
	rim := strings.Repeat("#", side) + "\n"
	row := "#" + strings.Repeat(" ", side-2) + "#\n"
	return board{width: side, height: side, cells: []byte(rim + strings.Repeat(row, side-2) + rim)}
}

func (b board) mirror(at game.Point) game.Point {
	return game.Point{X: b.width - 1 - at.X, Y: b.height - 1 - at.Y}
}

func (b board) setMirrored(at game.Point, cell byte) {
	b.set(at, cell)
	b.set(b.mirror(at), cell)
}

func (b board) drawSpace(rng *rand.Rand) game.Point {
	for {
		if at := (game.Point{X: rng.IntN(b.width), Y: rng.IntN(b.height)}); b.at(at) == Space {
			return at
		}
	}
}

// drawWall adds a straight wall of up to 5 cells, and its mirror image.
func (b board) drawWall(rng *rand.Rand) {
	at, direction := b.drawSpace(rng), game.Direction(rng.IntN(int(game.Directions)))
	for left := 1 + rng.IntN(5); left > 0 && b.at(at) == Space; left-- {
		b.setMirrored(at, Wall)
		at = at.Step(direction)
	}
}

// connected reports whether every cell but the walls can be reached from start.
func (b board) connected(start game.Point) bool {
	b.cells = slices.Clone(b.cells)
	var flood func(game.Point)
	flood = func(at game.Point) {
		if b.at(at) != Wall {
			b.set(at, Wall)
			for d := range game.Directions {
				flood(at.Step(d))
			}
		}
	}
	flood(start)
	return bytes.Count(b.cells, []byte{Wall}) == b.width*b.height
}
