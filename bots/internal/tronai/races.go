package tronai

import (
	"math"
	"sync"

	"botmatch/bots/internal/tronai/network"
)

// A race for a cell is who is nearer, the band of its steps, and the band of its lead or that it
// has no rival. The last race is for the heads, and for the cells that nobody can reach.
const (
	races       = 2*bands*(bands+1) + 1
	coarseBands = bands/2 + 1
	coarseRaces = 2*coarseBands*(coarseBands+1) + 1
)

const (
	exits     = 3  // from a cell: four, three, or fewer
	usualSpan = 16 // on boards with more, the amounts of land stop growing
)

// race classes a cell by the players' reach, with so many bands taken as one.
func race(own, other uint8, merged int) int {
	group := func(band int) int { return (band + merged - 1) / merged }
	groups := group(bands-1) + 1
	first, second := int(own-1), int(other-1) // out of reach becomes the furthest
	near, far := min(first, second), max(first, second)
	if near == 0 || near == math.MaxUint8 {
		return 2 * groups * (groups + 1)
	}
	lead := groups
	if far < math.MaxUint8 {
		lead = group(band(far - near))
	}
	return (oneIf(second < first)*groups+group(band(near)))*(groups+1) + lead
}

// landFeatureOf is the feature of a cell with four exits, by the players' reach.
var landFeatureOf = sync.OnceValue(func() *[256][256]uint16 {
	table := new([256][256]uint16)
	for own := range table {
		for other := range table[own] {
			table[own][other] = uint16(landFeatures + race(uint8(own), uint8(other), 1)*exits)
		}
	}
	return table
})

// drawRaces counts the cells and the power-ups of each race.
func (s *sketch) drawRaces(b *board, c *chart, span float32, in *network.Input) {
	features, solid, stride := landFeatureOf(), b.solid, int32(b.stride)
	slots, own, other, found := c.slots, c.reach[0], c.reach[1], 0
	for _, cell := range c.cells {
		slot := slots[cell]
		shut := (uint(solid[cell-1]) + uint(solid[cell+1]) + uint(solid[cell-stride]) + uint(solid[cell+stride])) / blocked
		found = s.count(found, features[own[slot]][other[slot]]+uint16(min(shut, exits-1)))
	}
	for _, cell := range c.powerUps {
		if kind, slot := kindOf(b.cells[cell]), slots[cell]; kind >= 0 {
			found = s.count(found, uint16(powerUpFeatures+race(own[slot], other[slot], 2)*kinds+kind))
		}
	}
	perCell := 2 / span * min(usualSpan/span, 1)
	for _, feature := range s.found[:found] {
		if n := s.counts[feature]; feature >= powerUpFeatures {
			in.Add(int(feature), float32(min(n, 2)))
		} else if feature < powerUpFeatures-exits { // a chart need not list the cells of the last race
			in.Add(int(feature), float32(n)*perCell)
		}
		s.counts[feature] = 0
	}
}

// count notes one more of a feature, and returns how many different ones are now found.
func (s *sketch) count(found int, feature uint16) int {
	n := s.counts[feature]
	s.found[found], s.counts[feature] = feature, n+1
	return found + oneIf(n == 0)
}
