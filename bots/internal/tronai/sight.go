package tronai

import (
	"botmatch/bots/internal/tronai/network"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// A head sees the square around it, but for three cells at each corner.
const (
	sightRadius = 3
	sightSide   = 2*sightRadius + 1
	sightCells  = sightSide*sightSide - 4*3 - 1
)

// inSight places those cells in the square.
var inSight = func() (cells []game.Point) {
	for y := range sightSide {
		for x := range sightSide {
			if steps := max(x-sightRadius, sightRadius-x) + max(y-sightRadius, sightRadius-y); 0 < steps && steps <= sightRadius+1 {
				cells = append(cells, game.Point{X: x, Y: y})
			}
		}
	}
	return cells
}()

// What a head can see on a cell, after the kinds of power-up.
const (
	seenOwn = kinds + iota // the mover's land
	seenOther
	seenNobodys
	seenBarrier
	seenWall
	sights
)

// sightOf is by a cell's content, and by whether it is the mover's, the other player's or nobody's.
var sightOf = func() (table [256][3]uint8) {
	for content := range table {
		for owner := range table[content] {
			seen := kindOf(byte(content))
			switch content {
			case tron.Space, head:
				seen = seenOwn + owner
			case tron.Barrier:
				seen = seenBarrier
			case tron.Wall:
				seen = seenWall
			}
			table[content][owner] = uint8(seen)
		}
	}
	return table
}()

// drawSight lists what a side's head sees, but for its own land, which is the usual sight. Off the board it sees the outer wall.
func (s *sketch) drawSight(b *board, c *chart, side int, at game.Point, turned bearing, in *network.Input) {
	along := func(way game.Point, steps int) int {
		return min(max(at.Y+steps*way.Y, 0), b.height-1)*b.stride + min(max(at.X+steps*way.X, 0), b.width-1)
	}
	var columns, rows [sightSide]int
	for i := range sightSide {
		columns[i], rows[i] = along(turned.across, i-sightRadius)-b.heads[b.mover^side], along(turned.down, i-sightRadius)
	}
	own, other, found := c.reach[0], c.reach[1], 0
	for i, p := range inSight {
		cell := rows[p.Y] + columns[p.X]
		slot := c.slots[cell]
		owner := oneIf(other[slot]-1 < own[slot]-1) + 2*oneIf(own[slot]|other[slot] == 0)
		seen := int(sightOf[b.cells[cell]][owner])
		s.found[found] = uint16((side*sightCells+i)*sights + seen)
		found += oneIf(seen != seenOwn+side)
	}
	for _, feature := range s.found[:found] {
		in.Add(sightFeatures+int(feature), 0.3)
	}
}
