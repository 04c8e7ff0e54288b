package tournament

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
)

// schedule computes the match at any place, so its size costs nothing. In each
// round every table plays one match on each map.
type schedule struct {
	*definition
	tables  tables
	mirrors int // the first so many bots also fill a table by themselves
}

// fixture is one match of a schedule. Beside the bots' versions, it is what makes a stored match the same one.
type fixture struct {
	order []int // each seat's bot
	start int   // numbers the seed and the map, alike at every table
}

func newSchedule(d *definition) *schedule {
	s, bots := &schedule{definition: d}, len(d.Bots)
	if d.Gauntlet {
		s.tables, bots = gauntlet{newTables(bots-1, d.Players-1, d.Seed)}, 1
	} else {
		s.tables = newTables(bots, d.Players, d.Seed)
	}
	if d.SelfPlay {
		s.mirrors = bots
	}
	return s
}

func (s *schedule) tableCount() int { return s.tables.count() + s.mirrors }
func (s *schedule) total() int      { return s.tableCount() * len(s.Maps) * s.Matches }

func (s *schedule) at(place int) fixture {
	table, onMap, round := place%s.tableCount(), place/s.tableCount()%len(s.Maps), place/s.tableCount()/len(s.Maps)
	if mirror := table - s.tables.count(); mirror >= 0 {
		// Copies that swapped seats would play the same match again, so each round has its own start.
		return fixture{slices.Repeat([]int{mirror}, s.Players), round*len(s.Maps) + onMap}
	}
	group := s.tables.at(table)
	if s.KeepSeats {
		return fixture{group, round*len(s.Maps) + onMap}
	}
	first := round - round%s.Players // of the rounds that share this start
	turn := (round + s.firstTurn(group, first+s.Players <= s.Matches)) % s.Players
	return fixture{slices.Concat(group[turn:], group[:turn]), first*len(s.Maps) + onMap}
}

// firstTurn says where a table's rotation begins, so that no bot has the first
// seat for a whole round. In a rotation that is cut short this decides who has
// it at all, and so depends on the labels alone: an update must not change it.
func (s *schedule) firstTurn(group []int, whole bool) int {
	sum := 0
	if whole {
		for i, bot := range s.tables.at(0) {
			sum += group[i] + (s.Players-1)*bot
		}
		return sum
	}
	for _, bot := range group {
		for _, other := range group {
			if label, later := s.Bots[bot].Name, s.Bots[other].Name; label < later {
				hash := sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%s", s.Seed, label, later))
				sum += int(binary.BigEndian.Uint16(hash[:]))
			}
		}
	}
	return sum
}

// find returns the place of a fixture, if the schedule has it.
func (s *schedule) find(f fixture) (int, bool) {
	if len(f.order) != s.Players || f.start < 0 {
		return 0, false
	}
	group := slices.Sorted(slices.Values(f.order))
	table, ok := s.tables.find(group)
	if !ok {
		table, ok = s.tables.count()+group[0], group[0] < s.mirrors
	}
	first, onMap := f.start/len(s.Maps), f.start%len(s.Maps)
	for round := first; ok && round < min(first+s.Players, s.Matches); round++ {
		place := (round*len(s.Maps)+onMap)*s.tableCount() + table
		if found := s.at(place); found.start == f.start && slices.Equal(found.order, f.order) {
			return place, true
		}
	}
	return 0, false
}

// places is a set of places in a schedule, at about a bit each.
type places map[int]uint64

func (p places) has(place int) bool { return p[place/64]>>(place%64)&1 == 1 }
func (p places) add(place int)      { p[place/64] |= 1 << (place % 64) }

func (p places) countIn(shard Shard) (count int) {
	for word := range p {
		for place := 64 * word; place < 64*(word+1); place++ {
			if p.has(place) && place%shard.stride() == shard.first() {
				count++
			}
		}
	}
	return count
}
