package compare

import (
	"errors"
	"slices"
	"strings"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

const (
	// hopelessPairs is how many void pairs, with no other, end a test.
	hopelessPairs = 10

	// A test ends when this many pairs in a row, or five rounds of the maps, are repeats.
	stalePairs = 25
)

type scheduler struct {
	Result
	advanced func(*Result)
	log      *record.Writer // nil with no folder
	given    int
	first    *record.Match // of the pair under way
	repeats  standings.Repeats
	byMap    []mapPairs
	stale    int // pairs in a row that were repeats
}

type mapPairs struct {
	counts [5]float64
	share  func() float64 // that is no repeat
}

func (s *scheduler) mapOf(index int) int { return index / 2 % len(s.Plan.Maps) }

func (s *scheduler) isSpent() bool { return s.given == s.MaxMatches&^1 }

// Next lets the bots take the seats in turn, and swap them for a pair's second match.
func (s *scheduler) Next() (pool.Job, bool) {
	index := s.given
	if s.isSpent() {
		return pool.Job{}, false
	}
	s.given++
	order := make([]int, s.Players)
	for seat := range order {
		order[seat] = (seat + index) % 2
	}
	job := schedule.Job(s.Plan, index, schedule.SeedAt(s.Plan.Seed, index&^1), s.Plan.Maps[s.mapOf(index)], s.Bots, order)
	job.Keep = record.Brief
	if s.log != nil {
		job.Keep = stored
	}
	return job, true
}

func (s *scheduler) Observe(m *record.Match) error {
	for _, p := range m.Players {
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild {
			return errors.New(p.Label + " " + strings.TrimSpace(p.Fault.Detail()))
		}
	}
	if s.log != nil {
		if err := s.log.Add(m); err != nil {
			return err
		}
	}
	err := s.count(m)
	if m.Index%2 == 1 {
		s.advanced(&s.Result)
	}
	return err
}

// count takes the next match of the schedule, and gives errOver if that settles the test.
func (s *scheduler) count(m *record.Match) error {
	for seat, p := range m.Players {
		s.Sides[p.Bot].AddConduct(&m.Result, seat)
	}
	if m.Index%2 == 0 {
		s.first = m
		return nil
	}
	s.addPair(s.first, m)
	switch lower, upper := s.Bounds(); {
	case s.LLR >= upper:
		s.Verdict = Accepted
	case s.LLR <= lower:
		s.Verdict = Rejected
	case s.Matches >= 2*hopelessPairs && slices.Max(s.Pairs) == 0:
		s.Stop = AllVoid
	case s.stale >= max(stalePairs, 5*len(s.Plan.Maps)):
		s.Stop = OnlyRepeats
	default:
		return nil
	}
	return errOver
}

func (s *scheduler) addPair(first, second *record.Match) {
	s.Matches += 2
	tables := [][]match.Player{first.Players, second.Players}
	if s.Players == 1 { // each played alone, so the two scores decide both matches
		both := slices.Concat(first.Players, second.Players)
		tables = [][]match.Player{both, both}
	}
	a, b := standing(tables[0]), standing(tables[1])
	s.Outcome.AddStanding(a)
	s.Outcome.AddStanding(b)
	if a == match.Lost { // of bots that play alone, the first match is the new one's
		s.addLoss(first, tables[0], b == match.Lost && s.Players > 1)
	}
	if b == match.Lost && s.Players > 1 {
		s.addLoss(second, tables[1], a == match.Lost)
	}
	if a == match.Voided || b == match.Voided {
		return
	}
	own := &s.byMap[s.mapOf(first.Index)]
	own.share = s.repeats.Add(first, second)
	own.counts[a+b]++
	s.Pairs[a+b]++
	if s.stale++; s.repeats.Matches == s.Repeated {
		s.stale = 0
	}
	s.Repeated = s.repeats.Matches
	clear(s.Evidence)
	for _, played := range s.byMap {
		for score, count := range played.counts {
			if count > 0 {
				s.Evidence[score] += count * played.share()
			}
		}
	}
	s.LLR = s.SPRT.LLR(s.Evidence)
}

// standing is the new bot's: it wins if its seats beat the old bot's more often than they lose to them.
func standing(table []match.Player) match.Standing {
	var count [match.Voided + 1]int
	for i := range table {
		for j := range table {
			if table[i].Bot == New && table[j].Bot == Old {
				count[standings.Against(&table[i], &table[j])]++
			}
		}
	}
	switch {
	case count[match.Won] > count[match.Lost]:
		return match.Won
	case count[match.Won] < count[match.Lost]:
		return match.Lost
	case count[match.Won]+count[match.Drew] > 0:
		return match.Drew
	}
	return match.Voided
}
