package schedule

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// rule gives the halves of the bot in a match's first seat.
type rule func(f Fixture) int

func lowerWins(f Fixture) int {
	if f.Order[0] < f.Order[1] {
		return 2
	}
	return 0
}

func firstSeatWins(Fixture) int { return 2 }

func chance(seed uint64) rule {
	return func(f Fixture) int { return int(drawSeed("%d %v", seed, f) % 3) }
}

func begin(t interface{ Fatal(...any) }, system System, bots, matches int) *Staged {
	if err := system.Check(bots, 1, matches); err != nil {
		t.Fatal(err)
	}
	return NewStaged(&system, scheduleOf(bots, 1, 1, Style{Players: 2}).labels, 1, 1, matches, true)
}

// playOut tells each round's matches in an order of its own, and returns them in the order in which they were called for.
func playOut(s *Staged, shuffle uint64, result rule) (all []Numbered) {
	rng := rand.New(rand.NewPCG(shuffle, 0))
	for called := s.Take(); called != nil; called = s.Take() {
		all = append(all, called...)
		for _, i := range rng.Perm(len(called)) {
			f := called[i]
			halves := result(f.Fixture)
			s.Tell(f.Fixture, Outcome{Index: f.Number, Halves: [2]int{halves, 2 - halves}})
		}
	}
	return all
}

func anySystem(t *rapid.T, bots int) System {
	s := System{Name: rapid.SampledFrom([]string{Swiss, Knockout, Groups}).Draw(t, "system")}
	if s.Name != Swiss {
		s.Seeding, s.Double, s.ExtraPairs = ByLot, rapid.Bool().Draw(t, "double"), rapid.IntRange(0, 2).Draw(t, "extra pairs")
	}
	switch s.Name {
	case Knockout:
		s.Seeding, s.Advance = rapid.SampledFrom([]string{ByLot, AsListed, Swiss, AllPlayAll}).Draw(t, "seeding"), rapid.IntRange(2, bots).Draw(t, "advance")
	case Groups:
		s.Groups = rapid.IntRange(1, bots/2).Draw(t, "groups")
		s.Advance = rapid.IntRange(max(1, 3-s.Groups), bots/s.Groups).Draw(t, "advance")
	}
	if s.HasSwiss() {
		s.Rounds = rapid.IntRange(1, MostRounds(bots)).Draw(t, "rounds")
	}
	if s.HasFirstStage() {
		s.StageMatches = 2
	}
	return s
}

func TestEverySystemPlaysSwappedPairsWhateverTheirOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bots := rapid.IntRange(2, 14).Draw(t, "bots")
		system, result := anySystem(t, bots), chance(rapid.Uint64().Draw(t, "luck"))
		s, again := begin(t, system, bots, 4), begin(t, system, bots, 4)
		planned, all := s.Len(), playOut(s, 1, result)
		if diff := cmp.Diff(all, playOut(again, 2, result)) + cmp.Diff(s.Places(), again.Places()); diff != "" {
			t.Fatal(diff)
		}
		if !s.Over() || s.Len() != len(all) || planned > len(all) || planned < len(all) && system.ExtraPairs == 0 && !system.Double {
			t.Fatalf("%d matches were planned, %d played, and %d counted", planned, len(all), s.Len())
		}
		seeds := map[uint64]bool{}
		for pair := range slices.Chunk(all, 2) {
			seed := s.Seed(pair[0].Fixture)
			if seeds[seed] || seed != s.Seed(pair[1].Fixture) || !slices.Equal(pair[0].Order, Rotate(pair[1].Order, 1)) {
				t.Fatalf("%v is no pair on a start of its own", pair)
			}
			seeds[seed] = true
		}
	})
}

func TestOnlyTheChampionOutlivesItsLosses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bots, lives := rapid.IntRange(2, 40).Draw(t, "bots"), rapid.IntRange(1, 2).Draw(t, "lives")
		s := begin(t, System{Name: Knockout, Seeding: ByLot, Advance: bots, Double: lives == 2}, bots, 2)
		playOut(s, 1, chance(rapid.Uint64().Draw(t, "luck")))
		losses := make([]int, bots)
		for _, round := range s.Rounds {
			for _, tie := range round.Ties {
				if !tie.IsBye() {
					losses[tie.loser()]++
				}
			}
		}
		places := s.Places()
		for bot, lost := range losses {
			if lost > lives || (lost < lives) != (places[bot] == 0) {
				t.Fatalf("the bots lost %v ties, and have the places %v", losses, places)
			}
		}
		if best := slices.Sorted(slices.Values(places)); best[0] != 0 || best[1] != 1 {
			t.Fatalf("the places are %v", places)
		}
	})
}

func TestTheBestSeedsGetTheByesAndMeetLast(t *testing.T) {
	s := begin(t, System{Name: Knockout, Seeding: AsListed, Advance: 6}, 7, 2)
	playOut(s, 1, lowerWins)
	want := [][][2]int{{{3, 4}, {2, 5}}, {{0, 3}, {1, 2}}, {{0, 1}}}
	if diff := cmp.Diff(want, s.Pairings()) + cmp.Diff([]int{0, 1, 2, 2, 3, 3, 4}, s.Places()); diff != "" {
		t.Error(diff)
	}
}

func TestABrokenBotDrawsNoBye(t *testing.T) {
	for broken := range 5 {
		if seeds := begin(t, System{Name: Knockout, Seeding: ByLot, Advance: 5, Broken: []int{broken}}, 5, 2).Seeds(); seeds[4] != broken {
			t.Errorf("bot %d is broken, and the seeds are %v", broken, seeds)
		}
	}
}

func TestTheTieBreak(t *testing.T) {
	for name, c := range map[string]struct {
		outcome         func(Numbered) Outcome
		winner, matches int
		by              Decider
	}{
		"a lead":    {func(f Numbered) Outcome { return Outcome{Halves: [2]int{2 * f.Order[0], 2 * f.Order[1]}} }, 1, 2, ByPoints},
		"late lead": {func(f Numbered) Outcome { return Outcome{Halves: [2]int{1 + f.Number/3, 1 - f.Number/3}} }, 1, 4, ByExtraPairs},
		"more score": {func(f Numbered) Outcome {
			return Outcome{Halves: [2]int{2, 0}, Scores: [2]float64{float64(5 + f.Order[0]), 0}}
		}, 1, 8, ByScore},
		"all drawn": {func(Numbered) Outcome { return Outcome{Halves: [2]int{1, 1}} }, 0, 8, BySeed},
		"all void":  {func(Numbered) Outcome { return Outcome{} }, 0, 2, BySeed},
	} {
		s := begin(t, System{Name: Knockout, Seeding: AsListed, Advance: 2, ExtraPairs: 3}, 2, 2)
		for !s.Over() {
			for _, f := range s.Take() {
				s.Tell(f.Fixture, c.outcome(f))
			}
		}
		if tie := s.Rounds[0].Ties[0]; tie.Winner != c.winner || len(tie.Matches) != c.matches || tie.By != c.by {
			t.Errorf("%s: %+v", name, tie)
		}
	}
}

func TestSwissHasNoRematchAndNoSecondBye(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bots := rapid.IntRange(2, 33).Draw(t, "bots")
		rounds := max(bots/2, UsualSwissRounds(bots))
		s := begin(t, System{Name: Swiss, Rounds: rounds}, bots, 2)
		playOut(s, 1, rapid.SampledFrom([]rule{lowerWins, firstSeatWins, chance(rapid.Uint64().Draw(t, "luck"))}).Draw(t, "rule"))
		met := map[[2]int]bool{}
		for _, round := range s.Rounds {
			seated := map[int]bool{}
			for _, tie := range round.Ties {
				pair := pairOf(tie.Bots[0], tie.Bots[1])
				if met[pair] {
					t.Fatalf("round %d has %v again", round.Number, pair)
				}
				met[pair], seated[pair[0]], seated[pair[1]] = true, true, true
			}
			if len(seated) != bots+bots%2 || len(round.Ties) != (bots+1)/2 {
				t.Fatalf("round %d seats %v in %d ties", round.Number, seated, len(round.Ties))
			}
		}
	})
}

func TestGroupMatesAreKeptApart(t *testing.T) {
	for groups := 2; groups <= 9; groups++ {
		for luck := range uint64(10) {
			s := begin(t, System{Name: Groups, Seeding: ByLot, Groups: groups, Advance: 2, StageMatches: 2}, 4*groups+1, 2)
			playOut(s, 1, chance(luck))
			group := map[int]int{}
			for _, round := range s.Rounds[:groups] {
				for place, line := range round.Table {
					group[line.Bot] = round.Number
					if seed := slices.Index(s.Seeds(), line.Bot); (seed >= 0) != (place < 2) || seed >= 0 && seed/groups != place {
						t.Fatalf("place %d of a group has seed %d", place, seed)
					}
				}
			}
			for _, tie := range s.Rounds[groups].Ties {
				if !tie.IsBye() && group[tie.Bots[0]] == group[tie.Bots[1]] {
					t.Errorf("of %d groups, two bots of the same meet at once", groups)
				}
			}
		}
	}
}

func TestBotsLevelInAGroupGoByTheirOwnTie(t *testing.T) {
	wins := []string{"1 0", "0 2", "0 3", "1 2", "3 1", "2 3"}
	s := begin(t, System{Name: Groups, Seeding: AsListed, Groups: 1, Advance: 2, StageMatches: 2}, 4, 2)
	playOut(s, 1, func(f Fixture) int {
		if slices.Contains(wins, fmt.Sprint(f.Order[0], f.Order[1])) {
			return 2
		}
		return 0
	})
	if !slices.Equal(s.Seeds(), []int{1, 0}) {
		t.Errorf("the table is %+v", s.Rounds[0].Table)
	}
}

func TestSwissPairsWinnersWithWinners(t *testing.T) {
	s := begin(t, System{Name: Swiss, Rounds: 4}, 16, 2)
	playOut(s, 1, lowerWins)
	won := make([]int, 16)
	for _, round := range s.Rounds[:3] {
		for _, tie := range round.Ties {
			if won[tie.Bots[0]] != won[tie.Bots[1]] {
				t.Errorf("round %d pairs %v, and the bots have won %v", round.Number, tie.Bots, won)
			}
			won[tie.Winner]++
		}
	}
}

// A stored tournament is read by pairing it again, so a change here needs a new format.
func TestPairingsAreStable(t *testing.T) {
	for want, system := range map[uint64]System{
		8177115355706178: {Name: Swiss, Rounds: 19},
		8760527500112616: {Name: Swiss, Rounds: 4, Kept: [][][2]int{{{0, 1}, {2, 3}}, {{0, 2}}}},
		6074873882049507: {Name: Knockout, Seeding: Swiss, Rounds: 3, StageMatches: 2, Advance: 13, Double: true, ExtraPairs: 1},
		189606019239720:  {Name: Groups, Seeding: ByLot, Groups: 5, StageMatches: 2, Advance: 3},
	} {
		if got := drawSeed("%v", playOut(begin(t, system, 21, 2), 1, chance(1))); got != want {
			t.Errorf("%+v: got %d, want %d", system, got, want)
		}
	}
}
