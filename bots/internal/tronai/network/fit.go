package network

import (
	"math"
	"math/rand/v2"
)

const (
	batchSize    = 128
	learningRate = 0.01
	decay        = 0.01 // of each weight, in a step at a rate of 1
)

// Sample is a position, and the chance of winning that a network should give it.
type Sample struct {
	Input  Input
	Chance float32
}

// Chance turns log odds into a probability.
func Chance(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// New returns a network that gives the first input as its log odds.
func New(rng *rand.Rand) (n Network) {
	n.Lead[0] = 1
	for i := range n.Hidden {
		for j := range hidden {
			n.Hidden[i][j] = float32(rng.NormFloat64() / math.Sqrt(Inputs/2))
		}
	}
	return n
}

// Loss is the mean cross-entropy of the samples' chances with the network's.
func (n *Network) Loss(samples []Sample) (loss float64) {
	for i := range samples {
		x := float64(n.LogOdds(&samples[i].Input))
		loss += max(x, 0) - x*float64(samples[i].Chance) + math.Log1p(math.Exp(-math.Abs(x)))
	}
	return loss / float64(max(len(samples), 1))
}

// Fit lowers the loss by Adam, on random batches, at a rate that falls to 0. It draws each sample about epochs times.
func (n *Network) Fit(samples []Sample, epochs int, rng *rand.Rand) {
	var slope Network
	weights, slopes := n.weights(), slope.weights()
	mean, square := make([]float64, len(weights)), make([]float64, len(weights))
	steps := epochs * len(samples) / batchSize
	for step := range steps {
		slope = Network{}
		for range batchSize {
			n.addSlope(&samples[rng.IntN(len(samples))], &slope)
		}
		rate := learningRate * (1 - float64(step)/float64(steps))
		seen := 1 - math.Pow(0.999, float64(step+1))
		for i, weight := range weights {
			g := float64(*slopes[i]) / batchSize
			mean[i] += (g - mean[i]) * 0.1
			square[i] += (g*g - square[i]) * 0.001
			*weight -= float32(rate * (mean[i]/(math.Sqrt(square[i]/seen)+1e-6) + decay*float64(*weight)))
		}
	}
}

func (n *Network) weights() (all []*float32) {
	rows := [][]float32{n.Lead[:], n.Output[logConfidence][:], n.Output[correction][:]}
	for i := range n.Hidden {
		rows = append(rows, n.Hidden[i][:])
	}
	for _, row := range rows {
		for i := range row {
			all = append(all, &row[i])
		}
	}
	return all
}

// addSlope adds the gradient of a sample's loss.
func (n *Network) addSlope(s *Sample, slope *Network) {
	var p pass
	n.forward(&s.Input, &p)
	miss := Chance(p.logOdds) - s.Chance
	for i := range slope.Lead {
		slope.Lead[i] += miss * p.confidence * s.Input[i]
	}
	var back [hidden]float32
	for o, change := range [outputs]float32{logConfidence: miss * p.lead * p.confidence, correction: miss} {
		for j, active := range &p.active {
			if active > 0 {
				slope.Output[o][j] += change * active
				back[j] += change * n.Output[o][j]
			}
		}
	}
	for i := range slope.Hidden {
		x := float32(1)
		if i < Inputs {
			x = squash(s.Input[i])
		}
		if x != 0 {
			for j := range back {
				slope.Hidden[i][j] += x * back[j]
			}
		}
	}
}
