package scottyai

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/scotty"
)

// Random plays any legal move. For Scotty those include staying, and each step off the board.
func Random(rng *rand.Rand) botkit.Player {
	return func(request protocol.Request) (string, error) {
		p, err := scotty.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		if request.Seat == "TRAPPER" {
			b := boardOf(&p)
			at := pointOf(anyOf(b.vacant(), b.dog, rng))
			return fmt.Sprint(at.X, at.Y), nil
		}
		for {
			dx, dy := rng.IntN(3)-1, rng.IntN(3)-1
			if !p.Blocked(game.Point{X: p.Scotty.X + dx, Y: p.Scotty.Y + dy}) {
				return fmt.Sprint(dx, dy), nil
			}
		}
	}
}

// anyOf draws a cell of the set, or returns the fallback if that is empty.
func anyOf(s set, fallback cell, rng *rand.Rand) cell {
	if s.empty() {
		return fallback
	}
	return slices.Collect(s.cells())[rng.IntN(s.count())]
}

// Deferred follows shortest routes as Scotty, and baits an exit as the Trapper.
func Deferred(rng *rand.Rand) botkit.Player { return player(deferred{rng}) }

type deferred struct{ rng *rand.Rand }

func (d deferred) run(b board) cell {
	m := survey(b.open)
	if m.distance[b.dog] == cutOff {
		return anyOf(b.steps(), b.dog, d.rng)
	}
	return d.highest(m.nearer(b.dog), func(first cell) float64 {
		value, weight := float64(m.rank(first)), 1.0
		for _, c := range d.route(m, first) {
			weight *= 1.2
			value += float64(weight * float64(m.rank(c)))
		}
		return value
	})
}

func (d deferred) trap(b board) cell {
	route := d.route(survey(b.open), b.dog)
	if len(route) == 0 {
		return anyOf(b.steps(), anyOf(b.vacant(), b.dog, d.rng), d.rng)
	}
	first, exit := route[0], route[len(route)-1]
	if first == exit || int(survey(b.blocking(first).open).distance[b.dog]) >= len(route)+2 {
		return first
	}
	if other := d.route(survey(b.blocking(exit).open), b.dog); len(other) > 0 {
		return other[len(other)-1]
	}
	return exit
}

// route leaves out its start, so it is empty from the rim, as from a cell that is cut off.
func (d deferred) route(m *distances, from cell) []cell {
	var route []cell
	for nearer := m.nearer(from); !nearer.empty(); nearer = m.nearer(from) {
		from = d.highest(nearer, func(c cell) float64 { return float64(m.rank(c)) })
		route = append(route, from)
	}
	return route
}

// highest breaks ties at random.
func (d deferred) highest(among set, value func(cell) float64) cell {
	best, bestValue, ties := nowhere, -1.0, 0
	for c := range among.cells() {
		if v := value(c); v > bestValue {
			best, bestValue, ties = c, v, 1
		} else if v == bestValue {
			if ties++; d.rng.IntN(ties) == 0 {
				best = c
			}
		}
	}
	return best
}

const cutOff = 255

// distances counts king's moves to the rim.
type distances struct {
	distance [256]uint8
	rings    []set // the cells at each distance
}

func survey(open set) *distances {
	m := &distances{rings: make([]set, 0, scotty.Size)}
	for c := range m.distance {
		m.distance[c] = cutOff
	}
	for ring := open.and(rim()); !ring.empty(); ring = ring.grown().and(open) {
		for c := range ring.cells() {
			m.distance[c] = uint8(len(m.rings))
		}
		m.rings, open = append(m.rings, ring), open.minus(ring)
	}
	return m
}

func (m *distances) nearer(c cell) set {
	if d := m.distance[c]; d != 0 && d != cutOff {
		return neighbours(c).and(m.rings[d-1])
	}
	return set{}
}

func (m *distances) rank(c cell) int { return m.nearer(c).count() }
