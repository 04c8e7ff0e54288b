package tournament

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/report"
)

// scoreUnit keeps scores as whole numbers, whose sum is the same in any order.
const scoreUnit = 1e-6

// tally counts a schedule's matches, each once. Their order does not matter.
type tally struct {
	*schedule
	position map[string]int // by label
	played   places
	matches  int
	wallMS   float64
	bots     []botTally
	met      map[[2]int32]Outcomes // from the side of the first, which is not the later bot
	alone    map[int][]finish      // by start, where bots play alone
	repeats  Repeats
}

type botTally struct {
	standings     [match.Voided + 1]int
	seats         int
	score         int64
	late, illegal int
	faults        map[match.FaultKind]int

	trouble      string // the earliest fault, or else the earliest late or illegal answer
	troubleOrder int
}

// finish is how a bot ended a match.
type finish struct {
	bot    int
	score  float64
	killed bool
}

// Against ranks one player against another, as a match would. It is void if both were killed.
func Against(p, other *match.Player) match.Standing { return finishOf(p).against(finishOf(other)) }

func finishOf(p *match.Player) finish { return finish{p.Bot, p.Score, p.Fault != nil} }

func (f finish) against(other finish) match.Standing {
	switch {
	case f.killed && other.killed:
		return match.Voided
	case other.killed || !f.killed && f.score > other.score:
		return match.Won
	case f.killed || f.score < other.score:
		return match.Lost
	}
	return match.Drew
}

func newTally(d *definition) *tally {
	return &tally{
		schedule: newSchedule(d), position: d.positions(), played: places{},
		bots: make([]botTally, len(d.Bots)), met: map[[2]int32]Outcomes{}, alone: map[int][]finish{},
	}
}

// firstUnplayed returns the shard's first place from this one on that has no match yet, or one beyond the end.
func (t *tally) firstUnplayed(shard Shard, place int) int {
	for t.played.has(place) {
		place += shard.stride()
	}
	return place
}

// addStored counts a match if it is of the present bots and schedule, and is not counted yet.
func (t *tally) addStored(m *record.Match, start int) bool {
	f := fixture{start: start}
	for i, seat := range m.Spec.Seats {
		position, ok := t.position[seat.Label]
		if !ok || t.Bots[position].Hash != seat.Hash {
			return false
		}
		f.order, m.Players[i].Bot, m.Spec.Seats[i].Position = append(f.order, position), position, position
	}
	place, ok := t.find(f)
	if !ok || t.played.has(place) {
		return false
	}
	t.add(m, place, f)
	return true
}

func (t *tally) add(m *record.Match, place int, f fixture) {
	t.played.add(place)
	t.matches++
	t.wallMS += m.WallMS
	t.repeats.Add(m)
	finishes := make([]finish, len(f.order))
	for seat, bot := range f.order {
		p := &m.Players[seat]
		finishes[seat] = finishOf(p)
		t.bots[bot].add(p, m.Index, place)
		if t.Players > 1 {
			t.bots[bot].standings[m.Standing(seat)]++
		}
	}
	if t.Players == 1 {
		t.alone[f.start] = append(t.alone[f.start], finishes[0])
	} else {
		meet(t.met, finishes)
	}
}

func (b *botTally) add(p *match.Player, index, order int) {
	b.seats++
	b.score += int64(math.Round(p.Score / scoreUnit))
	b.late, b.illegal = b.late+p.Late, b.illegal+p.Illegal
	if p.Fault != nil {
		if b.faults == nil {
			b.faults = map[match.FaultKind]int{}
		}
		b.faults[p.Fault.Kind]++
		order += math.MinInt
	}
	if (p.Fault != nil || len(p.Warnings) > 0) && (b.trouble == "" || order < b.troubleOrder) {
		b.trouble, b.troubleOrder = fmt.Sprintf("In match %d, %s", index, report.Trouble(p)), order
	}
}

// meet counts a table as its pairs.
func meet(met map[[2]int32]Outcomes, table []finish) {
	for i := range table {
		for _, b := range table[i+1:] {
			a := table[i]
			if b.bot < a.bot {
				a, b = b, a
			}
			if standing := a.against(b); standing != match.Voided {
				key := [2]int32{int32(a.bot), int32(b.bot)}
				met[key] = met[key].with(standing)
			}
		}
	}
}

// settled returns the bots' tallies and their meetings. Bots that played alone
// are taken to have sat at one table with all who had the same start.
func (t *tally) settled() ([]botTally, map[[2]int32]Outcomes) {
	bots, met := slices.Clone(t.bots), maps.Clone(t.met)
	for _, table := range t.alone {
		meet(met, table)
		for _, f := range table {
			standing := match.Won
			for _, other := range table {
				if other.bot != f.bot {
					standing = min(standing, f.against(other))
				}
			}
			if f.killed {
				standing = match.Lost
			}
			bots[f.bot].standings[standing]++
		}
	}
	return bots, met
}
