package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The reference figures are those that fastchess gives. Three counts are losses, draws and wins.

func TestLLRAgreesWithFastchess(t *testing.T) {
	for _, c := range []struct {
		counts          Counts
		elo0, elo1, llr float64
	}{
		{Counts{21184, 40708, 21404}, 0.5, 2.5, -1.5720},
		{Counts{759, 1863, 880}, 0, 5, 2.9472},
		{Counts{40, 0, 60}, 0, 50, 1.8463},
		{Counts{0, 0, 20}, 0, 50, 2.6718},
		{Counts{0, 100, 0}, 0, 10, -2.9114},
		{Counts{223, 9863, 21279, 10037, 246}, 0.5, 2.5, -3.0744},
		{Counts{10, 0, 60, 0, 30}, 0, 20, 2.5119},
	} {
		if got := (SPRT{Elo0: c.elo0, Elo1: c.elo1}).LLR(c.counts); !(math.Abs(got-c.llr) <= 0.002) {
			t.Errorf("%v: LLR %.4f, want %.4f", c.counts, got, c.llr)
		}
	}
	if lower, upper := (SPRT{Alpha: 0.05, Beta: 0.05}).Bounds(); Round(lower, 4) != -2.9444 || Round(upper, 4) != 2.9444 {
		t.Errorf("the bounds are %g and %g", lower, upper)
	}
}

func TestDifferenceAgreesWithFastchess(t *testing.T) {
	for _, c := range []struct {
		counts Counts
		want   [3]float64 // Elo, error, and likelihood in percent
	}{
		{Counts{96, 111, 136}, [3]float64{40.70, 30.43, 99.60}},
		{Counts{89, 123, 76}, [3]float64{-15.69, 30.46, 15.53}},
		{Counts{332, 433, 498, 333, 334}, [3]float64{-8.64, 10.33, 5.05}},
	} {
		r, superiority := c.counts.Difference()
		if got := [3]float64{Round(r.Elo, 2), Round((r.High-r.Low)/2, 2), Round(100*superiority, 2)}; got != c.want {
			t.Errorf("%v: got %v, want %v", c.counts, got, c.want)
		}
	}
}

func TestLopsidedCountsGiveSensibleFigures(t *testing.T) {
	for _, c := range []Counts{{0, 0, 20}, {1, 0, 9}, {0, 20, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, 0}, {20, 0, 0}, {0, 0, 1e9}, {0, 1e9, 0}} {
		var starts [][]Meeting
		for outcome, count := range c {
			for n := min(count, 1000); len(starts) < 1000 && n > 0; n-- {
				starts = append(starts, []Meeting{{B: 1, Score: c.value(outcome), Weight: max(1, count/1000), Novelty: 1}})
			}
		}
		fit := NewFit(2, slices.Values(starts))
		direct, superiority := c.Difference()
		lead := c[2] - c[0]
		for _, r := range []Rating{direct, fit.Rating(0)} {
			if !(-6000 < r.Low && r.Low < r.Elo && r.Elo < r.High && r.High < 6000) || r.Elo*lead < 0 || (lead == 0) != (r.Rounded().Elo == 0) {
				t.Errorf("%v: %+v", c, r)
			}
			if clear := math.Abs(lead) >= 20; clear != (r.Low > 0 || r.High < 0) && lead != 8 {
				t.Errorf("%v: %+v should leave out 0 only if the lead is clear", c, r)
			}
		}
		for _, p := range []float64{superiority, fit.Superiority(0, 1)} {
			if !(0 <= p && p <= 1) || (p-0.5)*lead < 0 {
				t.Errorf("%v: superiority %g", c, p)
			}
		}
		if llr := (SPRT{Elo1: 20}).LLR(c); math.IsNaN(llr) || math.IsInf(llr, 0) {
			t.Errorf("%v: LLR %g", c, llr)
		}
	}
}

func TestAFewPairsSeldomTellEqualBotsApart(t *testing.T) {
	chances := map[[3]float64]float64{{}: 1} // of the pairs that were lost, split and won
	for pairs := 1; pairs < fewOutcomes; pairs++ {
		next, wrong := map[[3]float64]float64{}, 0.0
		for before, chance := range chances {
			for outcome, share := range []float64{0.25, 0.5, 0.25} {
				after := before
				after[outcome]++
				next[after] += chance * share
			}
		}
		chances = next
		for counts, chance := range chances {
			if r, _ := Counts(counts[:]).Difference(); r.Low > 0 || r.High < 0 {
				wrong += chance
			}
		}
		if wrong > 0.055 {
			t.Errorf("after %d pairs the interval leaves out 0 with a chance of %.3f", pairs, wrong)
		}
	}
}

// play gives 0 for a loss, 1 for a draw and 2 for a win. Between equals, that share of matches is drawn.
func play(rng *rand.Rand, elo, drawn float64) int {
	score := expectedScore(elo)
	draw := drawn * 2 * min(score, 1-score)
	switch x := rng.Float64(); {
	case x < draw:
		return 1
	case x < draw/2+score:
		return 2
	}
	return 0
}

func simulate(rng *rand.Rand, truth []float64, drawn float64, matches func(a, b int) int) (starts [][]Meeting) {
	for a := range truth {
		for b := range a {
			for range matches(a, b) {
				starts = append(starts, []Meeting{{a, b, float64(play(rng, truth[a]-truth[b], drawn)) / 2, 1, 1}})
			}
		}
	}
	return starts
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	truth := []float64{-300, -150, -60, 0, 10, 100, 150, 250}
	for _, drawn := range []float64{0, 0.5} {
		for _, each := range []int{4, 40} {
			rng, covered, total := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
			for range 500 {
				fit := NewFit(len(truth), slices.Values(simulate(rng, truth, drawn, func(int, int) int { return each })))
				for bot, elo := range truth {
					r := fit.Rating(bot)
					if total++; r.Low <= elo && elo <= r.High {
						covered++
					}
				}
			}
			t.Logf("%d matches a pair, %.0f%% drawn: %.1f%% covered", each, 100*drawn, 100*covered/total)
			if share := covered / total; share < 0.935 || share > 0.97 {
				t.Error("that is not about 95%")
			}
		}
	}
}

func TestUnevenScheduleInAnyOrder(t *testing.T) {
	truth, rng := []float64{-500, -300, -100, 100, 300, 500}, rand.New(rand.NewPCG(3, 4))
	meetings := simulate(rng, truth, 0.2, func(a, b int) int { // only neighbours meet, so scores alone would mislead
		if a-b > 1 {
			return 0
		}
		return 2000 * a
	})
	fit := NewFit(len(truth), slices.Values(meetings))
	slices.Reverse(meetings)
	reversed, sum := NewFit(len(truth), slices.Values(meetings)), 0.0
	for bot, elo := range truth {
		r := fit.Rating(bot)
		if sum += r.Elo; math.Abs(r.Elo-elo) > 25 || r.Rounded() != reversed.Rating(bot).Rounded() {
			t.Errorf("a bot of %g is rated %+v, and in the other order %+v", elo, r, reversed.Rating(bot))
		}
	}
	if math.Abs(sum) > 1e-3 {
		t.Errorf("the ratings add up to %g", sum)
	}
}

func TestSPRTKeepsItsErrorRates(t *testing.T) {
	if testing.Short() {
		t.Skip("one goroutine of arithmetic")
	}
	const runs = 1000
	test := SPRT{Elo0: 0, Elo1: 40, Alpha: 0.05, Beta: 0.05}
	lower, upper := test.Bounds()
	for _, drawn := range []float64{0, 0.5} {
		for _, truth := range []float64{test.Elo0, test.Elo1} {
			rng, errors := rand.New(rand.NewPCG(5, 6)), 0
			for range runs {
				pairs, llr := make(Counts, 5), 0.0
				for lower < llr && llr < upper {
					pairs[play(rng, truth, drawn)+play(rng, truth, drawn)]++
					llr = test.LLR(pairs)
				}
				if (llr > 0) != (truth == test.Elo1) {
					errors++
				}
			}
			t.Logf("true Elo %g, %.0f%% drawn: %d wrong verdicts in %d", truth, 100*drawn, errors, runs)
			if errors > 64 { // 5%, and two standard errors of the simulation
				t.Error("that is more than alpha and beta allow")
			}
		}
	}
}
