package tankai

import (
	"math"

	"botmatch/referee/game/tank"
)

// traits has a bit for each thing that can be said of a move by the enemy.
type traits uint16

const (
	straight     traits = 1 << iota
	leftward            // it turns left
	struck              // a bullet that is already flying hits it
	astray              // it ends outside the border
	closest             // no other move ends nearer to the own tank
	aimed               // no other move points better at the own tank
	inmost              // no other move ends nearer to the centre
	exposed             // the own tank could shoot it in this turn
	ramming             // the tanks could collide
	careless            // a search of two turns would show a safer move
	shortsighted        // one of four would
	yielding            // one of four would show a safer move, or one that keeps more ground
	traitCount   = iota // of the above
)

const (
	fitSteps   = traitCount // of gradient ascent after each turn; they go on from the last turn's, so a few suffice
	halfTraits = (traitCount + 1) / 2
)

// enemyTraits describes each of the enemy's moves, given what it has to fear after each.
func (f *fork) enemyTraits(feared *[tank.Moves]fears) (all [tank.Moves]traits) {
	all[tank.Forward], all[tank.Left] = straight, leftward
	var distance, miss, offCentre [tank.Moves]int
	firing, least := f.from.turn%tank.FireEvery == 1, leastOf(feared)
	for m := range f.sides[foe] {
		after := &f.sides[foe][m]
		ahead, aside := after.pose.bearing(f.from.sides[me].pose)
		distance[m], miss[m], offCentre[m] = abs(ahead)+aside, aimError(ahead, aside), int(after.offCentre)
		if after.hits > 0 {
			all[m] |= struck
		}
		if after.astray {
			all[m] |= astray
		}
		if feared[m][1].lives() > least[1].lives() {
			all[m] |= careless
		}
		if feared[m][3].lives() > least[3].lives() {
			all[m] |= shortsighted
		}
		if feared[m][3] > least[3] {
			all[m] |= yielding
		}
		if distance[m] > 2+tank.BulletSpeed {
			continue
		}
		for _, own := range &f.sides[me] {
			if ahead, aside := own.pose.bearing(after.pose); aside == 0 && ahead == 0 {
				all[m] |= ramming
			} else if aside == 0 && ahead > 0 && firing {
				all[m] |= exposed
			}
		}
	}
	markLeast(&all, distance, closest)
	markLeast(&all, miss, aimed)
	markLeast(&all, offCentre, inmost)
	return all
}

// markLeast compares the moves that keep out of obvious harm, if there are any.
func markLeast(all *[tank.Moves]traits, measure [tank.Moves]int, trait traits) {
	for m := range all {
		if all[m]&(struck|astray) != 0 {
			measure[m] += 1 << 10
		}
	}
	least := min(measure[0], measure[1], measure[2])
	for m := range all {
		if measure[m] == least {
			all[m] |= trait
		}
	}
}

// profile learns what the enemy likes in a move, as a multinomial logit over the traits.
type profile struct {
	*temper
	seen   []decision
	liking [traitCount]float64
	// factors say how likely a move is against the others, by the low and by the high half of its traits.
	factors [2][1 << halfTraits]float64
}

type decision struct {
	options [tank.Moves]traits
	made    tank.Move
}

// priorLiking expects only that the enemy keeps out of the harm that a shallow search shows.
func (p *profile) priorLiking(trait traits) float64 {
	if trait&(struck|astray|careless|shortsighted) != 0 {
		return -p.aversion
	}
	return 0
}

func newProfile(numbers *temper) *profile {
	p := &profile{temper: numbers}
	for i := range p.liking {
		p.liking[i] = p.priorLiking(1 << i)
	}
	p.tabulate()
	return p
}

// learn adds a decision, and moves toward the likings that best explain them all.
func (p *profile) learn(d decision) {
	p.seen = append(p.seen, d)
	for range fitSteps {
		var slope, curvature [traitCount]float64
		for _, d := range p.seen {
			odds := p.odds(d.options)
			for i := range p.liking {
				expected := 0
				for m, option := range d.options {
					expected += odds[m] * int(option>>i&1)
				}
				chance := float64(expected) / float64(odds.total())
				slope[i] += float64(d.options[d.made]>>i&1) - chance
				curvature[i] += float64(chance * (1 - chance))
			}
		}
		for i := range p.liking {
			slope[i] -= float64(p.priorPull * (p.liking[i] - p.priorLiking(1<<i)))
			p.liking[i] += slope[i] / (3 * (curvature[i] + 1)) // a damped Newton step, since the traits overlap
		}
		p.tabulate()
	}
}

func (p *profile) tabulate() {
	p.factors[0][0], p.factors[1][0] = 1, 1
	for i, liking := range p.liking {
		products, bit, factor := &p.factors[i/halfTraits], 1<<(i%halfTraits), math.Exp(liking)
		for lower := range bit {
			products[bit|lower] = products[lower] * factor
		}
	}
}

// odds weighs the enemy's moves.
func (p *profile) odds(options [tank.Moves]traits) (x mix) {
	for m, t := range options {
		x[m] = 1 + int(min(p.factors[0][t%(1<<halfTraits)]*p.factors[1][t>>halfTraits], 1<<20)*(1<<20))
	}
	return x
}
