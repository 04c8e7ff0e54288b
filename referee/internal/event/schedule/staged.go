package schedule

import (
	"cmp"
	"slices"

	"botmatch/referee/internal/settings"
)

// meetingStride parts the starts of two bots' ties, so that a rematch repeats none.
const meetingStride = 2 * MostMatches

// Staged is the schedule of a [System], in which results decide who meets next. It hands
// out one round's matches, and no more until it has been told them all. Neither their
// order nor any floating-point sum enters a pairing, so the same results give the same
// tournament on any machine: that is all there is to resuming one.
type Staged struct {
	Rounds []*Round // so far

	system        *System
	labels        []string
	seed          uint64
	maps, matches int
	ownStarts     bool

	first    firstStage // nil if there is none, or once it is over
	knockout *knockout  // nil until it begins
	outside  []int      // for each bot that does not reach it, its place among those, from 1

	ties     []*Tie // of the rounds under way
	awaited  map[Key]*Tie
	fresh    []Numbered
	called   int // matches
	meetings map[[2]int]int
}

// firstStage is a Swiss stage or the groups. In a Swiss tournament it is the only one.
type firstStage interface {
	// next pairs the rounds to play together, once the last are over. At the end it gives none.
	next() []*Round

	// tiesLeft counts those that next has yet to give.
	tiesLeft() int

	// finish gives the knockout's seeds, and each other bot's place among the others.
	finish(advance int) (seeds, outside []int)
}

// Key identifies a fixture of two bots.
type Key struct{ first, second, start int }

// Key is that of a fixture with two seats.
func (f Fixture) Key() Key { return Key{f.Order[0], f.Order[1], f.Start} }

// Numbered is a fixture, and its number among the schedule's, from 0.
type Numbered struct {
	Fixture
	Number int
}

// NewStaged begins a system that has been checked. A tie of its last stage has so many matches on each map.
func NewStaged(system *System, labels []string, seed uint64, maps, matches int, ownStarts bool) *Staged {
	s := &Staged{
		system: system, labels: labels, seed: seed, maps: maps, matches: matches, ownStarts: ownStarts,
		awaited: map[Key]*Tie{}, meetings: map[[2]int]int{},
	}
	switch order := s.firstOrder(); {
	case system.HasSwiss():
		s.first = newSwiss(order, system.Rounds, system.Kept)
	case system.HasFirstStage():
		s.first = newGroups(order, max(1, system.Groups))
	default:
		s.beginKnockout(cut(order, system.Advance))
	}
	s.advance()
	return s
}

// firstOrder draws lots by label, so that the order in which the bots were named does not matter.
func (s *Staged) firstOrder() []int {
	order, lots := Table(len(s.labels)), make([]uint64, len(s.labels))
	if s.system.Seeding == AsListed {
		return order
	}
	for bot, label := range s.labels {
		lots[bot] = uint64(len(s.system.Seeds)) + drawSeed("lot\x00%d\x00%s", s.seed, label)
	}
	for _, bot := range s.system.Broken {
		lots[bot] += settings.SeedRange
	}
	for place, bot := range s.system.Seeds {
		lots[bot] = uint64(place)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lots[a], lots[b]) })
	return order
}

// cut lets the first so many of all the bots advance.
func cut(order []int, advance int) (seeds, outside []int) {
	outside = make([]int, len(order))
	for place, bot := range order[advance:] {
		outside[bot] = place + 1
	}
	return order[:advance], outside
}

func (s *Staged) beginKnockout(seeds, outside []int) {
	s.first, s.knockout, s.outside = nil, newKnockout(seeds, len(s.labels), s.system.Double), outside
}

// Take gives the matches that have been called for since it last did.
func (s *Staged) Take() []Numbered {
	fresh := s.fresh
	s.fresh = nil
	return fresh
}

// Awaits reports whether a match has been called for, and not yet told.
func (s *Staged) Awaits(f Fixture) bool { return s.awaited[f.Key()] != nil }

// Tell counts a match that is awaited.
func (s *Staged) Tell(f Fixture, o Outcome) {
	s.awaited[f.Key()].add(f, o)
	delete(s.awaited, f.Key())
	s.advance()
}

// Over reports whether the last match has been told.
func (s *Staged) Over() bool { return len(s.awaited) == 0 }

// advance goes on until a match is awaited, or the tournament is over.
func (s *Staged) advance() {
	for len(s.awaited) == 0 {
		if s.settle(); len(s.awaited) > 0 {
			return
		}
		rounds := s.nextRounds()
		if rounds == nil {
			return
		}
		s.begin(rounds)
	}
}

// settle ends the ties whose matches are told, or has those that are level play on.
func (s *Staged) settle() {
	for _, t := range s.ties {
		lead := cmp.Compare(t.Halves[0], t.Halves[1])
		extra := t.pairs - s.pairsInTie()
		allVoid := t.Halves == [2]int{}
		switch {
		case t.Over:
		case s.knockout == nil:
			t.award(lead)
		case lead == 0 && extra < s.system.ExtraPairs && !allVoid:
			s.callPair(t)
		default:
			s.knockout.decide(t, extra > 0)
		}
	}
}

func (s *Staged) nextRounds() []*Round {
	if s.first != nil {
		if rounds := s.first.next(); rounds != nil || s.system.Name == Swiss {
			return rounds
		}
		s.beginKnockout(s.first.finish(s.system.Advance))
	}
	return s.knockout.next()
}

// begin calls for every tie's first pair before any second, so that a run that is stopped early is still fair.
func (s *Staged) begin(rounds []*Round) {
	s.Rounds, s.ties = append(s.Rounds, rounds...), nil
	for _, round := range rounds {
		for _, t := range round.Ties {
			if !t.IsBye() {
				both := pairOf(t.Bots[0], t.Bots[1])
				t.meeting = s.meetings[both]
				s.meetings[both]++
				s.ties = append(s.ties, t)
			}
		}
	}
	for range s.pairsInTie() {
		for _, t := range s.ties {
			s.callPair(t)
		}
	}
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// pairsInTie is for the present stage, before any extra ones.
func (s *Staged) pairsInTie() int {
	if s.first != nil && s.system.HasFirstStage() {
		return s.system.StageMatches / 2 * s.maps
	}
	return s.matches / 2 * s.maps
}

// callPair numbers starts as a [RoundRobin] does, so that a stored match serves either.
func (s *Staged) callPair(t *Tie) {
	start := (t.meeting*meetingStride+t.pairs/s.maps*2)*s.maps + t.pairs%s.maps
	t.pairs++
	for turn := range 2 {
		f := Fixture{Rotate(t.Bots[:], turn), start}
		s.awaited[f.Key()] = t
		s.fresh = append(s.fresh, Numbered{f, s.called})
		s.called++
	}
}

// Seed is a fixture's seed, as in [RoundRobin.Seed].
func (s *Staged) Seed(f Fixture) uint64 { return fixtureSeed(f, s.seed, s.labels, s.ownStarts) }

// Len is the number of matches, as far as it is known: extra pairs and a grand final's replay add to it.
func (s *Staged) Len() int {
	if s.knockout != nil {
		return s.called + s.knockout.tiesLeft*s.matches*s.maps
	}
	total := s.called + s.first.tiesLeft()*2*s.pairsInTie()
	if s.system.HasFirstStage() {
		_, last := s.system.ties(len(s.labels))
		total += last * s.matches * s.maps
	}
	return total
}
