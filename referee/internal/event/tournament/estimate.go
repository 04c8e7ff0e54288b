package tournament

import (
	"context"
	"math/rand/v2"
	"time"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/text/phrase"
)

const (
	// EnoughToTime is how many matches give a fair estimate.
	EnoughToTime = 16

	trialStarts = time.Second      // no trial match begins after this
	trialLimit  = 10 * time.Second // and none goes on after this
)

// Cost is what the rest of a run would take, as --dry-run --json prints it.
type Cost struct {
	Matches int     `json:"matches"` // still to play
	Stored  int     `json:"stored"`
	Jobs    int     `json:"jobs"`
	Seconds float64 `json:"seconds"`
	AtLeast bool    `json:"at_least"` // a trial match was cut short
	Basis   string  `json:"basis"`
}

// Cost goes by the matches that have been played, with so many at once.
func (t *Tournament) Cost(jobs int) Cost {
	return t.cost(jobs, t.tally.matches, t.tally.wallMS, "match")
}

func (t *Tournament) cost(jobs, timed int, wallMS float64, kind string) Cost {
	done, total := t.Progress()
	turns := (total - done + jobs - 1) / jobs
	return Cost{Matches: total - done, Stored: done, Jobs: jobs, Seconds: wallMS / 1000 / float64(max(1, timed)) * float64(turns), Basis: phrase.Count(timed, kind)}
}

// Estimate is [Tournament.Cost], but where few matches are stored it plays some that count for nothing.
func (t *Tournament) Estimate(ctx context.Context, p pool.Pool) (Cost, error) {
	timed, wallMS := t.tally.matches, t.tally.wallMS
	cost := t.cost(p.Room(), timed, wallMS, "stored match")
	if cost.Matches == 0 || timed >= EnoughToTime {
		return cost, nil
	}
	trial, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	began, rng := time.Now(), rand.New(rand.NewPCG(t.plan.Seed, 0))
	list := schedule.NewList(func(yield func(pool.Job) bool) {
		for i := range min(EnoughToTime, cost.Matches) {
			if time.Since(began) > trialStarts || !yield(t.job(i, t.tally.agenda.sample(rng))) {
				return
			}
		}
	}, func(m *record.Match) error {
		timed, wallMS = timed+1, wallMS+m.WallMS
		return nil
	})
	defer list.Stop()
	err := schedule.Run(trial, p, list)
	if err != nil && (ctx.Err() != nil || trial.Err() == nil) {
		return Cost{}, err
	} else if err != nil {
		timed, wallMS = timed+1, wallMS+match.Milliseconds(trialLimit-trialStarts)
	}
	cost = t.cost(p.Room(), timed, wallMS, "trial match")
	cost.AtLeast = err != nil
	return cost, nil
}
