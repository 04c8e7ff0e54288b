package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/compare"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// optimum is that of the test bot's ten parameters, which range from 0 to 100 and start at 50. The odd ones are whole.
var optimum = []float64{15, 80, 30, 70, 90, 20, 50, 65, 10, 85}

// elo falls by 50 for each parameter that is 35 from its optimum.
func elo(values []float64) (sum float64) {
	for i, value := range values {
		off := (value - optimum[i]) / 35
		sum -= 50 * off * off
	}
	return sum
}

// noisy plays bots whose hashes are their commands. An opponent has none, and is 100 Elo below the optimum.
func noisy(spec match.Spec) *record.Match {
	rng := rand.New(rand.NewPCG(spec.Seed, uint64(spec.Index)))
	var scores []float64
	for _, seat := range spec.Seats {
		var values []float64
		for word := range strings.FieldsSeq(seat.Hash) {
			value, _ := strconv.ParseFloat(word, 64)
			values = append(values, value)
		}
		strength := -100.0
		if values != nil {
			strength = elo(values)
		}
		scores = append(scores, strength*math.Ln10/400-math.Log(rng.ExpFloat64()))
	}
	return pooltest.Invent(spec, spec.Index, scores...)
}

func tenParams(t *testing.T, seed, players, matches int) *Tuning {
	values := settings.Values{}
	values.Set("seed", fmt.Sprint(seed))
	plan, err := values.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	tuning := &Tuning{Plan: plan, Players: players, MaxMatches: matches}
	for i := range optimum {
		tuning.Params = append(tuning.Params, Param{Name: fmt.Sprint("p", i), Start: 50, Most: 100, Whole: i%2 == 1})
		tuning.Bot.Arg += fmt.Sprintf("{p%d} ", i)
	}
	return tuning
}

func TestTheOptimumOfANoisyBotIsFound(t *testing.T) {
	for name, c := range map[string]struct {
		players int
		against []build.Bot
	}{"itself": {2, nil}, "an opponent": {2, []build.Bot{{Label: "other"}}}, "alone": {1, nil}, "three seats": {3, nil}} {
		runs, worst, furthest := 5, 0.0, 0.0
		if testing.Short() {
			runs = 1
		}
		for seed := range runs {
			tuning := tenParams(t, seed, c.players, 10_000)
			tuning.Against = c.against
			r, err := tuning.Run(t.Context(), pooltest.Func(noisy), func(int) {})
			if err != nil {
				t.Fatal(err)
			}
			for i, value := range r.Best {
				furthest = max(furthest, math.Abs(value-optimum[i]))
				if tuning.Params[i].Whole && value != math.Round(value) {
					t.Errorf("%s: parameter %d is %v", name, i, value)
				}
			}
			worst = min(worst, elo(r.Best))
			if r.Comparison.Verdict != compare.Accepted || r.Matches > 10_000 {
				t.Errorf("%s: %s after %d matches", name, r.Comparison.Verdict, r.Matches)
			}
		}
		t.Logf("%s: from %.0f Elo to %.1f at worst, with no value further than %.1f from its optimum", name, elo(slices.Repeat([]float64{50}, 10)), worst, furthest)
		if worst < -20 || furthest > 15 {
			t.Fail()
		}
	}
}

func TestAResumedTuningEndsAlikeAndComparesOnFreshSeeds(t *testing.T) {
	seeds := map[uint64]string{}
	want, err := tenParams(t, 1, 2, 100).Run(t.Context(), pooltest.Func(func(spec match.Spec) *record.Match {
		stage := map[string]string{"plus": "step", "minus": "step"}[spec.Seats[0].Label]
		if earlier, ok := seeds[spec.Seed]; ok && earlier != stage {
			t.Errorf("seed %d is played in a step and in the comparison", spec.Seed)
		}
		seeds[spec.Seed] = stage
		return noisy(spec)
	}), func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	tuning := tenParams(t, 1, 2, 100)
	tuning.Out = t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err = tuning.Run(ctx, pooltest.Func(noisy), func(matches int) {
		if matches == 42 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	played := 0
	got, err := tuning.Run(t.Context(), pooltest.Func(func(spec match.Spec) *record.Match {
		played++
		return noisy(spec)
	}), func(int) {})
	if err != nil || !slices.EqualFunc(want.Path, got.Path, slices.Equal) || played != want.Matches-40 {
		t.Errorf("%v: after %d more matches the values are %v, not %v", err, played, got.Best, want.Best)
	}
}

func FuzzValuesStayInTheirRange(f *testing.F) {
	for _, text := range []string{"greed=0.5:0:2", "depth=1:1:2", "x=-3:-9:-1", "tiny=1e-9:0:2e-9", "a=nan:0:1", "=::"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		params, err := ParseParams([]string{text})
		if err != nil {
			return
		}
		p := params[0]
		first, second := newSearch(params, 1, 10).variants()
		if low, high := min(first[0], second[0]), max(first[0], second[0]); !(p.Least <= low && low <= high && high <= p.Most) || p.Whole && low == high {
			t.Errorf("%+v has the variants %v and %v", p, first, second)
		}
	})
}
