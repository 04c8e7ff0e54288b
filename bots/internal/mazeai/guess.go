package mazeai

import (
	_ "embed"
	"math/bits"

	"botmatch/bots/internal/tuned"
	"botmatch/referee/game/maze"
)

// gemRun is the most gems in a row that a guess considers.
const gemRun = 2

// rule holds the weights of the rule of thumb, in steps.
// Products are converted before they are added, so that no processor fuses the two.
type rule struct {
	nextWalk    float32 // of the expected walk that follows the coin
	stranded    float32 // of its distance from the second nearest coin
	remoteness  float32 // of its mean distance from everywhere
	gemShare    float32 // of the worth of a gem that is still in reach afterwards
	gemDistance float32
	gemSlack    float32 // for each step to spare on the way to that gem
}

// ruleWeights is written by scripts/fit-maze.
//
//go:embed guess.txt
var ruleWeights string

func ruleTable() tuned.Table {
	return tuned.Table{Columns: 1, Rows: []string{"next-walk", "stranded", "remoteness", "gem-share", "gem-distance", "gem-slack"}}
}

func newRule(w []float64) rule {
	return rule{float32(w[0]), float32(w[1]), float32(w[2]), float32(w[3]), float32(w[4]), float32(w[5])}
}

func fittedRule() rule { return newRule(ruleTable().Parse(ruleWeights)) }

// follow takes up a rule. Remoteness counts for less among many coins.
func (p *tourPlanner) follow(r rule, s *items) {
	p.rule = r
	p.remoteness *= s.sparseness()
}

// meal is the moment at which an item of a list is eaten, before anything new appears.
type meal struct {
	index int
	eaten uint32 // a bit for each item that has gone, this one included
	step  int
}

// guess returns the item with the least cost in steps, or -1 if there is none.
func (p *tourPlanner) guess(t *tour) (best int, least float32) {
	return p.cheapest(&t.items, t.at, meal{step: t.steps})
}

// cheapest judges a gem together with what follows it, up to the next coin, since nothing appears before then.
func (p *tourPlanner) cheapest(s *items, at *field, last meal) (best int, least float32) {
	best = -1
	gemsLeft := bits.OnesCount32(last.eaten) < gemRun
	for i, it := range s.all() {
		walk := at.to(it.field)
		next := meal{i, last.eaten | 1<<i, last.step + walk}
		if next.eaten == last.eaten || next.step > it.expires || it.isGem() && !gemsLeft || s.behindCoin(at, it.field) {
			continue
		}
		cost := float32(walk)
		if it.isGem() {
			_, rest := p.cheapest(s, it.field, next)
			cost += rest - float32(2*p.pointWorth)
		} else {
			cost += p.afterCoin(s, next)
		}
		if best < 0 || cost < least {
			best, least = i, cost
		}
	}
	return best, least
}

// behindCoin reports whether a coin lies on a shortest way to a place, short of it.
func (s *items) behindCoin(from, place *field) bool {
	whole := from.to(place)
	for _, it := range s.all() {
		if walk := from.to(it.field); walk < whole && !it.isGem() && walk+place.to(it.field) == whole {
			return true
		}
	}
	return false
}

// afterCoin is the cost of having just eaten a coin.
func (p *tourPlanner) afterCoin(s *items, m meal) float32 {
	if p.network == nil {
		return p.ruleOfThumb(s, m)
	}
	var inputs [inputCount]float32
	var units [hiddenUnits]float32
	return float32(p.span * p.network.evaluate(describe(inputs[:0], s, m, p.span), &units))
}

// ruleOfThumb is low next to another coin or a gem, and for a coin that would be costly to come back for.
func (p *tourPlanner) ruleOfThumb(s *items, m meal) float32 {
	from := s.list[m.index].field
	nearest := len(from.capped) - 1
	second := nearest
	cost := -float32(p.remoteness * from.mean)
	for i, it := range s.all() {
		switch walk := from.to(it.field); {
		case m.eaten>>i&1 != 0:
		case !it.isGem():
			nearest, second = min(nearest, walk), min(second, max(nearest, walk))
		case m.step+walk <= it.expires:
			slack := min(it.expires-m.step-walk, maze.GemLoops)
			cost -= max(0, float32(2*p.gemShare*p.pointWorth)-float32(p.gemDistance*float32(walk))+float32(p.gemSlack*float32(slack)))
		}
	}
	return cost + float32(p.nextWalk*from.capped[nearest]) - float32(p.stranded*from.capped[second])
}
