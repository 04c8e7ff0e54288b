package mazeai

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/tuned"
)

const (
	batches      = 250_000
	batchSize    = 32
	targetDraws  = 3 // futures that are averaged for one target
	exploreOdds  = 8 // one meal in so many is chosen at random
	learningRate = 0.003
)

// lesson plays on to the next coin. It returns the inputs of that moment, and the cost that one more meal shows it to have.
func (p *practice) lesson() (inputs []float32, target float32) {
	for {
		next, _ := p.guess(&p.walk)
		if p.dice.roll(exploreOdds) == 0 {
			next = p.dice.roll(p.walk.items.count)
		}
		next = p.walk.onTheWay(next)
		if coin := p.walk.items.list[next]; !coin.isGem() {
			inputs = describe(nil, &p.walk.items, meal{next, 1 << next, p.walk.steps + p.walk.at.to(coin.field)}, p.span)
			before := p.walk
			for range targetDraws {
				p.walk = before
				p.walk.visit(next, p.sites, &p.dice)
				_, cost := p.guess(&p.walk)
				target += (cost/p.span - p.coinCost) / targetDraws
			}
			return inputs, target
		}
		p.walk.visit(next, p.sites, &p.dice)
	}
}

// learner fits a network by Adam.
type learner struct {
	network
	gradient, mean, square network
}

// accumulate adds one lesson to the gradient, and returns by how much the estimate was too high.
func (l *learner) accumulate(inputs []float32, target float32) (excess float32) {
	var units [hiddenUnits]float32
	excess = l.evaluate(inputs, &units) - target
	for u, value := range units {
		if value > 0 {
			l.gradient.Output[u] += excess * value
			for i, x := range inputs {
				l.gradient.Hidden[i][u] += excess * l.Output[u] * x
			}
		}
	}
	return excess
}

func (l *learner) descend(rate float32) {
	row := func(weights, gradient, mean, square *[hiddenUnits]float32) {
		for u, g := range gradient {
			g += 1e-3 * weights[u]
			mean[u] += 0.1 * (g - mean[u])
			square[u] += 0.002 * (g*g - square[u])
			weights[u] -= rate * mean[u] / float32(math.Sqrt(float64(square[u])+1e-4))
		}
	}
	for i := range inputCount {
		row(&l.Hidden[i], &l.gradient.Hidden[i], &l.mean.Hidden[i], &l.square.Hidden[i])
	}
	row(&l.Output, &l.gradient.Output, &l.mean.Output, &l.square.Output)
	l.gradient = network{}
}

// FitNetwork returns network.bin. It learns by temporal differences. Each board's cost of a coin moves so as to keep its mean error at zero.
func FitNetwork(rng *rand.Rand) ([]byte, error) {
	l := new(learner)
	for u := range hiddenUnits {
		l.Output[u] = float32(0.1 * rng.NormFloat64())
		for i := range inputCount {
			l.Hidden[i][u] = float32(0.25 * rng.NormFloat64())
		}
	}
	var boards []*practice
	for _, kind := range kinds() {
		for _, size := range []string{"s", "s", "m", "m", "m", "m", "m", "m", "m", "m", "m", "m", "l", "xl"} {
			land := generated(kind, size, rng.Uint64())
			boards = append(boards, newPractice(land, &l.network, networkCoins, rng.Uint64()))
		}
	}
	for batch := range batches {
		for range batchSize {
			p := boards[rng.IntN(len(boards))]
			p.coinCost -= 0.002 * l.accumulate(p.lesson())
		}
		l.descend(learningRate * (1 - float32(batch)/batches))
	}
	return binary.Append(nil, binary.LittleEndian, &l.network)
}

// FitRule returns guess.txt: the weights with which the rule of thumb earns most, on
// every kind of board and with several numbers of coins.
func FitRule(rng *rand.Rand) ([]byte, error) {
	const meals = 200 // in one trial
	first := []float64{0.3, 0.3, 0.3, 0.5, 0.1, 0.1}
	var boards []*practice
	for _, kind := range kinds() {
		for _, coins := range []int{2, 2, 3, 4, 4, 6} {
			land := generated(kind, "m", rng.Uint64())
			p := newPractice(land, nil, coins, rng.Uint64())
			warmUp := *p
			warmUp.follow(newRule(first), &p.walk.items)
			p.pointWorth = float32(1 / warmUp.pointsPerStep(10*meals))
			boards = append(boards, p)
		}
	}
	lead := func(a, b []float64) float64 {
		start, luck := boards[rng.IntN(len(boards))], dice(rng.Uint64())
		earnings := func(weights []float64) float64 {
			p := *start
			p.dice = luck
			p.follow(newRule(weights), &p.walk.items)
			return p.pointsPerStep(meals)
		}
		return math.Log(earnings(a) / earnings(b))
	}
	return ruleTable().Format(tuned.Evolution{Steps: 40_000, Nudge: 0.06, Rate: 0.015}.Evolve(first, rng, lead)), nil
}
