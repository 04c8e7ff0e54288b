package mazeai

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/maze"
)

const (
	tourCoins   = 8    // eaten in one rollout
	tourFutures = 4096 // at most for one choice; fewer among many coins, where each costs more
)

// The weights of the rule of thumb, in steps, fitted over the five kinds of board.
// Products are converted before they are added, so that no processor fuses the two.
const (
	nextWalkWeight   = 0.45 // of the expected walk that follows the coin
	strandedWeight   = 0.40 // of its distance from the second nearest coin
	remotenessWeight = 0.40 // of its mean distance from everywhere
	gemShare         = 0.63 // of the worth of a gem that is still in reach afterwards
	gemDistance      = 0.12
	gemSlack         = 0.08 // for each step to spare on the way to that gem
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
	pointWorth float32 // steps that a point takes, learnt from the rollouts
	remoteness float32 // its weight among the present items
}

// choose returns the cell of one of the items, of which there is at least one.
func (p *tourPlanner) choose(start tour, budget *botkit.Budget, rng *rand.Rand) int {
	if p.pointWorth == 0 {
		p.pointWorth = p.centre.mean * 0.7
	}
	sparseness := start.items.sparseness()
	p.remoteness = remotenessWeight * sparseness
	favourite, _ := p.guess(&start)
	candidates := []int{favourite}
	for i := range start.items.all() {
		if i != favourite && len(candidates) < maxCandidates {
			candidates = append(candidates, i)
		}
	}
	var steps, points int
	t := trial{candidates: len(candidates), maxFutures: int(tourFutures * sparseness * sparseness)}
	t.rollout = func(candidate int, d dice) float64 {
		walk := start
		outlook := p.roll(&walk, candidates[candidate], d)
		steps, points = steps+walk.steps, points+walk.points
		return float64(float32(p.pointWorth*float32(walk.points)) - float32(walk.steps) - outlook)
	}
	chosen := candidates[t.run(budget, rng)]
	if points > 0 {
		p.pointWorth += (float32(steps)/float32(points) - p.pointWorth) / 16
	}
	return start.items.list[chosen].cell
}

// roll eats the first item and then follows the rule of thumb. It returns the
// cost in steps of the position in which it stops.
func (p *tourPlanner) roll(walk *tour, next int, d dice) (outlook float32) {
	for coins := 0; coins < tourCoins && next >= 0; {
		if !walk.items.list[next].isGem() {
			coins++
		}
		walk.visit(next, p.sites, &d)
		next, outlook = p.guess(walk)
	}
	for _, i := range walk.items.all() {
		if !i.isGem() {
			outlook += float32(p.remoteness * i.mean)
		}
	}
	return outlook
}

// visit walks to an item, eats it, and forgets the gems that are now out of reach.
func (t *tour) visit(index int, sites []*field, d *dice) {
	target := t.items.list[index].field
	t.steps, t.at = t.steps+t.at.to(target), target
	t.points += t.items.eat(index, t.steps, sites, d)
	for i := t.items.count - 1; i >= 0; i-- {
		if it := t.items.list[i]; it.isGem() && t.steps+t.at.to(it.field) > it.expires {
			t.items.remove(i)
		}
	}
}

// guess is the rule of thumb: the item with the least cost in steps, or -1 if there is none.
// A gem is judged together with the best coin to follow it.
func (p *tourPlanner) guess(t *tour) (best int, least float32) {
	best = -1
	for i, it := range t.items.all() {
		walk := t.at.to(it.field)
		cost := float32(walk)
		if it.isGem() {
			cost += p.afterGem(t, i, t.steps+walk) - 2*p.pointWorth
		} else {
			cost += p.afterCoin(t, i, -1, t.steps+walk)
		}
		if best < 0 || cost < least {
			best, least = i, cost
		}
	}
	return best, least
}

func (p *tourPlanner) afterGem(t *tour, gem, arrival int) float32 {
	least := float32(math.MaxFloat32)
	for i, it := range t.items.all() {
		if !it.isGem() {
			walk := t.items.list[gem].to(it.field)
			least = min(least, float32(walk)+p.afterCoin(t, i, gem, arrival+walk))
		}
	}
	if least == math.MaxFloat32 {
		return 0
	}
	return least
}

// afterCoin is the cost of having just eaten a coin, on the step of arrival.
// It is low next to another coin or a gem, and for a coin that would be costly to come back for.
func (p *tourPlanner) afterCoin(t *tour, coin, eatenGem, arrival int) float32 {
	from := t.items.list[coin].field
	nearest := len(from.capped) - 1
	second := nearest
	cost := -float32(p.remoteness * from.mean)
	for i, it := range t.items.all() {
		switch walk := from.to(it.field); {
		case i == coin || i == eatenGem:
		case !it.isGem():
			nearest, second = min(nearest, walk), min(second, max(nearest, walk))
		case arrival+walk <= it.expires:
			slack := min(it.expires-arrival-walk, maze.GemLoops)
			cost -= max(0, float32(2*gemShare*p.pointWorth)-float32(gemDistance*float32(walk))+float32(gemSlack*float32(slack)))
		}
	}
	return cost + float32(nextWalkWeight*from.capped[nearest]) - float32(strandedWeight*from.capped[second])
}
