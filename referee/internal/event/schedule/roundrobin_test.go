package schedule

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func scheduleOf(bots, maps, matches int, style Style) *RoundRobin {
	var labels []string
	for i := range bots {
		labels = append(labels, fmt.Sprint("bot", i))
	}
	s := NewRoundRobin(style, labels, 1)
	s.Maps, s.Rounds = maps, matches
	return s
}

func TestByDefaultEachBotPlays100MatchesOn50Starts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bots := rapid.IntRange(1, 30).Draw(t, "bots")
		style := Style{rapid.IntRange(1, 4).Draw(t, "players"), rapid.Bool().Draw(t, "gauntlet"), rapid.Bool().Draw(t, "self"), rapid.Bool().Draw(t, "own")}
		if style.Check(bots) != nil || bots < style.Players && style.Gauntlet || bots > 8 && !style.OwnStarts {
			t.Skip()
		}
		s := scheduleOf(bots, rapid.IntRange(1, 3).Draw(t, "maps"), 1, style)
		s.KeepSeats = rapid.Bool().Draw(t, "keep seats")
		s.Rounds = s.UsualRounds()
		matches, starts := make([]int, bots), make([]map[uint64]bool, bots)
		for bot := range starts {
			starts[bot] = map[uint64]bool{}
		}
		for place := range s.Len() {
			f := s.At(place)
			for _, bot := range slices.Compact(f.Order) {
				matches[bot]++
				starts[bot][s.Seed(s.At(place))] = true
			}
		}
		for bot := range bots {
			if matches[bot] < 100 || len(starts[bot]) < 50 {
				t.Fatalf("bot %d plays %d matches on %d starts", bot, matches[bot], len(starts[bot]))
			}
		}
	})
}

func TestEachPairingHasItsOwnStartsFromBothSeats(t *testing.T) {
	s := scheduleOf(30, 1, 0, Style{Players: 2, OwnStarts: true})
	s.Rounds = s.UsualRounds()
	orders := map[uint64][][]int{}
	for place := range s.Len() {
		f := s.At(place)
		orders[s.Seed(f)] = append(orders[s.Seed(f)], f.Order)
	}
	if s.Len() != 1740 || len(orders) != 870 {
		t.Errorf("%d matches on %d starts", s.Len(), len(orders))
	}
	for seed, got := range orders {
		if len(got) != 2 || !slices.Equal(got[0], Rotate(got[1], 1)) {
			t.Fatalf("seed %d is played by %v", seed, got)
		}
	}
}

func TestEveryMatchIsFoundAtItsOwnPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bots := rapid.IntRange(1, 13).Draw(t, "bots")
		style := Style{rapid.IntRange(1, 5).Draw(t, "players"), rapid.Bool().Draw(t, "gauntlet"), rapid.Bool().Draw(t, "self"), true}
		if style.Check(bots) != nil {
			t.Skip()
		}
		s := scheduleOf(bots, rapid.IntRange(1, 2).Draw(t, "maps"), rapid.IntRange(1, 6).Draw(t, "matches"), style)
		s.KeepSeats = rapid.Bool().Draw(t, "keep seats")
		for place := range s.Len() {
			f := s.At(place)
			if found, ok := s.Find(f); !ok || found != place || style.Gauntlet && !slices.Contains(f.Order, 0) {
				t.Fatalf("place %d has %+v, which is found at %d, %v", place, f, found, ok)
			}
		}
	})
}

func TestRoundRobinIsFairWhereverItStops(t *testing.T) {
	for bots := 2; bots <= 12; bots++ {
		s := scheduleOf(bots, 2, 4, Style{Players: 2})
		if s.Len() != bots*(bots-1)/2*2*4 || s.At(0).Order[0] != 0 || s.At(0).Start != 0 {
			t.Fatalf("%d bots: %d matches, from %+v", bots, s.Len(), s.At(0))
		}
		played, lead, starts := make([]int, bots), make([]int, bots), map[[2]int][]int{}
		for place := range s.Len() {
			f := s.At(place)
			a, b := f.Order[0], f.Order[1]
			played[a], played[b], lead[a], lead[b] = played[a]+1, played[b]+1, lead[a]+1, lead[b]-1
			starts[[2]int{a, b}] = append(starts[[2]int{a, b}], f.Start)
			if slices.Max(played)-slices.Min(played) > 2 || (place+1)%s.tableCount() == 0 && slices.Max(lead) > 2 {
				t.Fatalf("%d bots, after place %d: played %v, and first seats less second %v", bots, place, played, lead)
			}
		}
		for pair, got := range starts {
			if !slices.Equal(got, []int{0, 1, 4, 5}) {
				t.Errorf("%d bots: %v in that order play the starts %v", bots, pair, got)
			}
		}
	}
}

func TestTablesAreBalanced(t *testing.T) {
	for _, c := range []struct{ bots, size, tables, spread int }{
		{6, 3, 20, 0}, {10, 4, 210, 0}, {9, 8, 9, 0}, // every combination
		{13, 3, 91, 3}, {10, 5, 40, 4}, {12, 8, 30, 5}, {23, 21, 23, 4}, {40, 3, 560, 4}, {200, 8, 1425, 7},
	} {
		tables := newTables(c.bots, c.size, 1)
		played, met := make([]int, c.bots), make([]int, c.bots*(c.bots-1)/2)
		for i := range tables.count() {
			group := tables.at(i)
			for j, bot := range group {
				played[bot]++
				for _, other := range group[:j] {
					met[bot*(bot-1)/2+other]++
				}
			}
			if len(slices.Compact(group)) != c.size || slices.Max(played)-slices.Min(played) > 3 {
				t.Fatalf("%+v: table %d is %v, and then the bots have played %v", c, i, group, played)
			}
		}
		if tables.count() != c.tables || slices.Max(played) != slices.Min(played) || slices.Max(met)-slices.Min(met) > c.spread {
			t.Errorf("%+v: %d tables, %d to %d a bot, and pairs meet %d to %d times", c, tables.count(), slices.Min(played), slices.Max(played), slices.Min(met), slices.Max(met))
		}
	}
}

func TestAHugeScheduleIsNotListed(t *testing.T) {
	s := scheduleOf(5000, 4, 1000, Style{Players: 2})
	last := s.Len() - 1
	if found, ok := s.Find(s.At(last)); s.Len() != 49_990_000_000 || !ok || found != last {
		t.Errorf("of %d matches the last is found at %d, %v", s.Len(), found, ok)
	}
}

// Stored tournaments and golden files depend on these seeds.
func TestSeedsAreStable(t *testing.T) {
	if SeedAt(1, 0) != 1 || SeedAt(1, 2) != 1114991034890407 {
		t.Errorf("got %d and %d", SeedAt(1, 0), SeedAt(1, 2))
	}
}
