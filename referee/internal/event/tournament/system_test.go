package tournament

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// request reads settings of either kind, as in "system=swiss seed=2".
func request(out, words string) Request {
	r := Request{Shared: settings.Values{}, Own: Values{}, Out: out}
	for word := range strings.FieldsSeq("seed=7 " + words) {
		name, text, _ := strings.Cut(word, "=")
		if settings.Find(name) != nil {
			r.Shared.Set(name, text)
		} else {
			r.Own[name] = settings.Value{Text: text}
		}
	}
	return r
}

// run returns the result, and the labels in each match that was played.
func run(t *testing.T, r Request, bots string, play pooltest.Func) (result *Result, played [][2]string) {
	t.Helper()
	entered, _ := play.Enter(t.Context(), strings.Fields(bots), pool.Conditions{}, build.Options{})
	result, err := r.Run(t.Context(), pooltest.Func(func(spec match.Spec) *record.Match {
		played = append(played, [2]string{spec.Seats[0].Label, spec.Seats[1].Label})
		return play(spec)
	}), entered, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result, played
}

var systems = []string{
	"system=swiss matches=2", "system=knockout matches=2", "system=knockout double=true matches=2",
	"system=knockout seeding=swiss advance=4 matches=2", "system=groups groups=2 matches=2",
}

const nine = "a b c d e f g h i"

func logOf(t *testing.T, dir string) [][]byte {
	data, err := os.ReadFile(filepath.Join(dir, record.LogName))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(bytes.Lines(data))
}

func folderOf(t *testing.T, lines [][]byte) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, record.LogName), bytes.Join(lines, nil), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestASystemResumesFromAnyOfItsLinesInAnyOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, system := range systems {
		whole := t.TempDir()
		want, _ := run(t, request(whole, system), nine, invent)
		lines := logOf(t, whole)
		for _, lost := range []int{0, 1, len(lines) / 2} {
			rng.Shuffle(len(lines)-1, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
			dir := folderOf(t, lines[:len(lines)-lost])
			got, played := run(t, request(dir, system), nine, invent)
			same(t, system, want, got)
			same(t, system+", stored", want, load(t, dir))
			if len(played) != lost {
				t.Errorf("%s: %d matches were lost, and %d played", system, lost, len(played))
			}
		}
	}
}

func TestAMatchThatEndsOtherwiseWhenPlayedAgainSharesNoIndex(t *testing.T) {
	dir := t.TempDir()
	run(t, request(dir, systems[0]), nine, invent)
	lines := logOf(t, dir)
	dir = folderOf(t, slices.Delete(lines, 1, 8))
	want, _ := run(t, request(dir, systems[0]), nine, func(spec match.Spec) *record.Match { return pooltest.Invent(spec, spec.Seed, 1, 0) })
	same(t, "stored", want, load(t, dir))
	if len(logOf(t, dir)) == want.Matches {
		t.Error("no pairing has changed")
	}
}

func TestAnUpdatedKnockoutIsThatOfAFreshRun(t *testing.T) {
	for _, system := range systems[1:] {
		ladder := request(t.TempDir(), system)
		ladder.Update = true
		run(t, ladder, nine, invent)
		for _, bots := range []string{"a b c d=2 e f g h i", "a c d=2 e f g h i new", nine} {
			got, played := run(t, ladder, bots, invent)
			want, _ := run(t, request("", system), bots, invent)
			same(t, system+", stored", got, load(t, ladder.Out))
			got.Rounds, want.Rounds = nil, nil // whose matches have other indexes
			same(t, system, want, got)
			if bots == nine && played != nil {
				t.Errorf("%s: the first bots are back, and %v played again", system, played)
			}
		}
	}
}

// field has bots that are named by number, with normal strengths. A bot's version, if it has one, is its Elo.
type field []float64

func newField(bots int, deviation float64, seed uint64) (f field) {
	for rng := rand.New(rand.NewPCG(seed, 0)); len(f) < bots; {
		f = append(f, deviation*rng.NormFloat64())
	}
	return f
}

func (f field) labels() (labels string) {
	for bot := range f {
		labels += fmt.Sprint(bot, " ")
	}
	return labels
}

func (f field) play(spec match.Spec) *record.Match {
	var scores []float64
	for i, seat := range spec.Seats {
		elo, err := strconv.ParseFloat(seat.Hash, 64)
		if err != nil {
			bot, _ := strconv.Atoi(seat.Label)
			elo = f[bot]
		}
		scores = append(scores, elo*math.Ln10/400+luck(spec.Seed, i, seat.Label))
	}
	return pooltest.Invent(spec, spec.Seed, scores...)
}

// correlation is Spearman's, between the standings and the strengths.
func (f field) correlation(r *Result) float64 {
	best, squares, n := slices.Sorted(slices.Values(f)), 0.0, float64(len(f))
	slices.Reverse(best)
	for place, row := range r.Rows {
		bot, _ := strconv.Atoi(row.Label)
		squares += math.Pow(float64(place-slices.Index(best, f[bot])), 2)
	}
	return 1 - 6*squares/(n*(n*n-1))
}

func TestSwissRanks300BotsOnATenthOfTheMatches(t *testing.T) {
	const roundRobin = 300 * 299 // at one pair of matches a pairing
	runs := uint64(5)
	if testing.Short() {
		runs = 1
	}
	for seed := range runs {
		f := newField(300, 200, seed)
		r, _ := run(t, request("", fmt.Sprint("system=swiss seed=", seed)), f.labels(), f.play)
		if t.Logf("%d matches: correlation %.3f", r.Matches, f.correlation(r)); r.Matches > roundRobin/10 || f.correlation(r) < 0.95 {
			t.Fail()
		}
	}
}

func TestSwissIntervalsHoldTheTrueRating(t *testing.T) {
	const bots, runs = 60, 12
	if testing.Short() {
		t.Skip("it invents 100,000 matches")
	}
	for _, deviation := range []float64{0, 100, 200, 400} {
		held := 0
		for seed := range uint64(runs) {
			f, mean := newField(bots, deviation, seed), 0.0
			for _, elo := range f {
				mean += elo / bots
			}
			r, _ := run(t, request("", fmt.Sprint("system=swiss seed=", seed)), f.labels(), f.play)
			for _, row := range r.Rows {
				if bot, _ := strconv.Atoi(row.Label); row.Low <= f[bot]-mean && f[bot]-mean <= row.High {
					held++
				}
			}
		}
		share := float64(held) / (bots * runs)
		if t.Logf("strengths that deviate by %v Elo: %.1f%%", deviation, 100*share); share < 0.88 {
			t.Fail()
		}
	}
}

func TestAnUpdatedSwissPlaysOnlyTheTiesOfNewAndChangedBots(t *testing.T) {
	f := newField(41, 200, 1)
	r := request(t.TempDir(), "system=swiss matches=2 rounds=12")
	r.Update = true
	run(t, r, f.labels()+"x=-2000", f.play)
	for _, night := range []struct{ bots, changed string }{{"x=2000", "x"}, {"x=2000 y=2500", "y"}, {"x=2000 y=2500", ""}, {"y=2500", ""}} {
		got, played := run(t, r, f.labels()+night.bots, f.play)
		same(t, night.bots+", stored", got, load(t, r.Out))
		others := slices.DeleteFunc(slices.Clone(played), func(labels [2]string) bool { return slices.Contains(labels[:], night.changed) })
		if len(others) > 0 || night.changed != "" && (len(played) != 24 || got.Rows[0].Label != night.changed) {
			t.Errorf("%s: %s leads, after %v", night.bots, got.Rows[0].Label, played)
		}
	}

	// An update that is stopped, and then overtaken by another, still keeps the later rounds.
	bots, _ := pooltest.Func(nil).Enter(t.Context(), strings.Fields(f.labels()+"y=1"), pool.Conditions{}, build.Options{})
	ctx, stop := context.WithCancel(t.Context())
	if _, err := r.Run(ctx, pooltest.Func(f.play), bots, func(int, int) { stop() }); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, played := run(t, r, f.labels()+"y=2", f.play); len(played) != 24 {
		t.Errorf("%v were played", played)
	}
	stop()
}

func TestSwissIsTheDefaultOnlyWhereItFits(t *testing.T) {
	for words, want := range map[string]bool{"": true, "game=bet": false, "game=maze": false, "game=maze players=2": true, "gauntlet=true": false, "system=round-robin": false} {
		r := request("", words)
		r.SwissAbove = 40
		small, _, errSmall := r.Settle(40)
		large, _, errLarge := r.Settle(41)
		if err := errors.Join(errSmall, errLarge); err != nil || small.System != nil || (large.System != nil) != want {
			t.Errorf("%q: %v, %+v and %+v", words, err, small.System, large.System)
		}
	}
}

func TestAClassThatGrowsGoesOverToSwiss(t *testing.T) {
	r := request(t.TempDir(), "")
	r.Update, r.SwissAbove = true, 3
	run(t, r, "a b c", invent)
	got, played := run(t, r, "a b c d", invent)
	same(t, "stored", got, load(t, r.Out))
	if got.System == nil || 2*len(played) != got.Matches {
		t.Errorf("%d of %d matches were played, in %+v", len(played), got.Matches, got.System)
	}
}

func TestBotsThatCannotPlayShareTheLastRank(t *testing.T) {
	f := newField(20, 600, 1)
	r, _ := run(t, request("", "system=swiss rounds=3 matches=2"), f.labels()+"x y z", func(spec match.Spec) *record.Match {
		m := f.play(spec)
		for seat, p := range m.Players {
			if p.Label >= "x" {
				m.Players[seat].Fault = &match.Fault{Kind: match.FaultBuild}
			}
		}
		return m
	})
	for _, row := range r.Rows {
		if (row.Rank == 21) != (row.Label >= "x") {
			t.Errorf("%s has rank %d", row.Label, row.Rank)
		}
	}
}
