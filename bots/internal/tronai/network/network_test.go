package network

import (
	"math"
	"math/rand/v2"
	"testing"
)

// race draws positions in which a lead counts for less when the last number is high, and for nothing with one feature.
func race(rng *rand.Rand, count int) []Sample {
	samples := make([]Sample, count)
	for i := range samples {
		lead, doubt, feature := float32(rng.NormFloat64()), 3*rng.Float32(), rng.IntN(4)
		s := &samples[i]
		s.Input.Begin(&[Numbers]float32{1: lead, Numbers - 1: doubt})
		s.Input.Add(Features-1-feature, 1)
		s.Chance = Chance(4 * lead / (1 + doubt) * float32(min(feature, 1)))
	}
	return samples
}

func TestFitLearnsALeadAndItsDoubt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	n := New(rng)
	trainer, samples := new(Trainer), race(rng, 2000)
	trainer.Fit(n, samples, 120_000, 0.005, rng)
	trainer.Fit(n, samples, 20_000, 0.0005, rng)
	miss := 0.0
	for _, s := range race(rng, 100) {
		miss += math.Abs(float64(Chance(n.LogOdds(&s.Input))-s.Chance)) / 100
	}
	if miss > 0.015 {
		t.Errorf("the chances are off by %.3f on average", miss)
	}
}

// exactLoss is the cross entropy, worked out plainly and with none of a term's rounding.
func exactLoss(n *Network, samples []Sample) (loss float64) {
	first, second, third := n.layers()
	for _, s := range samples {
		units := make([]float64, firstHidden)
		for _, t := range s.Input.terms {
			for j := range units {
				units[j] += float64(t.factor()) * float64(first[t.row()*firstHidden+j])
			}
		}
		for _, l := range []layer{second, third} {
			sums := make([]float64, len(l)/(1+len(units)))
			for i, x := range append([]float64{1}, units...) {
				for j := range sums {
					sums[j] += max(x, 0) * float64(l[i*len(sums)+j])
				}
			}
			units = sums
		}
		x := units[correction]
		for i, lead := range s.Input.leads {
			x += float64(lead) * units[i] * math.Exp(units[logConfidence])
		}
		loss += math.Log1p(math.Exp(x)) - x*float64(s.Chance)
	}
	return loss / float64(len(samples))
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
		var numbers [Numbers]float32
		for i := range numbers {
			numbers[i] = float32(rng.NormFloat64())
		}
		batch[k].Input.Begin(&numbers)
		batch[k].Input.Add(k, 0.5)
	}
	trainer.findSlope(n, batch)
	const step = 1e-5
	before := exactLoss(n, batch[:2])
	for i := 0; i < len(n); i += 7 {
		if (Numbers+4)*firstHidden < i && i < secondStart { // features that no sample has
			continue
		}
		was := n[i]
		n[i] += step
		if got, want := float64(trainer.slope[i]/batchSize), (exactLoss(n, batch[:2])-before)/float64(n[i]-was); math.Abs(got-want) > 0.005 {
			t.Fatalf("weight %d has slope %v, want %v", i, got, want)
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
