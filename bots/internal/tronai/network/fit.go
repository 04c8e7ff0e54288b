package network

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	batchSize = 1024
	decay     = 0.02 // of each weight, in a step at a rate of 1

	// Adam's usual settings: how fast its two averages forget.
	meanRate, squareRate = 0.1, 0.001
	// A weight whose slopes stay below quietSlope moves less than the others, which steadies those of rare features.
	quietSlope = 0.005
	epsilon    = 1e-8
)

// Sample is a position, and the chance of winning that a network should give it.
type Sample struct {
	Input  Input
	Chance float32
}

// NewSample copies the input.
func NewSample(in *Input, chance float32) Sample {
	return Sample{Input{in.leads, slices.Clone(in.terms)}, chance}
}

// Chance turns log odds into a probability.
func Chance(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// New returns a network that gives the first lead as its log odds.
func New(rng *rand.Rand) *Network {
	n := new(Network)
	first, second, third := n.layers()
	randomise := func(l layer, inputs, width int) {
		for i := range inputs * width {
			l[width+i] = float32(rng.NormFloat64() * math.Sqrt(2/float64(inputs)))
		}
	}
	randomise(first, Numbers, firstHidden)
	randomise(second, firstHidden, secondHidden)
	third[0] = 1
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

	// The later layers with their rows and columns swapped, to pass slopes back.
	secondBack [(1 + secondHidden) * firstHidden]float32
	thirdBack  [(1 + outputs) * secondHidden]float32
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
			n[i] = n[i]*kept - stride*t.mean[i]/(float32(math.Sqrt(float64(t.square[i])))+quietSlope)
		}
	}
}

// findSlope works out the gradient of a batch's summed loss.
func (t *Trainer) findSlope(n *Network, batch []Sample) {
	_, second, third := n.layers()
	second.transpose(secondHidden, t.secondBack[:], firstHidden)
	third.transpose(block, t.thirdBack[:], secondHidden)
	clear(t.slope[:])
	first, second, third := t.slope.layers()
	var p, back pass // back holds the loss's slopes at each layer's outputs
	var room [1 + firstHidden]term
	for k := range batch {
		in := &batch[k].Input
		miss := Chance(n.forward(in, &p)) - batch[k].Chance
		for i, lead := range in.leads {
			back.out[i] = miss * p.confidence * lead
		}
		back.out[logConfidence], back.out[correction] = miss*p.confidence*p.lead, miss
		layer(t.thirdBack[:]).gather(termsOf(back.out[:outputs], room[:]), back.second[:])
		keepActive(back.second[:], p.second[:])
		layer(t.secondBack[:]).gather(termsOf(back.second[:], room[:]), back.first[:])
		keepActive(back.first[:], p.first[:])

		third.scatter(rectified(p.second[:], room[:]), back.out[:])
		second.scatter(rectified(p.first[:], room[:]), back.second[:])
		first.scatter(in.terms, back.first[:])
	}
}

// transpose writes the layer that leads from this one's outputs to its inputs. It leaves that layer's biases alone.
func (l layer) transpose(width int, back []float32, inputs int) {
	for j := range len(back)/inputs - 1 {
		for i := range inputs {
			back[(1+j)*inputs+i] = l[(1+i)*width+j]
		}
	}
}

// keepActive clears the slopes at the units that are below 0.
func keepActive(slopes, units []float32) {
	for i, x := range units {
		slopes[i] *= float32(positive(x))
	}
}
