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
	trainer, samples := new(Trainer), race(rng, 2000)
	trainer.Fit(n, samples, 30_000, 0.005, rng)
	trainer.Fit(n, samples, 5000, 0.0005, rng)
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
	n, trainer, batch := new(Network), new(Trainer), make([]Sample, batchSize)
	for i := range n {
		n[i] = float32(rng.NormFloat64() / 10)
	}
	for k := range batch {
		if k >= 2 {
			batch[k] = batch[k%2]
			continue
		}
		batch[k].Chance = rng.Float32()
		for i := range Inputs {
			batch[k].Input[i] = float32(rng.NormFloat64())
		}
	}
	trainer.findSlope(n, batch)
	const step = 1e-3
	before := n.Loss(batch[:2])
	for i := 0; i < len(n); i += 7 {
		was := n[i]
		n[i] += step
		if got, want := float64(trainer.slope[i]/batchSize), (n.Loss(batch[:2])-before)/step; math.Abs(got-want) > 0.005 {
			t.Errorf("weight %d has slope %v, want %v", i, got, want)
		}
		n[i] = was
	}
}

func TestStoredForm(t *testing.T) {
	stored := New(rand.New(rand.NewPCG(5, 6)))
	data, err := stored.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if read, err := Decode(data); err != nil || *read != *stored {
		t.Errorf("the network came back changed, with error %v", err)
	}
	for name, bad := range map[string][]byte{"empty": nil, "short": data[:len(data)-1], "later": append([]byte{version + 1}, data[1:]...)} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("%s weights were accepted", name)
		}
	}
}
