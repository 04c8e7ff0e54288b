package tronai

import (
	"math"

	"botmatch/bots/internal/tronai/network"
	"botmatch/referee/game"
)

// Where each group of the network's features begins.
const (
	landFeatures    = 0                                   // by race and exits
	powerUpFeatures = landFeatures + races*exits          // by coarse race and kind
	sightFeatures   = powerUpFeatures + coarseRaces*kinds // by side, cell around its head, and sight
	edgeFeatures    = sightFeatures + 2*sightCells*sights // by side, edge of the board, and band
	offsetFeatures  = edgeFeatures + 2*4*bands            // by the two bands between the heads
	allFeatures     = offsetFeatures + bands*(bands+1)/2

	_ = uint(network.Features - allFeatures) // they must fit
)

const bands = 13

// bandOf groups distances, more coarsely the larger they are.
var bandOf = func() (table [math.MaxUint8 + 1]uint8) {
	for band, first := range [bands]int{0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 19, 26, 34} {
		for steps := first; steps < len(table); steps++ {
			table[steps] = uint8(band)
		}
	}
	return table
}()

func band(steps int) int { return int(bandOf[min(steps, math.MaxUint8)]) }

// sketch lists the features of a position: the detail that a survey's numbers leave out.
// As there, the amounts only bring the groups to a like size.
type sketch struct {
	counts [sightFeatures]int32
	found  [sightFeatures + 1]uint16
}

// bearing turns a board so that the other player is to the mover's right, and no further
// below than that. So the network learns one case for a position's eight reflections.
type bearing struct{ across, down game.Point }

func (s *sketch) draw(b *board, c *chart, span float32, in *network.Input) {
	s.drawRaces(b, c, span, in)
	heads := [...]game.Point{b.point(b.heads[b.mover]), b.point(b.heads[1-b.mover])}
	dx, dy := heads[1].X-heads[0].X, heads[1].Y-heads[0].Y
	turned := bearing{game.Point{X: 1 - 2*oneIf(dx < 0)}, game.Point{Y: 1 - 2*oneIf(dy < 0)}}
	if dx, dy = max(dx, -dx), max(dy, -dy); dy > dx {
		dx, dy, turned = dy, dx, bearing{turned.down, turned.across}
	}
	in.Add(offsetFeatures+band(dx)*(band(dx)+1)/2+band(dy), 1)
	for side, at := range heads {
		for i, way := range [...]game.Point{turned.across, turned.down} {
			behind, ahead := b.stepsToEdges(at, way)
			first := edgeFeatures + (4*side+2*i)*bands
			in.Add(first+band(behind), 0.5)
			in.Add(first+bands+band(ahead), 0.5)
		}
		s.drawSight(b, c, side, at, turned, in)
	}
}

func (b *board) stepsToEdges(at, way game.Point) (behind, ahead int) {
	behind, ahead = at.X, b.width-1-at.X
	if way.X == 0 {
		behind, ahead = at.Y, b.height-1-at.Y
	}
	if way.X+way.Y < 0 {
		return ahead, behind
	}
	return behind, ahead
}
