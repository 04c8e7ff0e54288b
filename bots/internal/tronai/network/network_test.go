package network

import (
	"math"
	"math/rand/v2"
	"testing"
)

// race draws positions in which a lead counts for less when the last input is high.
func race(rng *rand.Rand, count int) []Sample {
	samples := make([]Sample, count)
	for i := range samples {
		lead, doubt := float32(rng.NormFloat64()), 3*rng.Float32()
		samples[i] = Sample{Input: Input{1: lead, Inputs - 1: doubt}, Chance: Chance(4 * lead / (1 + doubt))}
	}
	return samples
}

func TestFitLearnsALeadAndItsDoubt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	n := New(rng)
	n.Fit(race(rng, 2000), 60, rng)
	miss := 0.0
	for _, s := range race(rng, 100) {
		miss += math.Abs(float64(Chance(n.LogOdds(&s.Input))-s.Chance)) / 100
	}
	if miss > 0.015 {
		t.Errorf("the chances are off by %.3f on average", miss)
	}
}

func TestSlopeIsThatOfTheLoss(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var n, slope Network
	for _, weight := range n.weights() {
		*weight = float32(rng.NormFloat64() / 5)
	}
	samples := []Sample{{Chance: 0.3}}
	for i := range Inputs {
		samples[0].Input[i] = float32(rng.NormFloat64())
	}
	n.addSlope(&samples[0], &slope)
	const step = 1e-3
	slopes, before := slope.weights(), n.Loss(samples)
	for i, weight := range n.weights() {
		was := *weight
		*weight += step
		if want := (n.Loss(samples) - before) / step; math.Abs(float64(*slopes[i])-want) > 0.005 {
			t.Errorf("weight %d has slope %v, want %v", i, *slopes[i], want)
		}
		*weight = was
	}
}

func TestStoredForm(t *testing.T) {
	stored, read := []Network{New(rand.New(rand.NewPCG(5, 6)))}, make([]Network, 1)
	data, err := Encode(stored)
	if err != nil {
		t.Fatal(err)
	}
	if err := Decode(data, read); err != nil || read[0] != stored[0] {
		t.Errorf("the network came back changed, with error %v", err)
	}
	for name, bad := range map[string][]byte{"empty": nil, "short": data[:len(data)-1], "later": append([]byte{version + 1}, data[1:]...)} {
		if Decode(bad, read) == nil {
			t.Errorf("%s weights were accepted", name)
		}
	}
}
