package mazeai

import (
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
)

// These set the effort of a choice. They are limits on time and memory, and weigh nothing.
const (
	networkHorizon = 2    // coins eaten in one rollout
	ruleHorizon    = 8    // the same under the rule of thumb, which judges the last position less well
	tourFutures    = 4096 // at most for one choice; fewer among many coins, where each costs more
	sprintPoints   = 6    // with time for fewer points than this, rollouts go to the end of the match
	worthMemory    = 16   // choices over which the worth of a point is averaged
)

// tour is an imagined walk from item to item, with nobody else eating.
type tour struct {
	at            *field
	items         items
	steps, points int
}

// tourPlanner chooses what to eat next, for the most points a step in the long run.
type tourPlanner struct {
	*terrain
	rule                // as it applies to the present items
	pointWorth float32  // steps that a point takes; under the rule of thumb, learnt from the rollouts
	horizon    int      // coins that one rollout eats
	network    *network // nil when the rule of thumb stands in for it
}

// adapt picks the way of judging positions that suits the number of coins.
func (p *tourPlanner) adapt(s *items) {
	p.network, p.horizon = nil, ruleHorizon
	p.follow(fittedRule(), s)
	if s.coins() == networkCoins {
		p.network, p.horizon = trainedNetwork(), networkHorizon
	}
	if p.network != nil || p.pointWorth == 0 {
		p.pointWorth = networkPointWorth * p.span
	}
}

// choose returns the cell of one of the items, of which there is at least one.
// The match is expected to end after lastStep.
func (p *tourPlanner) choose(start tour, lastStep int, budget *botkit.Budget, rng *rand.Rand) int {
	p.adapt(&start.items)
	sparseness := start.items.sparseness()
	favourite, _ := p.guess(&start)
	favourite = start.onTheWay(favourite)
	candidates := []int{favourite}
	for i := range start.items.all() {
		if i != favourite && start.onTheWay(i) == i && len(candidates) < maxCandidates {
			candidates = append(candidates, i)
		}
	}
	var steps, points int
	sprinting := float32(lastStep) < sprintPoints*p.pointWorth
	t := trial{candidates: len(candidates), maxFutures: int(tourFutures * sparseness * sparseness)}
	t.rollout = func(candidate int, d dice) float64 {
		walk := start
		if sprinting {
			p.sprint(&walk, candidates[candidate], lastStep, d)
			return float64(walk.points)
		}
		outlook := p.roll(&walk, candidates[candidate], d)
		steps, points = steps+walk.steps, points+walk.points
		return float64(float32(p.pointWorth*float32(walk.points)) - float32(walk.steps) - outlook)
	}
	chosen := candidates[t.run(budget, rng)]
	if p.network == nil && points > 0 {
		p.pointWorth += (float32(steps)/float32(points) - p.pointWorth) / worthMemory
	}
	return start.items.list[chosen].cell
}

// roll eats the first item and then follows its guesses. It returns the
// cost in steps of the position in which it stops.
func (p *tourPlanner) roll(walk *tour, next int, d dice) (outlook float32) {
	for coins := 0; coins < p.horizon && next >= 0; {
		if !walk.visit(next, p.sites, &d).isGem() {
			coins++
		}
		next, outlook = p.guess(walk)
	}
	for _, i := range walk.items.all() {
		if p.network == nil && !i.isGem() {
			outlook += float32(p.remoteness * i.mean)
		}
	}
	return outlook
}

// sprint eats the first item and then whatever pays soonest, until nothing is in reach by the last step.
func (p *tourPlanner) sprint(walk *tour, next, lastStep int, d dice) {
	for next >= 0 && walk.steps+walk.at.to(walk.items.list[walk.onTheWay(next)].field) <= lastStep {
		walk.visit(next, p.sites, &d)
		next = -1
		least := forever
		for i, it := range walk.items.all() {
			steps := walk.at.to(it.field)
			if perPoint := 2 * steps / it.points(); walk.steps+steps <= lastStep && perPoint < least {
				next, least = i, perPoint
			}
		}
	}
}

// onTheWay is the first item that can be eaten on a shortest way to the given one, which may be that one itself.
func (t *tour) onTheWay(index int) int {
	target := t.items.list[index].field
	whole := t.at.to(target)
	least := whole
	for i, it := range t.items.all() {
		if walk := t.at.to(it.field); walk < least && walk+target.to(it.field) == whole {
			index, least = i, walk
		}
	}
	return index
}

// visit walks toward an item, eats the first on the way, and forgets the gems that are now out of reach.
func (t *tour) visit(index int, sites []*field, d *dice) (eaten item) {
	index = t.onTheWay(index)
	eaten = t.items.list[index]
	t.steps, t.at = t.steps+t.at.to(eaten.field), eaten.field
	t.points += t.items.eat(index, t.steps, sites, d)
	t.forgetLostGems()
	return eaten
}

func (t *tour) forgetLostGems() {
	for i := t.items.count - 1; i >= 0; i-- {
		if it := t.items.list[i]; it.isGem() && t.steps+t.at.to(it.field) > it.expires {
			t.items.remove(i)
		}
	}
}
