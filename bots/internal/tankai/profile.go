package tankai

import (
	"math"

	"botmatch/referee/game/tank"
)

// traits has a bit for each thing that can be said of a move by the enemy.
type traits uint16

const (
	straight   traits = 1 << iota
	leftward          // it turns left
	struck            // a bullet that is already flying hits it
	astray            // it ends outside the border
	closest           // no other move ends nearer to the own tank
	aimed             // no other move points better at the own tank
	inmost            // no other move ends nearer to the centre
	exposed           // the own tank could shoot it in this turn
	ramming           // the tanks could collide
	traitCount = iota // of the above
)

const (
	fitSteps  = 12 // of gradient ascent, after each turn
	priorPull = 0.3
)

// enemyTraits describes each of the enemy's moves.
func (f *fork) enemyTraits() (all [tank.Moves]traits) {
	all[tank.Forward], all[tank.Left] = straight, leftward
	var distance, miss, offCentre [tank.Moves]int
	firing := f.from.turn%tank.FireEvery == 1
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

func markLeast(all *[tank.Moves]traits, measure [tank.Moves]int, trait traits) {
	least := min(measure[0], measure[1], measure[2])
	for m := range all {
		if measure[m] == least {
			all[m] |= trait
		}
	}
}

// profile learns what the enemy likes in a move, as a multinomial logit over the traits.
type profile struct {
	seen    []decision
	liking  [traitCount]float64
	weights [1 << traitCount]int // how likely a move with these traits is, against the others
}

type decision struct {
	options [tank.Moves]traits
	made    tank.Move
}

// priorLiking expects only that the enemy keeps out of obvious harm.
func priorLiking(trait traits) float64 {
	if trait == struck || trait == astray {
		return -2
	}
	return 0
}

func newProfile() *profile {
	p := &profile{}
	for i := range p.liking {
		p.liking[i] = priorLiking(1 << i)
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
			slope[i] -= float64(priorPull * (p.liking[i] - priorLiking(1<<i)))
			p.liking[i] += slope[i] / (3 * (curvature[i] + 1)) // a damped Newton step, since the traits overlap
		}
		p.tabulate()
	}
}

func (p *profile) tabulate() {
	var products [len(p.weights)]float64
	products[0] = 1
	for i, liking := range p.liking {
		factor := math.Exp(liking)
		for lower := range 1 << i {
			products[1<<i|lower] = products[lower] * factor
		}
	}
	for t, product := range &products {
		p.weights[t] = 1 + int(min(product, 1<<20)*(1<<20))
	}
}

// odds weighs the enemy's moves.
func (p *profile) odds(options [tank.Moves]traits) mix {
	return mix{p.weights[options[0]], p.weights[options[1]], p.weights[options[2]]}
}
