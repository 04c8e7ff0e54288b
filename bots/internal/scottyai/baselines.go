package scottyai

import (
	"fmt"
	"math"
	"math/rand/v2"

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
	skip := rng.IntN(max(s.count(), 1))
	for c := range s.cells() {
		skip--
		if skip < 0 {
			return c
		}
	}
	return fallback
}

// Deferred follows shortest routes as Scotty, and baits an exit as the Trapper.
//
// A cell's rank is the number of its neighbours that are nearer to the rim. A
// route always steps to the nearer neighbour of highest rank, and ends at an exit.
// Scotty takes the route with the greatest sum of ranks, each weighing 1.2 times
// the one before. The Trapper blocks the route's first cell if that is the exit,
// shuts Scotty in or costs him two steps. Otherwise it blocks the exit that he
// would use without his own, which stays open as bait, or failing that his own.
func Deferred(rng *rand.Rand) botkit.Player { return player(&deferred{rng: rng}) }

type deferred struct {
	rng   *rand.Rand
	rings []set // from the last survey: the cells at each distance from the rim
	path  []cell
}

func (d *deferred) recall(board) {}

func (d *deferred) run(b board) cell {
	distance, free := d.survey(b)
	if !free {
		return anyOf(b.steps(), b.dog, d.rng)
	}
	return highest(d.nearer(b.dog, distance), d.rng, func(first cell) float64 {
		value, weight := d.rank(first, distance-1), 1.0
		for k, c := range d.routeFrom(first, distance-1) {
			weight *= 1.2
			value += float64(weight * d.rank(c, distance-2-k))
		}
		return value
	})
}

func (d *deferred) trap(b board) cell {
	route := d.route(b)
	if len(route) == 0 {
		return d.crowd(b)
	}
	return d.bait(b, route)
}

func (d *deferred) bait(b board, route []cell) cell {
	first, exit := route[0], route[len(route)-1]
	if distance, free := d.survey(b.blocking(first)); first == exit || !free || distance >= len(route)+2 {
		return first
	}
	if other := d.route(b.blocking(exit)); len(other) > 0 {
		return other[len(other)-1]
	}
	return exit
}

// crowd picks one of Scotty's neighbours, or if he has none, any cell.
func (d *deferred) crowd(b board) cell {
	if b.steps().empty() {
		return b.vacant().first()
	}
	return anyOf(b.steps(), nowhere, d.rng)
}

// survey counts king's moves from the rim, as far as Scotty if he can be reached.
func (d *deferred) survey(b board) (distance int, free bool) {
	d.rings = d.rings[:0]
	for ring := b.open.and(rim()); !ring.empty(); ring = ring.grown().and(b.open) {
		if ring.has(b.dog) {
			return len(d.rings), true
		}
		d.rings, b.open = append(d.rings, ring), b.open.minus(ring)
	}
	return 0, false
}

// route leaves out Scotty's own cell, so it is empty if he is on the rim or cut
// off. It holds until the next one is made.
func (d *deferred) route(b board) []cell {
	distance, _ := d.survey(b)
	return d.routeFrom(b.dog, distance)
}

func (d *deferred) routeFrom(from cell, distance int) []cell {
	d.path = d.path[:0]
	for ; distance > 0; distance-- {
		from = highest(d.nearer(from, distance), d.rng, func(c cell) float64 { return d.rank(c, distance-1) })
		d.path = append(d.path, from)
	}
	return d.path
}

func (d *deferred) nearer(c cell, distance int) set {
	if distance == 0 {
		return set{}
	}
	return neighbours(c).and(d.rings[distance-1])
}

func (d *deferred) rank(c cell, distance int) float64 { return float64(d.nearer(c, distance).count()) }

// highest breaks ties at random.
func highest(among set, rng *rand.Rand, value func(cell) float64) cell {
	best, bestValue, ties := nowhere, math.Inf(-1), 0
	for c := range among.cells() {
		if v := value(c); v > bestValue {
			best, bestValue, ties = c, v, 1
		} else if v == bestValue {
			ties++
			if rng.IntN(ties) == 0 {
				best = c
			}
		}
	}
	return best
}
