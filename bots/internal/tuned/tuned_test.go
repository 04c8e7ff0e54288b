package tuned

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestATableReadsWhatItWrote(t *testing.T) {
	table, want := Table{Rows: []string{"near", "far"}, Columns: 3}, []float64{1, -2.5, 0, 0.125, 1000, -0.001}
	text := string(table.Format(want))
	for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		if got := table.Parse(saved); !slices.Equal(got, want) {
			t.Errorf("got %v from\n%s", got, saved)
		}
	}
}

func TestAnotherShapeIsRefused(t *testing.T) {
	for _, text := range []string{"near 1", header, header + "\nfar 1", header + "\nnear one", header + "\nnear 1 2"} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%q was read", text)
				}
			}()
			Table{Rows: []string{"near"}, Columns: 1}.Parse(text)
		}()
	}
}

func TestEvolveFindsAPeakThroughNoise(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	miss := func(w []float64) float64 { return math.Hypot(w[0]-1, w[1]+2) }
	got := Evolution{Steps: 5000, Nudge: 0.2, Rate: 0.02}.Evolve([]float64{0, 0}, rng, func(a, b []float64) float64 {
		return miss(b) - miss(a) + 0.3*rng.NormFloat64()
	})
	if miss(got) > 0.1 {
		t.Errorf("got %v, want 1 and -2", got)
	}
}
