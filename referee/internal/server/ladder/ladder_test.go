package ladder

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/server/store"
)

// simulation is a ladder of bots whose true strengths are known.
type simulation struct {
	Log
	random *rand.Rand
	truth  []float64
	field  []store.Entrant
	played int64
}

func simulate(seed uint64, bots int, spread float64) *simulation {
	s := &simulation{random: rand.New(rand.NewPCG(seed, 1))}
	for range bots {
		s.enter(spread * s.random.NormFloat64())
	}
	return s
}

func (s *simulation) enter(elo float64) {
	id := int64(len(s.field) + 1)
	s.truth, s.field = append(s.truth, elo), append(s.field, store.Entrant{Team: id, Version: id})
}

// play plays a start from both seats, and returns who lost each match.
func (s *simulation) play(table []int) (losers []int) {
	start := s.played + 1
	for range 2 {
		s.played++
		loser := table[0]
		if s.random.Float64() < 1/(1+math.Exp((s.truth[table[1]]-s.truth[table[0]])/eloPerLogit)) {
			loser = table[1]
		}
		for _, bot := range table {
			f := store.Finish{Match: s.played, Start: start, Team: s.field[bot].Team, Version: s.field[bot].Version}
			if bot == loser {
				f.Place = 1
			}
			s.Add(f)
			s.field[bot].Played++
		}
		losers = append(losers, loser)
	}
	return losers
}

func (s *simulation) rate() {
	fit := s.Fit()
	for i := range fit.Versions {
		r := fit.Rating(i)
		if bot := slices.IndexFunc(s.field, func(e store.Entrant) bool { return e.Version == r.Version }); bot >= 0 {
			s.field[bot].Rating, s.field[bot].Rated = r.Rating, r.Matches
		}
	}
}

func unburdened(int64) float64 { return 1 }

// climb plays what the ladder chooses, rated now and then, until it rests or has played so many matches in all.
func (s *simulation) climb(matches int64) {
	for next := s.played; s.played < matches; {
		if s.played >= next {
			s.rate()
			next = s.played + int64(len(s.field))
		}
		table := Choose(s.field, 2, unburdened, s.random)
		if table == nil {
			break
		}
		s.play(table)
	}
}

// wander is climb by random pairing.
func (s *simulation) wander(matches int64) {
	for s.played < matches {
		s.play(s.random.Perm(len(s.field))[:2])
	}
}

// misordered is the share of pairs that the ratings put the wrong way round.
func (s *simulation) misordered() float64 {
	wrong := 0
	for i := range s.field {
		for j := range i {
			if (s.field[i].Elo > s.field[j].Elo) != (s.truth[i] > s.truth[j]) {
				wrong++
			}
		}
	}
	return float64(wrong) / float64(len(s.field)*(len(s.field)-1)/2)
}

// contest is a field that plays some matches on each of some days. Before each but the first, a tenth
// of the teams send a version that differs from their last by some 200 Elo.
type contest struct {
	bots, days int
	spread     float64
	matches    int64 // a day
}

// misordered is the mean share of wrong pairs at the ends of the days.
func (c contest) misordered(trials int, play func(*simulation, int64), multiple float64) (mean float64) {
	for seed := range uint64(trials) {
		s, changes := simulate(seed, c.bots, c.spread), rand.New(rand.NewPCG(seed, 2))
		for day := 1; day <= c.days; day++ {
			play(s, s.played+int64(multiple*float64(c.matches)))
			s.rate()
			mean += s.misordered() / float64(trials*c.days)
			for _, bot := range changes.Perm(c.bots)[:c.bots/10] {
				s.truth[bot] += 200 * changes.NormFloat64()
				s.field[bot].Version, s.field[bot].Played, s.field[bot].Rated = int64(day*c.bots+bot+1), 0, 0
			}
		}
	}
	return mean
}

func BenchmarkChoice(b *testing.B) {
	for _, spread := range []float64{200, 400, 600} {
		for _, c := range []contest{{50, 1, spread, 2500}, {50, 10, spread, 500}} {
			trials := max(10, 40/c.days)
			fmt.Printf("%+v: %.2f%% of pairs misordered; at random %.2f%%, and with twice the matches %.2f%%\n", c,
				100*c.misordered(trials, (*simulation).climb, 1), 100*c.misordered(trials, (*simulation).wander, 1), 100*c.misordered(trials, (*simulation).wander, 2))
		}
	}
}

func TestChosenMatchesTeachAsMuchAsTwiceAsManyRandomOnes(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays 60,000 matches")
	}
	c := contest{30, 1, 600, 1500}
	if chosen, random := c.misordered(15, (*simulation).climb, 1), c.misordered(15, (*simulation).wander, 2); chosen > random {
		t.Errorf("%.4f of pairs are misordered, and at random %.4f", chosen, random)
	}
}

func TestTheLadderRestsUntilThereIsANewVersion(t *testing.T) {
	s := simulate(1, 6, 300)
	s.climb(6 * mostMatches)
	s.rate()
	if table := Choose(s.field, 2, unburdened, s.random); table != nil || slices.Contains(Provisional(s.field), true) {
		t.Fatalf("after %d matches it would play %v; provisional: %v", s.played, table, Provisional(s.field))
	}
	s.field[2].Version, s.field[2].Played, s.field[2].Rated = 100, 0, 0
	table := Choose(s.field, 2, unburdened, s.random)
	if table == nil || table[0] != 2 || !Provisional(s.field)[2] {
		t.Fatalf("the new version is 2, and it chose %v", table)
	}
}

func TestAVersionStartsFromItsTeamsLast(t *testing.T) {
	s := simulate(1, 0, 0)
	for _, elo := range []float64{400, 0, -400} {
		s.enter(elo)
	}
	for range 200 {
		s.play(s.random.Perm(3)[:2])
	}
	s.field[2].Version, s.truth[2] = 100, 5000 // which wins by luck
	s.play([]int{2, 1})
	s.field[2].Version, s.field[2].Team = 200, 200 // a newcomer does the same
	s.play([]int{2, 1})
	fit := s.Fit()
	if heir, newcomer := fit.Rating(3), fit.Rating(4); heir.Elo > newcomer.Elo-250 {
		t.Errorf("a weak team's new version has %v, and a newcomer %v", heir.Rating, newcomer.Rating)
	}
}

func TestRatingsAreATournaments(t *testing.T) {
	s, field := simulate(3, 5, 200), standings.NewField([]string{"0", "1", "2", "3", "4"}, 2)
	field.Adaptive = true
	for seed := range uint64(80) {
		table := s.random.Perm(5)[:2]
		for i, loser := range s.play(table) {
			scores := []float64{1, 1}
			scores[slices.Index(table, loser)] = 0
			spec := match.Spec{Seed: seed, Seats: []match.Seat{{Position: table[0]}, {Position: table[1]}}}
			field.Add(pooltest.Invent(spec, 2*int(seed)+i, scores...))
		}
	}
	s.rate()
	for _, row := range field.Rank().Rows {
		if got := s.field[row.Label[0]-'0'].Rating; got != row.Rating {
			t.Errorf("bot %s has %v, and in a tournament %v", row.Label, got, row.Rating)
		}
	}
}

func TestRepeatedGamesAreNoNewEvidence(t *testing.T) {
	width := func(matches int64, repeats bool) float64 {
		var l Log
		for m := int64(1); m <= matches; m++ {
			for bot := range int64(2) {
				l.Add(store.Finish{Match: m, Start: m, Team: bot, Version: bot, Place: int((m + bot) % 2), Repeats: repeats && m > 2})
			}
		}
		r := l.Fit().Rating(0)
		return r.High - r.Low
	}
	if once, repeated, fresh := width(2, false), width(200, true), width(200, false); repeated < 0.9*once || fresh > once/5 {
		t.Errorf("the interval is %.0f wide after two games, %.0f with repeats of them, and %.0f with new ones", once, repeated, fresh)
	}
}

func TestAMovedRatingKeepsItsWidthAndItsLag(t *testing.T) {
	s := simulate(1, 0, 0)
	s.enter(200)
	s.enter(0)
	for range 50 {
		s.play([]int{0, 1})
	}
	fit := s.Fit()
	moved := fit.Moved(0, store.Rating{Rating: stats.Rating{Elo: -500, Low: -600, High: -400}, Matches: 3})
	if elo := fit.Rating(0).Elo; moved.Elo != elo || math.Abs(moved.High-moved.Low-200) > 0.2 || moved.Matches != 3 {
		t.Errorf("got %+v, and the fit has %v", moved, elo)
	}
}

func TestBotsThatPlayAloneAreComparedOnTheirStart(t *testing.T) {
	var l Log
	for start := int64(1); start < 40; start += 2 {
		l.Add(store.Finish{Match: start, Start: start, Team: 1, Version: 1, Place: 1})
		l.Add(store.Finish{Match: start + 1, Start: start, Team: 2, Version: 2})
	}
	if fit := l.Fit(); fit.Rating(0).High > fit.Rating(1).Low {
		t.Errorf("the bot that is always behind has %v, and the other %v", fit.Rating(0), fit.Rating(1))
	}
}

// Pairing by rating has the lucky meet the lucky, which would stretch the scale of a plain fit.
func TestIntervalsHoldTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes hundreds of fits")
	}
	const trials, bots = 8, 40
	held := 0
	for seed := range uint64(trials) {
		s := simulate(seed, bots, 200)
		s.climb(800)
		s.rate()
		mean := 0.0
		for _, elo := range s.truth {
			mean += elo / bots
		}
		for i, e := range s.field {
			if e.Low <= s.truth[i]-mean && s.truth[i]-mean <= e.High {
				held++
			}
		}
	}
	if share := float64(held) / (trials * bots); share < 0.9 {
		t.Errorf("%.0f%% of the 95%% intervals hold the truth", 100*share)
	}
}
