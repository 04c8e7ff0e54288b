package tournament

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/progress"
	"botmatch/referee/internal/text/phrase"
)

const (
	trialMatches = 16
	trialStarts  = time.Second      // no trial match begins after this
	trialLimit   = 10 * time.Second // and none goes on after this
)

// Cost is what a run would take, as --dry-run --json prints it.
type Cost struct {
	Matches int     `json:"matches"` // still to play
	Stored  int     `json:"stored"`
	Jobs    int     `json:"jobs"`
	Seconds float64 `json:"seconds"`
	AtLeast bool    `json:"at_least"` // a trial match was cut short
	Basis   string  `json:"basis"`
}

// Estimate times the stored matches, or if those are few, some trial ones that count for nothing.
func (t *Tournament) Estimate(ctx context.Context, pool Pool) (Cost, error) {
	done, total := t.Progress()
	cost := Cost{Matches: total - done, Stored: done, Jobs: t.plan.Jobs, Basis: phrase.Count(done, "stored match")}
	timed, wallMS := t.tally.matches, t.tally.wallMS
	if cost.Matches > 0 && timed < trialMatches {
		trial, cancel := context.WithTimeout(ctx, trialLimit)
		defer cancel()
		began, rng := time.Now(), rand.New(rand.NewPCG(t.plan.Seed, 0))
		err := pool(trial, func(yield func(match.Spec) bool) {
			for range min(trialMatches, cost.Matches) {
				if time.Since(began) > trialStarts || !yield(t.spec(rng.IntN(t.tally.total()))) {
					return
				}
			}
		}, func(m *record.Match) error {
			timed, wallMS = timed+1, wallMS+m.WallMS
			return nil
		})
		if err != nil && (ctx.Err() != nil || trial.Err() == nil) {
			return Cost{}, err
		} else if err != nil {
			timed, wallMS, cost.AtLeast = timed+1, wallMS+match.Milliseconds(trialLimit-trialStarts), true
		}
		cost.Basis = phrase.Count(timed, "trial match")
	}
	turns := (cost.Matches + cost.Jobs - 1) / cost.Jobs
	cost.Seconds = wallMS / 1000 / float64(max(1, timed)) * float64(turns)
	return cost, nil
}

func (c Cost) String() string {
	text := phrase.Count(c.Matches, "match") + " to play"
	if c.Stored > 0 {
		text += fmt.Sprintf(", beside %d stored", c.Stored)
	}
	if c.Matches == 0 {
		return text + "."
	}
	about := "about"
	if c.AtLeast {
		about = "more than"
	}
	return fmt.Sprintf("%s.\nEstimated time: %s %s with %s, going by %s.", text, about, progress.Span(c.Seconds), phrase.Count(c.Jobs, "job"), c.Basis)
}
