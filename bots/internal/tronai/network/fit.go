package network

import (
	"math"
	"math/rand/v2"
)

const (
	batchSize = 256
	decay     = 0.05 // of each weight, in a step at a rate of 1

	// Adam's usual settings: how fast its two averages forget, and what keeps it from dividing by 0.
	meanRate, squareRate, epsilon = 0.1, 0.001, 1e-8
)

// Sample is a position, and the chance of winning that a network should give it.
type Sample struct {
	Input  Input
	Chance float32
}

// Chance turns log odds into a probability.
func Chance(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// New returns a network that gives the first input as its log odds.
func New(rng *rand.Rand) *Network {
	n := new(Network)
	first, second, third := n.layers()
	randomise := func(l layer, inputs, width int) {
		for i := range inputs * width {
			l[i] = float32(rng.NormFloat64() * math.Sqrt(2/float64(inputs)))
		}
	}
	randomise(first, Inputs, firstHidden)
	randomise(second, firstHidden, secondHidden)
	third[secondHidden*outputs] = 1
	return n
}

// Loss is the mean divergence of the network's chances from the samples'.
func (n *Network) Loss(samples []Sample) (loss float64) {
	for i := range samples {
		x, chance := float64(n.LogOdds(&samples[i].Input)), float64(samples[i].Chance)
		loss += max(x, 0) - x*chance + math.Log1p(math.Exp(-math.Abs(x)))
		if 0 < chance && chance < 1 {
			loss += chance*math.Log(chance) + (1-chance)*math.Log(1-chance)
		}
	}
	return loss / float64(max(len(samples), 1))
}

// Trainer lowers a network's loss by Adam. Its zero value is ready, and serves one network.
type Trainer struct {
	slope, mean, square Network
	steps               int

	// By sample of a batch: each layer's inputs, and the loss's slopes at its outputs.
	squashed           [batchSize * Inputs]float32
	first, firstBack   [batchSize * firstHidden]float32
	second, secondBack [batchSize * secondHidden]float32
	outBack            [batchSize * outputs]float32
}

// Fit learns from a number of samples, drawn at random.
func (t *Trainer) Fit(n *Network, samples []Sample, draws int, rate float64, rng *rand.Rand) {
	batch := make([]Sample, batchSize)
	for range (draws + batchSize - 1) / batchSize {
		for i := range batch {
			batch[i] = samples[rng.IntN(len(samples))]
		}
		t.findSlope(n, batch)
		t.steps++
		seen := 1 - math.Pow(1-squareRate, float64(t.steps))
		stride, kept := float32(rate*math.Sqrt(seen)), float32(1-rate*decay)
		for i, g := range &t.slope {
			// Without epsilon, the numbers of an idle unit would shrink until they were slow to work with.
			g += epsilon
			t.mean[i] += (g - t.mean[i]) * meanRate
			t.square[i] += (g*g - t.square[i]) * squareRate
			n[i] = n[i]*kept - stride*t.mean[i]/(float32(math.Sqrt(float64(t.square[i])))+batchSize*batchSize*epsilon)
		}
	}
}

// findSlope works out the gradient of a batch's summed loss.
func (t *Trainer) findSlope(n *Network, batch []Sample) {
	var p pass
	for k := range batch {
		in := &batch[k].Input
		miss := Chance(n.forward(in, &p)) - batch[k].Chance
		copy(t.squashed[k*Inputs:], p.squashed[:])
		copy(t.first[k*firstHidden:], p.first[:])
		copy(t.second[k*secondHidden:], p.second[:])
		back := t.outBack[k*outputs:]
		for i, lead := range in[:Leads] {
			back[i] = miss * p.confidence * lead
		}
		back[logConfidence], back[correction] = miss*p.confidence*p.lead, miss
	}
	_, second, third := n.layers()
	third.passBack(t.outBack[:], t.second[:], t.secondBack[:])
	second.passBack(t.secondBack[:], t.first[:], t.firstBack[:])
	first, second, third := t.slope.layers()
	first.setSlope(t.squashed[:], t.firstBack[:])
	second.setSlope(t.first[:], t.secondBack[:])
	third.setSlope(t.second[:], t.outBack[:])
}

// passBack turns a batch's slopes at the layer's outputs into those at its inputs, before they were rectified.
func (l layer) passBack(outBack, in, inBack []float32) {
	inputs, width := len(in)/batchSize, len(outBack)/batchSize
	transposed := make([]float32, width*inputs)
	for i := range inputs {
		for j := range width {
			transposed[j*inputs+i] = l[i*width+j]
		}
	}
	clear(inBack)
	for k := range batchSize {
		addRows(inBack[k*inputs:][:inputs], outBack[k*width:], 1, transposed, inputs, width)
	}
	for i, x := range in {
		inBack[i] *= float32(min(math.Float32bits(x), 1))
	}
}

// setSlope makes l the gradient of a layer, given a batch's inputs to it and the slopes at its outputs.
func (l layer) setSlope(in, outBack []float32) {
	inputs, width := len(in)/batchSize, len(outBack)/batchSize
	clear(l)
	for i := range inputs {
		addRows(l[i*width:][:width], in[i:], inputs, outBack, width, batchSize)
	}
	addRows(l[inputs*width:], []float32{1}, 0, outBack, width, batchSize)
}
