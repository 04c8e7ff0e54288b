package shipai

import (
	"math"
	"slices"

	"botmatch/referee/game"
)

const (
	chartRadius = 12 // three times that of the fastest orbit
	chartSide   = 2*chartRadius + 1
	foresight   = orbitTurns * 3 / 2 // enough to fly in from the chart's edge, and then a whole orbit
	mostSites   = 1 << 14            // kept for the cells off the chart
	ruin        = -1e6               // the worth of a cell with no way out
)

// chart knows the space round the sun as it would be with wrecks but no other ships.
type chart struct {
	direction int // of the ship that worth is for
	wrecks    []game.Point
	near      [2][chartSide * chartSide]*site // by direction, filled on demand
	far       map[farKey]*site
	// worth is the most angle that can be gained from each cell, by the turns left.
	worth [foresight + 1][chartSide * chartSide]float64
	fresh bool // worth takes in every wreck
}

type farKey struct {
	at        game.Point
	direction int
}

func chartIndex(at game.Point) (index int, ok bool) {
	x, y := at.X+chartRadius, at.Y+chartRadius
	return y*chartSide + x, uint(x) < chartSide && uint(y) < chartSide
}

func chartPoint(index int) game.Point {
	return game.Point{X: index%chartSide - chartRadius, Y: index/chartSide - chartRadius}
}

func (c *chart) site(at game.Point, direction int) *site {
	if i, ok := chartIndex(at); ok {
		s := &c.near[(direction+1)/2][i]
		if *s == nil {
			*s = newSite(at, direction, c.wrecks)
		}
		return *s
	}
	key := farKey{at, direction}
	if c.far[key] == nil {
		if c.far == nil || len(c.far) >= mostSites {
			c.far = map[farKey]*site{}
		}
		c.far[key] = newSite(at, direction, c.wrecks)
	}
	return c.far[key]
}

// update takes in new wrecks.
func (c *chart) update(wrecks []game.Point, direction int) {
	for _, wreck := range wrecks {
		if slices.Contains(c.wrecks, wreck) {
			continue
		}
		c.wrecks, c.far = append(c.wrecks, wreck), nil
		for move := range knight {
			if i, ok := chartIndex(landing(wreck, move)); ok {
				c.near[0][i], c.near[1][i], c.fresh = nil, nil, false
			}
		}
	}
	if !c.fresh {
		c.direction, c.fresh = direction, true
		c.appraise()
	}
}

func (c *chart) appraise() {
	type edge struct {
		from, to int16
		gain     float64
	}
	edges := make([]edge, 0, len(knight)*chartSide*chartSide)
	for from := range chartSide * chartSide {
		at := chartPoint(from)
		s := c.site(at, c.direction)
		for move := range knight {
			if to, ok := chartIndex(landing(at, move)); ok && s.safe.has(move) {
				edges = append(edges, edge{int16(from), int16(to), s.gain[move]})
			}
		}
	}
	for turns := 1; turns <= foresight; turns++ {
		now, next := &c.worth[turns], &c.worth[turns-1]
		for i := range now {
			now[i] = ruin
		}
		for _, e := range edges {
			if v := e.gain + next[e.to]; v > now[e.from] {
				now[e.from] = v
			}
		}
	}
}

// worthOf a cell that is off the chart is top speed for the turns that are left once it has flown to the sun.
func (c *chart) worthOf(at game.Point, turns int) float64 {
	if i, ok := chartIndex(at); ok {
		return c.worth[turns][i]
	}
	distance := math.Sqrt(float64(at.X*at.X + at.Y*at.Y))
	return float64(topSpeed * (float64(turns) - distance/2))
}

// The fastest orbit makes three laps in 32 turns.
const (
	orbitTurns = 32
	topSpeed   = 3 * 2 * math.Pi / orbitTurns // radians a turn
)
