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

	// The rest is for a system, and so is zero in a round robin. Its bots are positions among the labels.
	System *schedule.System
	InTie  int // matches, in its last stage and before any extra pairs
	Labels []string
	Rounds []*schedule.Round
	Seeds  []int // the knockout's bots, the best first, once it has begun
}

// tally counts a schedule's matches, each once. Their order does not matter.
type tally struct {
	*definition
	agenda   agenda
	position map[string]int // by label
	matches  int
	wallMS   float64
	limits   *match.Limits
	field    *standings.Field

	// counted, unless it is nil, gets each match that counts.
	counted func(*record.Match) error

	// In a system, a stored match may be called for only by a later result. Until then it stays in the log.
	spare   map[schedule.Key]extent
	indexes map[int]bool // of every stored match
	beyond  int          // the index after the highest
}

func newTally(d *definition) *tally {
	t := &tally{definition: d, position: d.positions(), field: standings.NewField(names(d.Bots), d.Players), spare: map[schedule.Key]extent{}, indexes: map[int]bool{}}
	if d.System == nil {
		t.agenda = &roundRobin{RoundRobin: d.roundRobin(), shard: d.Shard, played: map[int]uint64{}, from: d.Shard.first()}
		return t
	}
	s := &staged{Staged: schedule.NewStaged(d.System, names(d.Bots), d.Seed, len(d.Maps), d.Matches, d.OwnStarts), bots: len(d.Bots), maps: len(d.Maps)}
	t.agenda, s.queue, t.field.Adaptive = s, s.Take(), true
	return t
}

// addStored counts a match if it is of the present bots and schedule, and is not counted yet.
func (t *tally) addStored(m *record.Match, start int, where extent) error {
	if t.System != nil {
		t.indexes[m.Index], t.beyond = true, max(t.beyond, m.Index+1)
	}
	f, ok := t.fixtureOf(m, start)
	if !ok {
		return nil
	}
	if t.agenda.accept(f, m) {
		return t.count(m)
	}
	if t.System != nil && len(f.Order) == 2 && t.spare[f.Key()] == (extent{}) {
		t.spare[f.Key()] = where
	}
	return nil
}

// fixtureOf also sets the match's bots to their present positions. It fails if one is gone or has changed.
func (t *tally) fixtureOf(m *record.Match, start int) (schedule.Fixture, bool) {
	f := schedule.Fixture{Start: start}
	for i, seat := range m.Spec.Seats {
		position, ok := t.position[seat.Label]
		if !ok || t.Bots[position].Hash != seat.Hash {
			return f, false
		}
		f.Order, m.Players[i].Bot, m.Spec.Seats[i].Position = append(f.Order, position), position, position
	}
	return f, true
}

// count takes a match that the agenda has accepted, and then those of the spare ones that it has led to.
func (t *tally) count(m *record.Match) error {
	if t.matches++; t.limits == nil {
		t.limits = new(m.Spec.Limits)
	}
	t.wallMS += m.WallMS
	t.field.Add(m)
	if t.counted != nil {
		if err := t.counted(m); err != nil {
			return err
		}
	}
	if s, ok := t.agenda.(*staged); ok {
		return t.recall(s)
	}
	return nil
}

func (t *tally) recall(s *staged) error {
	called := s.Take()
	if called != nil {
		s.queue = called
	}
	for _, f := range called {
		where, ok := t.spare[f.Key()]
		if !ok {
			continue
		}
		delete(t.spare, f.Key())
		m, err := where.read()
		if err == nil {
			err = t.addStored(m, f.Start, where)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// indexFor gives the match with a number its index. Should a stored match that no longer counts have that, it gives a later one.
func (t *tally) indexFor(number int) int {
	index := t.FirstIndex + number
	if t.System == nil {
		return index
	}
	for t.indexes[index] {
		index += t.beyond
	}
	t.indexes[index] = true
	return index
}

func (t *tally) inTie() int { return t.Matches * len(t.Maps) }

func (t *tally) result(planned int) *Result {
	r := &Result{Game: t.Game, Seed: t.Seed, Players: t.Players, Matches: t.matches, Planned: planned, Limits: t.limits}
	s, ok := t.agenda.(*staged)
	if !ok {
		r.Ranking = t.field.Rank()
		return r
	}
	r.System, r.Labels, r.Rounds, r.Seeds = t.System, names(t.Bots), s.Rounds, s.Seeds()
	r.InTie, r.Ranking = t.inTie(), t.field.RankBy(s.Places())
	r.Nobody = s.Over() && !t.field.AnyonePlayed()
	return r
}
