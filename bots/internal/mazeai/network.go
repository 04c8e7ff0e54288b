package mazeai

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"sync"

	"botmatch/referee/game/maze"
)

const (
	networkCoins = 3 // on the board in every position that it was trained on
	networkGems  = 2 // the nearest ones in reach are all that it sees

	// networkPointWorth is the spans that a point is taken to be worth. The truth is from 0.4 to 0.6,
	// but it is fixed, so that a gem eaten now counts the same as one that the network expects later.
	networkPointWorth = 0.5

	coinInputs  = 14
	gemInputs   = 9
	inputCount  = coinInputs + networkGems*gemInputs + 1
	hiddenUnits = 32
)

// network estimates the steps that a position will cost in the long run, against an arbitrary zero.
// It has one hidden layer of rectified units. Its unit of length is the terrain's span.
type network struct {
	Hidden [inputCount][hiddenUnits]float32
	Output [hiddenUnits]float32
}

// networkWeights is a network in little-endian order. scripts/fit-maze writes it.
//
//go:embed network.bin
var networkWeights []byte

var trainedNetwork = sync.OnceValue(func() *network { return decode[network]("network.bin", networkWeights) })

// decode reads an embedded file, so it panics if that is too short.
func decode[T any](name string, weights []byte) *T {
	n := new(T)
	if err := binary.Read(bytes.NewReader(weights), binary.LittleEndian, n); err != nil {
		panic(name + " does not fit the network: " + err.Error())
	}
	return n
}

// evaluate also leaves the hidden units' values in units, which must start as zeros.
func (n *network) evaluate(inputs []float32, units *[hiddenUnits]float32) (cost float32) {
	for u := 0; u < hiddenUnits; u += 4 {
		var a, b, c, d float32 // four sums at once stay in registers
		for i, x := range inputs {
			w := n.Hidden[i][u : u+4]
			a, b, c, d = a+float32(x*w[0]), b+float32(x*w[1]), c+float32(x*w[2]), d+float32(x*w[3])
		}
		units[u], units[u+1], units[u+2], units[u+3] = max(a, 0), max(b, 0), max(c, 0), max(d, 0)
	}
	for u, value := range units {
		cost += float32(value * n.Output[u])
	}
	return cost
}

// describe appends the network's inputs for a moment at which a coin is gone and its successor has yet to appear.
// The inputs of absent gems are left off, which counts as zeros. The factors and offsets only bring each input near to zero, for the training.
func describe(inputs []float32, s *items, m meal, span float32) []float32 {
	at := s.list[m.index].field
	var coins [networkCoins - 1]item
	var gems [networkGems]item
	for i, it := range s.all() {
		switch {
		case m.eaten>>i&1 != 0:
		case !it.isGem():
			keepNearest(&coins, it, at)
		case m.step+at.to(it.field) <= it.expires:
			keepNearest(&gems, it, at)
		}
	}
	near, far, scale := coins[0].field, coins[1].field, 1/span
	length := func(steps int) float32 { return float32(float32(steps)*scale) - 1 }
	remoteness := func(f *field) float32 { return 3 * (float32(f.mean*scale) - 1) }
	capped := func(f *field, steps int) float32 { return 2 * (float32(f.cappedAt(steps)*scale) - 0.7) }
	toNear, toFar, between := at.to(near), at.to(far), near.to(far)
	inputs = append(inputs, 1, min(span/maze.GemLoops, 2)-0.5, 2*(float32(at.cappedAt(maze.GemLoops)*scale)-0.9),
		length(toNear), length(toFar), length(between), remoteness(at), remoteness(near), remoteness(far),
		capped(at, toNear), capped(at, toFar), capped(near, between), capped(far, between), capped(near, toNear))
	for _, gem := range gems {
		if gem.field == nil {
			return inputs
		}
		spare := func(walk int) float32 { // jumps where the gem comes into reach
			if left := gem.expires - m.step - walk; left >= 0 {
				return 0.5 + float32(left)/maze.GemLoops
			}
			return 0
		}
		walk, fromNear, fromFar := at.to(gem.field), near.to(gem.field), far.to(gem.field)
		inputs = append(inputs, 1, length(walk), length(fromNear), length(fromFar), remoteness(gem.field),
			capped(gem.field, min(fromNear, fromFar)), spare(walk), spare(toNear+fromNear), spare(toFar+fromFar))
	}
	return append(inputs, length(gems[0].to(gems[1].field)))
}

// keepNearest offers an item to a pair that holds the nearest to a place, in order.
func keepNearest(pair *[2]item, it item, to *field) {
	switch walk := to.to(it.field); {
	case pair[0].field == nil || walk < to.to(pair[0].field):
		pair[0], pair[1] = it, pair[0]
	case pair[1].field == nil || walk < to.to(pair[1].field):
		pair[1] = it
	}
}
