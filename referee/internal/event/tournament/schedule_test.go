package tournament

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func scheduleOf(bots, maps, matches int, style Style) *schedule {
	d := &definition{Seed: 1, Maps: make([]version, maps), Matches: matches, Style: style}
	for i := range bots {
		d.Bots = append(d.Bots, version{Name: fmt.Sprint("bot", i)})
	}
	return newSchedule(d)
}

func TestEveryMatchIsFoundAtItsOwnPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bots := rapid.IntRange(1, 13).Draw(t, "bots")
		style := Style{rapid.IntRange(1, 5).Draw(t, "players"), rapid.Bool().Draw(t, "gauntlet"), rapid.Bool().Draw(t, "self")}
		if style.Check(bots) != nil {
			t.Skip()
		}
		s := scheduleOf(bots, rapid.IntRange(1, 2).Draw(t, "maps"), rapid.IntRange(1, 6).Draw(t, "matches"), style)
		s.KeepSeats = rapid.Bool().Draw(t, "keep seats")
		for place := range s.total() {
			f := s.at(place)
			if found, ok := s.find(f); !ok || found != place || style.Gauntlet && !slices.Contains(f.order, 0) {
				t.Fatalf("place %d has %+v, which is found at %d, %v", place, f, found, ok)
			}
		}
	})
}

func TestRoundRobinIsFairWhereverItStops(t *testing.T) {
	for bots := 2; bots <= 12; bots++ {
		s := scheduleOf(bots, 2, 4, Style{Players: 2})
		if s.total() != bots*(bots-1)/2*2*4 || s.at(0).order[0] != 0 || s.at(0).start != 0 {
			t.Fatalf("%d bots: %d matches, from %+v", bots, s.total(), s.at(0))
		}
		played, lead, starts := make([]int, bots), make([]int, bots), map[[2]int][]int{}
		for place := range s.total() {
			f := s.at(place)
			a, b := f.order[0], f.order[1]
			played[a], played[b], lead[a], lead[b] = played[a]+1, played[b]+1, lead[a]+1, lead[b]-1
			starts[[2]int{a, b}] = append(starts[[2]int{a, b}], f.start)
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
	last := s.total() - 1
	if found, ok := s.find(s.at(last)); s.total() != 49_990_000_000 || !ok || found != last {
		t.Errorf("of %d matches the last is found at %d, %v", s.total(), found, ok)
	}
}
