// Package compare plays two bots against each other until a sequential test knows
// whether the new one is stronger.
//
// The unit of evidence is a pair: two matches on one start, with the seats swapped.
// Pairs count in the order of the schedule, since those that end first are not a fair
// sample, and a game that is only repeated counts once.
package compare

import (
	"context"
	"errors"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

const (
	// hopelessPairs is how many void pairs, with no other, end a test.
	hopelessPairs = 10

	// A test ends when this many pairs in a row, or five rounds of the maps, are repeats.
	stalePairs = 25
)

// The bots' positions.
const (
	New = iota
	Old
)

// Verdict is a test's answer.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "accepted"
	Rejected     Verdict = "rejected"
	Inconclusive Verdict = "inconclusive"
)

// Stop says why a test ended with no verdict.
type Stop int

// The reasons.
const (
	Interrupted Stop = iota
	OutOfMatches
	AllVoid
	OnlyRepeats
)

// Test is a question about two bots.
type Test struct {
	stats.SPRT
	Plan       *settings.Plan
	Bots       []build.Bot // new and old
	Players    int         // at a table
	MaxMatches int
}

// Result is a test so far, from the new bot's side.
type Result struct {
	*Test
	Verdict Verdict
	Stop    Stop // of an inconclusive test
	LLR     float64

	Outcome  standings.Tally    // of whole matches: its standings alone are filled
	Sides    [2]standings.Tally // how each bot behaved
	Pairs    stats.Counts       // that scored 0, ½, 1, 1½ and 2; one with a void match is left out
	Evidence stats.Counts       // Pairs, less the share that is repeats
	Matches  int
	Repeated int // matches
}

var errOver = errors.New("the test is over")

// Run plays until there is a verdict, and tells advanced of each pair. With an error,
// the result is that of the pairs so far.
func (t *Test) Run(ctx context.Context, p pool.Pool, advanced func(*Result)) (*Result, error) {
	s := &scheduler{Result: Result{Test: t, Verdict: Inconclusive, Pairs: make(stats.Counts, 5), Evidence: make(stats.Counts, 5)}, advanced: advanced}
	s.byMap = make([]mapPairs, len(t.Plan.Maps))
	err := schedule.RunInOrder(ctx, p, s)
	if errors.Is(err, errOver) {
		err = nil
	} else if err == nil {
		s.Stop = OutOfMatches
	}
	return &s.Result, err
}

type scheduler struct {
	Result
	advanced func(*Result)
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

// Next lets the bots take the seats in turn, and swap them for a pair's second match.
func (s *scheduler) Next() (pool.Job, bool) {
	index := s.given
	if index == s.MaxMatches&^1 {
		return pool.Job{}, false
	}
	s.given++
	order := make([]int, s.Players)
	for seat := range order {
		order[seat] = (seat + index) % 2
	}
	job := schedule.Job(s.Plan, index, schedule.SeedAt(s.Plan.Seed, index&^1), s.Plan.Maps[s.mapOf(index)], s.Bots, order)
	job.Keep = record.Brief
	return job, true
}

func (s *scheduler) Observe(m *record.Match) error {
	for seat, p := range m.Players {
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild {
			return errors.New(p.Label + " " + strings.TrimSpace(p.Fault.Detail()))
		}
		s.Sides[p.Bot].AddConduct(&m.Result, seat)
	}
	if m.Index%2 == 0 {
		s.first = m
		return nil
	}
	s.addPair(s.first, m)
	s.advanced(&s.Result)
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
