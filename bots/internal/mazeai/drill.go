package mazeai

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"botmatch/referee/game"
)

// The schedule of the instinct's training.
const (
	drillRounds  = 30
	roundScares  = 200_000 // new ones in a round
	keptRounds   = 7       // whose scares are learnt from again
	roundLessons = 3 * roundScares
	drillRate    = 0.03

	drillLoops = 80 // at most in one match, since most deaths come early
	drillSlip  = 0.03
	calmRisk   = 0.003 // below this a match is often cut short, having little to teach

	riskFade  = 0.96 // what a death counts for if it comes a loop later
	riskTrace = 0.8  // the share of a target that comes from what happened, and not from the next estimate
)

// scare is an outlook, and the risk that it turned out to have.
type scare struct {
	outlook
	risk float32
}

// drill is one short match after another on one board, among imagined rivals.
type drill struct {
	*scene
	dice dice
}

// deal stages a new crowd, which is as often full as not. Its habits are all one, or mixed with a few hunters.
func (p *drill) deal() {
	d, taken := &p.dice, map[*field]bool{}
	vacant := func() *field {
		for {
			if site := p.sites[d.roll(len(p.sites))]; !taken[site] {
				taken[site] = true
				return site
			}
		}
	}
	c := crowd{me: vacant().cell}
	for range networkCoins {
		c.items.add(item{vacant(), forever})
	}
	rivals := []int{1 + d.roll(4), 1 + d.roll(maxRivals), 1 + d.roll(maxRivals), maxRivals, maxRivals}[d.roll(5)]
	mix := belief{skirting: 0.4, heading: 0.3, wandering: 0.25, hunting: 0.05}
	if d.roll(2) == 0 {
		mix = belief{}
		mix[d.roll(int(hunting))] = 1
	}
	for range min(rivals, p.area-networkCoins-1) {
		c.join(actor{vacant().cell, mix.draw(d)})
	}
	p.stage(&c)
}

// match appends the scares of one match. The champion mostly takes the safest step,
// but strays toward the items or at random, so as to meet the trouble that real play does.
func (p *drill) match(n *instinct, scares []scare) []scare {
	type turn struct {
		least   float32 // risk
		strayed bool
	}
	var turns []turn
	p.deal()
	start, risk, prudence := len(scares), float32(1), 2+p.dice.roll(8)
	for exits := p.exits(p.me); exits != 0; exits = p.exits(p.me) {
		p.prey = p.from(p.me)
		var feelings [game.Directions]feeling
		safest := n.safest(p.scene, exits, &feelings)
		move, least := safest, feelings[safest].risk
		if p.loops == drillLoops || least < calmRisk && p.dice.roll(8) == 0 {
			risk = least
			break
		}
		if p.dice.roll(prudence) == 0 {
			move = p.choices([]habit{heading, heading, wandering}[p.dice.roll(3)], p.me, exits).pick(&p.dice)
		}
		turns, scares = append(turns, turn{least, move != safest}), append(scares, scare{outlook: feelings[move].outlook})
		p.play(move, &p.dice)
	}
	for i, t := range slices.Backward(turns) {
		scares[start+i].risk = risk
		if t.strayed { // what followed says nothing of the safest step
			risk = t.least
		}
		risk = riskFade * (riskTrace*risk + (1-riskTrace)*t.least)
	}
	return scares
}

// correct moves the estimate of a feeling toward a target.
func (n *instinct) correct(f *feeling, target, rate float32) {
	n.feel(f)
	step := rate * (target - f.risk)
	var joint, sum senses
	for u, value := range f.joint {
		if value > 0 {
			joint[u] = step * n.Output[u]
		}
	}
	n.Output.add(step/4, &f.joint)
	for note, grade := range f.overall {
		n.Overall[note][grade].add(1, &joint)
	}
	for u, value := range f.sum {
		if value > 0 {
			sum[u] = joint.dot(&n.Joint[u])
			n.Joint[u].add(value/4, &joint)
		}
	}
	for b := range f.exits {
		var branch senses
		for u, value := range f.branch[b] {
			if value > 0 {
				branch[u] = sum[u]
			}
		}
		for note, grade := range f.branches[b] {
			n.Branch[note][grade].add(1, &branch)
		}
	}
}

// untrainedInstinct feels little risk anywhere.
func untrainedInstinct(rng *rand.Rand) *instinct {
	n := &instinct{Bias: -5}
	scatter := func(rows []senses, size float64) {
		for i := range rows {
			for u := range rows[i] {
				rows[i][u] = float32(size * rng.NormFloat64())
			}
		}
	}
	for note := range n.Branch {
		scatter(n.Branch[note][:], 0.08)
	}
	scatter(n.Joint[:], 0.2)
	for u := range n.Output {
		n.Output[u] = 0.3 * float32(1-u%2*2)
	}
	return n
}

// FitInstinct returns instinct.bin. It learns by temporal differences, mostly on the kinds of board that kill.
func FitInstinct(rng *rand.Rand) ([]byte, error) {
	n := untrainedInstinct(rng)
	var drills []*drill
	for _, kind := range append(kinds(), "line", "columns", "columns", "maze", "maze") {
		sizes := append(slices.Repeat([]string{"m"}, 30), "s", "s")
		if kind == "maze" {
			sizes = append(sizes, "l")
		}
		for _, size := range sizes {
			drills = append(drills, &drill{newScene(generated(kind, size, rng.Uint64()), drillSlip), dice(rng.Uint64())})
		}
	}
	var scares []scare
	var f feeling
	for round := range drillRounds {
		scares = scares[max(0, len(scares)-roundScares*min(round/2, keptRounds)):]
		for enough := len(scares) + roundScares; len(scares) < enough; {
			scares = drills[rng.IntN(len(drills))].match(n, scares)
		}
		for lesson := range roundLessons {
			s := &scares[rng.IntN(len(scares))]
			f.outlook = s.outlook
			n.correct(&f, s.risk, drillRate*(1-float32(round*roundLessons+lesson)/(drillRounds*roundLessons)))
		}
	}
	return binary.Append(nil, binary.LittleEndian, n)
}
