package mazeai

import (
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/game/maze"
)

var trainingBatches = flag.Int("train", 0, "rewrite network.bin, from this many batches")

const (
	batchSize    = 32
	targetDraws  = 3 // futures that are averaged for one target
	exploreOdds  = 8 // one meal in so many is chosen at random
	learningRate = 0.003
)

// surveyed returns the whole terrain of a generated board.
func surveyed(t *testing.T, kind, size string, seed uint64) *terrain {
	t.Helper()
	state := gametest.Start(t, maze.Game, game.Setup{Seed: seed, Players: 1, Options: game.Options{"kind": kind, "size": size}})
	position, err := maze.Parse(gametest.Lines(state))
	if err != nil {
		t.Fatal(err)
	}
	at, err := position.Find("A")
	if err != nil {
		t.Fatal(err)
	}
	var board grid
	board.load(position)
	land := newTerrain(&board, board.cell(at), botkit.NewRand(seed))
	for len(land.pending) > 0 {
		land.survey()
	}
	return land
}

// practice is an endless match alone on one board.
type practice struct {
	tourPlanner
	walk     tour
	dice     dice
	coinCost float32 // the mean cost from one coin to the next, in spans
}

func newPractice(land *terrain, n *network, seed uint64) *practice {
	p := &practice{tourPlanner: tourPlanner{terrain: land}, walk: tour{at: land.centre}, dice: dice(seed), coinCost: networkPointWorth}
	p.network, p.pointWorth, p.remoteness = n, networkPointWorth*land.span, remotenessWeight
	for range networkCoins {
		p.walk.items.add(item{p.walk.items.vacant(land.sites, land.centre.cell, &p.dice), forever})
	}
	return p
}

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

// train learns by temporal differences. Each board's cost of a coin moves so as to keep its mean error at zero.
func train(t *testing.T, batches int, rng *rand.Rand) *network {
	t.Helper()
	l := new(learner)
	for u := range hiddenUnits {
		l.Output[u] = float32(0.1 * rng.NormFloat64())
		for i := range inputCount {
			l.Hidden[i][u] = float32(0.25 * rng.NormFloat64())
		}
	}
	var boards []*practice
	for _, kind := range []string{"line", "empty", "doors", "columns", "maze"} {
		for _, size := range []string{"s", "s", "m", "m", "m", "m", "m", "m", "m", "m", "m", "m", "l", "xl"} {
			boards = append(boards, newPractice(surveyed(t, kind, size, rng.Uint64()), &l.network, rng.Uint64()))
		}
	}
	for batch := range batches {
		for range batchSize {
			p := boards[rng.IntN(len(boards))]
			p.coinCost -= 0.002 * l.accumulate(p.lesson())
		}
		l.descend(learningRate * (1 - float32(batch)/float32(batches)))
	}
	return &l.network
}

// pointsPerStep is what the planner's first guesses earn over many meals.
func (p *practice) pointsPerStep(meals int) float64 {
	for range meals {
		next, _ := p.guess(&p.walk)
		p.walk.visit(next, p.sites, &p.dice)
	}
	return float64(p.walk.points) / float64(p.walk.steps)
}

// TestTrainNetwork checks the embedded network, or with -train makes a new one first.
func TestTrainNetwork(t *testing.T) {
	n := trainedNetwork()
	if *trainingBatches > 0 {
		n = train(t, *trainingBatches, botkit.NewRand(1))
		weights, err := binary.Append(nil, binary.LittleEndian, n)
		if err == nil {
			err = os.WriteFile("network.bin", weights, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for kind := range nearestMeans {
		land := surveyed(t, kind, "m", 0)
		learnt, rule := newPractice(land, n, 0).pointsPerStep(100_000), newPractice(land, nil, 0).pointsPerStep(100_000)
		if t.Logf("%s: %.4f times the rule's points", kind, learnt/rule); learnt <= rule {
			t.Errorf("%s: the network earns %.4f a step, and the rule of thumb %.4f", kind, learnt, rule)
		}
	}
}
