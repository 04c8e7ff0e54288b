// Package compare plays two bots against each other until a sequential test knows
// whether the new one is stronger.
//
// The unit of evidence is a pair: two matches on one start, with the seats swapped.
// Pairs count in the order of the schedule, since those that end first are not a fair
// sample, and a game that is only repeated counts once. A test with a folder stores its
// matches in that order, and resumes by counting them again.
package compare

import (
	"cmp"
	"context"
	"errors"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/resume"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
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
	Out        string // the folder, for which the bots need their hashes; "" stores nothing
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
	Recalled int    // matches that an earlier run had stored
	Repeated int    // matches
	Losses   []Loss // the few that tell most, in that order
}

var errOver = errors.New("the test is over")

// Run plays until there is a verdict, and tells advanced of each pair that it plays. With
// an error, the result is that of the pairs so far, or nil if the folder cannot be used.
func (t *Test) Run(ctx context.Context, p pool.Pool, advanced func(*Result)) (_ *Result, err error) {
	s := &scheduler{Result: Result{Test: t, Verdict: Inconclusive, Pairs: make(stats.Counts, 5), Evidence: make(stats.Counts, 5)}, advanced: advanced}
	s.byMap = make([]mapPairs, len(t.Plan.Maps))
	if t.Out != "" {
		held, lockErr := resume.Lock(t.Out, t.Bots...)
		if lockErr != nil {
			return nil, lockErr
		}
		defer held.Close()
		if s.log, err = t.openLog(); err != nil {
			return nil, err
		}
		defer func() { err = cmp.Or(err, errors.Join(s.log.File.Sync(), s.log.File.Close())) }()
		p.Hide(t.Out)
		err = s.recall(ctx)
		s.Recalled = s.given
	}
	if err == nil {
		err = schedule.RunInOrder(ctx, p, s)
	}
	if errors.Is(err, errOver) {
		err = nil
	} else if err == nil {
		s.Stop = OutOfMatches
	}
	return &s.Result, err
}
