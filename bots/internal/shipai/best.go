package shipai

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/spaceships"
)

// These bound the cost of a move, so that 64 champions can share a machine.
const (
	deepest    = 4           // turns that a search looks ahead; the chart judges the rest
	mostPasses = 24          // after which it answers, whatever time is left
	mostOthers = 12          // ships in a search, the nearest
	inSight    = 5 * deepest // cells; two ships close by less than 5 a turn, so one farther off cannot be met

	clockStride = 16 // positions
)

// Best learns how each other ship is flown, and searches for the course that
// gains most angle once the risk of a crash is paid for.
func Best(rng *rand.Rand, effort botkit.Effort) botkit.Player {
	return newChampion(rng, effort, loadTemper())
}

func newChampion(rng *rand.Rand, effort botkit.Effort, numbers temper) botkit.Player {
	c := &champion{rng: rng, effort: effort}
	c.search.temper = numbers
	return player(c.pick)
}

type champion struct {
	rng    *rand.Rand
	effort botkit.Effort
	chart  chart
	pilots []*pilot // by seat
	fliers []flier  // the living ships of the last position
	seats  []int    // theirs
	search search
}

func (c *champion) pick(p *spaceships.Position, seat int) int {
	budget := c.effort.Begin(clockStride)
	c.learn(p, seat)
	me := c.fliers[slices.Index(c.seats, seat)]
	if me.safe.count() <= 1 {
		return me.safe.or(allMoves).first()
	}
	c.prepare(p, seat)
	c.search.budget = budget
	return c.search.choose(c.rng)
}

// learn shows each pilot the move that its ship has just made.
func (c *champion) learn(p *spaceships.Position, own int) {
	if len(c.pilots) != len(p.Ships) {
		c.pilots, c.fliers = make([]*pilot, len(p.Ships)), nil
		for seat := range c.pilots {
			c.pilots[seat] = newPilot(c.search.evidence)
		}
	}
	trails := make([]trail, len(p.Ships))
	for i := range c.fliers {
		f, seat := &c.fliers[i], c.seats[i]
		if move := moveBetween(f.at, p.Ships[seat].At); move >= 0 {
			c.pilots[seat].observe(f, contestOf(f, c.fliers), move)
			trails[seat] = f.trail.then(move)
		}
	}
	c.chart.update(wrecksOf(p), p.Ships[own].Direction)
	c.fliers, c.seats = c.fliers[:0], c.seats[:0]
	for seat, ship := range p.Ships {
		if !ship.Crashed() {
			c.fliers = append(c.fliers, flier{c.chart.site(ship.At, ship.Direction), ship.At, trails[seat]})
			c.seats = append(c.seats, seat)
		}
	}
}

// prepare gives the search this ship and then the nearest others.
func (c *champion) prepare(p *spaceships.Position, own int) {
	from := p.Ships[own].At
	nearest := make([]int, len(c.fliers))
	for i := range nearest {
		nearest[i] = i
	}
	slices.SortStableFunc(nearest, func(a, b int) int {
		return cmp.Compare(squaredDistance(from, c.fliers[a].at), squaredDistance(from, c.fliers[b].at))
	})
	s := &c.search
	s.chart, s.turnsLeft, s.ships = &c.chart, max(p.Turns-p.Turn+1, 1), 0
	for _, i := range nearest[:min(len(nearest), mostOthers+1)] {
		if squaredDistance(from, c.fliers[i].at) <= inSight*inSight {
			s.plies[0][s.ships], s.pilots[s.ships] = c.fliers[i], c.pilots[c.seats[i]]
			s.ships++
		}
	}
}
