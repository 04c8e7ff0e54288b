package tournament

import (
	"math/rand/v2"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// agenda is a schedule, and which of its matches are played.
type agenda interface {
	// next gives a match that is neither played nor given before, if one can be played now.
	next() (schedule.Numbered, bool)

	// accept notes a match as played, if the schedule has it just now and it was not yet.
	accept(schedule.Fixture, *record.Match) bool

	// progress is that of this shard.
	progress() (done, total int)

	// sample draws a match like those to be played.
	sample(*rand.Rand) schedule.Fixture

	Seed(schedule.Fixture) uint64
}

// roundRobin is the agenda of a schedule that is known from the start.
type roundRobin struct {
	*schedule.RoundRobin
	shard   Shard
	played  map[int]uint64 // a bit for each place
	inShard int
	from    int // the place from which to look for a match to play
}

// firstUnplayed returns the shard's first place from this one on that has no match yet, or one beyond the end.
func (r *roundRobin) firstUnplayed(shard Shard, place int) int {
	for r.has(place) {
		place += shard.stride()
	}
	return place
}

func (r *roundRobin) has(place int) bool { return r.played[place/64]>>(place%64)&1 == 1 }

func (r *roundRobin) next() (schedule.Numbered, bool) {
	place := r.firstUnplayed(r.shard, r.from)
	if place >= r.Len() {
		return schedule.Numbered{}, false
	}
	r.from = place + r.shard.stride()
	return schedule.Numbered{Fixture: r.At(place), Number: place}, true
}

func (r *roundRobin) accept(f schedule.Fixture, _ *record.Match) bool {
	place, ok := r.Find(f)
	if !ok || r.has(place) {
		return false
	}
	r.played[place/64] |= 1 << (place % 64)
	if place%r.shard.stride() == r.shard.first() {
		r.inShard++
	}
	return true
}

func (r *roundRobin) progress() (done, total int) { return r.inShard, r.shard.size(r.Len()) }

func (r *roundRobin) sample(rng *rand.Rand) schedule.Fixture { return r.At(rng.IntN(r.Len())) }

// staged is the agenda of a system.
type staged struct {
	*schedule.Staged
	bots, maps int
	queue      []schedule.Numbered // called for, and not yet given
	done       int
}

func (s *staged) next() (schedule.Numbered, bool) {
	for len(s.queue) > 0 {
		first := s.queue[0]
		if s.queue = s.queue[1:]; s.Awaits(first.Fixture) {
			return first, true
		}
	}
	return schedule.Numbered{}, false
}

func (s *staged) accept(f schedule.Fixture, m *record.Match) bool {
	if len(f.Order) != 2 || !s.Awaits(f) {
		return false
	}
	o := schedule.Outcome{Index: m.Index}
	for seat := range 2 {
		o.Halves[seat], o.Scores[seat] = halves[m.Standing(seat)], m.Players[seat].Score
	}
	s.done++
	s.Tell(f, o)
	return true
}

var halves = map[match.Standing]int{match.Won: 2, match.Drew: 1}

func (s *staged) progress() (done, total int) { return s.done, s.Len() }

func (s *staged) sample(rng *rand.Rand) schedule.Fixture {
	return schedule.Fixture{Order: rng.Perm(s.bots)[:2], Start: rng.IntN(s.maps)}
}
