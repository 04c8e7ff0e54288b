package tournament

import (
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Result is a tournament's standings so far. Its zero value is that of a folder with no match.
type Result struct {
	Game             string
	Seed             uint64
	Players          int // at a table
	Matches, Planned int
	MissingShards    []Shard
	Limits           *match.Limits // nil until a match has been played
	standings.Ranking
}

// tally counts a schedule's matches, each once. Their order does not matter.
type tally struct {
	*definition
	schedule *schedule.RoundRobin
	position map[string]int // by label
	played   map[int]uint64 // a bit for each place
	matches  int
	inShard  int
	wallMS   float64
	limits   *match.Limits
	field    *standings.Field
}

func newTally(d *definition) *tally {
	return &tally{definition: d, schedule: d.schedule(), position: d.positions(), played: map[int]uint64{}, field: standings.NewField(names(d.Bots), d.Players)}
}

func (t *tally) has(place int) bool { return t.played[place/64]>>(place%64)&1 == 1 }

// firstUnplayed returns the shard's first place from this one on that has no match yet, or one beyond the end.
func (t *tally) firstUnplayed(shard Shard, place int) int {
	for t.has(place) {
		place += shard.stride()
	}
	return place
}

// addStored counts a match if it is of the present bots and schedule, and is not counted yet.
func (t *tally) addStored(m *record.Match, start int) bool {
	f := schedule.Fixture{Start: start}
	for i, seat := range m.Spec.Seats {
		position, ok := t.position[seat.Label]
		if !ok || t.Bots[position].Hash != seat.Hash {
			return false
		}
		f.Order, m.Players[i].Bot, m.Spec.Seats[i].Position = append(f.Order, position), position, position
	}
	place, ok := t.schedule.Find(f)
	if !ok || t.has(place) {
		return false
	}
	t.add(m, place)
	return true
}

func (t *tally) add(m *record.Match, place int) {
	t.played[place/64] |= 1 << (place % 64)
	if t.matches++; t.limits == nil {
		t.limits = new(m.Spec.Limits)
	}
	if place%t.Shard.stride() == t.Shard.first() {
		t.inShard++
	}
	t.wallMS += m.WallMS
	t.field.Add(m)
}

func (t *tally) result(planned int) *Result {
	return &Result{Game: t.Game, Seed: t.Seed, Players: t.Players, Matches: t.matches, Planned: planned, Limits: t.limits, Ranking: t.field.Rank()}
}
