package schedule

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// By default each bot plays at least so many matches, on at least so many starts.
const usualMatches, usualStarts = 100, 50

// Style says who meets whom, and on which starts.
type Style struct {
	Players  int  `json:"players"` // at a table
	Gauntlet bool `json:"gauntlet,omitempty"`
	SelfPlay bool `json:"self_play,omitempty"`

	// OwnStarts gives each table starts of its own. Otherwise all tables play the same ones.
	OwnStarts bool `json:"own_starts,omitempty"`
}

// Check reports whether this many bots can play in the style.
func (s Style) Check(bots int) error {
	switch {
	case s.Players == 1 && (s.Gauntlet || s.SelfPlay):
		return errors.New("--gauntlet and --self-play need opponents, and here each bot plays alone: add --players 2")
	case bots < s.Players && !s.SelfPlay:
		return fmt.Errorf("a table seats %d bots, and there are only %d: name more, or add --self-play", s.Players, bots)
	}
	return nil
}

// RoundRobin is the schedule of a round robin or a gauntlet. It computes the match at
// any place, so its size costs nothing. In each round every table plays one match on
// each map, and so more rounds only add places at the end.
type RoundRobin struct {
	Style
	Maps, Rounds int
	KeepSeats    bool

	labels  []string
	seed    uint64
	tables  tables
	mirrors int // the first so many bots also fill a table by themselves
}

// Fixture is one match of a schedule. Beside the bots' versions, it is what makes a stored match the same one.
type Fixture struct {
	Order []int // each seat's bot
	Start int   // numbers the seed and the map, among those of its table
}

// NewRoundRobin makes one round on one map, for a style that has been checked.
func NewRoundRobin(style Style, labels []string, seed uint64) *RoundRobin {
	s, bots := &RoundRobin{Style: style, Maps: 1, Rounds: 1, labels: labels, seed: seed}, len(labels)
	if s.Gauntlet {
		s.tables, bots = gauntlet{newTables(bots-1, s.Players-1, seed)}, 1
	} else {
		s.tables = newTables(bots, s.Players, seed)
	}
	if s.SelfPlay {
		s.mirrors = bots
	}
	return s
}

func (s *RoundRobin) tableCount() int { return s.tables.count() + s.mirrors }

// Len is the number of matches.
func (s *RoundRobin) Len() int { return s.tableCount() * s.Maps * s.Rounds }

// tablesEach is how many tables a bot has with others; in a gauntlet, any bot but the first.
func (s *RoundRobin) tablesEach() int {
	seats, bots := s.Players, len(s.labels)
	if s.Gauntlet {
		seats, bots = seats-1, bots-1
	}
	return max(1, s.tables.count()*seats/max(1, bots))
}

// rotation is how many rounds share a start.
func (s *RoundRobin) rotation() int {
	if s.KeepSeats || s.tables.count() == 0 {
		return 1
	}
	return s.Players
}

// Least is the fewest matches that any bot plays, and on how many starts.
func (s *RoundRobin) Least() (matches, starts int) {
	starts = s.Maps * ((s.Rounds + s.rotation() - 1) / s.rotation())
	if s.OwnStarts {
		starts *= s.tablesEach()
	}
	return s.tablesEach() * s.Maps * s.Rounds, starts
}

// UsualRounds is the default: the fewest whole rotations that give every bot 100 matches on 50 starts.
func (s RoundRobin) UsualRounds() int {
	for s.Rounds = s.rotation(); ; s.Rounds += s.rotation() {
		if matches, starts := s.Least(); matches >= usualMatches && starts >= usualStarts {
			return s.Rounds
		}
	}
}

// At gives the match at a place, from 0.
func (s *RoundRobin) At(place int) Fixture {
	table, onMap, round := place%s.tableCount(), place/s.tableCount()%s.Maps, place/s.tableCount()/s.Maps
	if mirror := table - s.tables.count(); mirror >= 0 {
		// Copies that swapped seats would play the same match again, so each round has its own start.
		return Fixture{slices.Repeat([]int{mirror}, s.Players), round*s.Maps + onMap}
	}
	group := s.tables.at(table)
	if s.KeepSeats {
		return Fixture{group, round*s.Maps + onMap}
	}
	first := round - round%s.Players // of the rounds that share this start
	turn := (round + s.firstTurn(group, first+s.Players <= s.Rounds)) % s.Players
	return Fixture{Rotate(group, s.Players-turn), first*s.Maps + onMap}
}

// Seed is a fixture's seed. A table's own starts depend on its labels alone, so
// other bots may come and go, and a changed bot plays those of its last version.
func (s *RoundRobin) Seed(f Fixture) uint64 { return fixtureSeed(f, s.seed, s.labels, s.OwnStarts) }

func fixtureSeed(f Fixture, seed uint64, labels []string, ownStarts bool) uint64 {
	if !ownStarts {
		return SeedAt(seed, f.Start)
	}
	var seated []string
	for _, bot := range f.Order {
		seated = append(seated, labels[bot])
	}
	slices.Sort(seated)
	return drawSeed("table\x00%d\x00%d\x00%s", seed, f.Start, strings.Join(seated, "\x00"))
}

// firstTurn says where a table's rotation begins, so that no bot has the first
// seat for a whole round. In a rotation that is cut short this decides who has
// it at all, and so depends on the labels alone: an update must not change it.
func (s *RoundRobin) firstTurn(group []int, whole bool) int {
	sum := 0
	if whole {
		for i, bot := range s.tables.at(0) {
			sum += group[i] + (s.Players-1)*bot
		}
		return sum
	}
	for _, bot := range group {
		for _, other := range group {
			if label, later := s.labels[bot], s.labels[other]; label < later {
				hash := sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%s", s.seed, label, later))
				sum += int(binary.BigEndian.Uint16(hash[:]))
			}
		}
	}
	return sum
}

// Find returns the place of a fixture, if the schedule has it.
func (s *RoundRobin) Find(f Fixture) (int, bool) {
	if len(f.Order) != s.Players || f.Start < 0 {
		return 0, false
	}
	group := slices.Sorted(slices.Values(f.Order))
	table, ok := s.tables.find(group)
	if !ok {
		table, ok = s.tables.count()+group[0], group[0] < s.mirrors
	}
	first, onMap := f.Start/s.Maps, f.Start%s.Maps
	for round := first; ok && round < min(first+s.Players, s.Rounds); round++ {
		place := (round*s.Maps+onMap)*s.tableCount() + table
		if found := s.At(place); found.Start == f.Start && slices.Equal(found.Order, f.Order) {
			return place, true
		}
	}
	return 0, false
}
