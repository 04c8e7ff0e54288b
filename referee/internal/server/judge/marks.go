package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/server/store"
)

// oneAtATime keeps a suite to the one job that its task has.
type oneAtATime struct{ pool.Pool }

func (oneAtATime) Room() int { return 1 }

func (r *run) nextMarking() (*task, error) {
	if r.config.Cases == nil || time.Since(r.markedAt) < 2*tick {
		return nil, nil
	}
	unmarked, err := r.contest.Store.Unmarked()
	key := func(s store.Submission) string { return fmt.Sprint("the marks of submission ", s.Version) }
	unmarked = slices.DeleteFunc(unmarked, func(s store.Submission) bool { return !r.isFree(key(s)) })
	if err != nil || len(unmarked) == 0 {
		r.markedAt = time.Now()
		return nil, err
	}
	leastUsedFirst(r, unmarked, func(s store.Submission) int64 { return s.Team })
	s := unmarked[0]
	return &task{
		Task: Task{What: fmt.Sprint("Marking submission ", s.ID), Teams: []int64{s.Team}}, keys: []string{key(s)}, submissions: []int64{s.ID},
		do: func(ctx context.Context) error { return r.mark(ctx, s) },
	}, nil
}

func (r *run) mark(ctx context.Context, s store.Submission) error {
	bot, err := r.bots.ready(ctx, s.Team, s.ID)
	if err != nil {
		return err
	}
	session := &suite.Session{Pool: oneAtATime{r.pool}, Cases: r.config.Cases, Graded: []string{bot.Label + "=" + bot.Arg}}
	if err := session.Prepare(ctx); err != nil {
		return err
	}
	var marks store.Marks
	hasPoints := slices.ContainsFunc(r.config.Cases, func(c *suite.Case) bool { return c.Points > 0 })
	err = session.Play(ctx, func(o *suite.Outcome) error {
		marks = append(marks, markOf(o, hasPoints))
		return nil
	})
	if err != nil {
		return err
	}
	return r.contest.Store.Write(func(tx store.Tx) error { return tx.SetMarks(s, marks) })
}

// markOf says nothing of a case's seeds, maps or opponents, which are the organiser's.
// In a suite with no points, each case is worth one.
func markOf(o *suite.Outcome, hasPoints bool) store.Mark {
	mark := store.Mark{Case: o.Case.Name, Passed: len(o.Failures) == 0, Points: o.Points(), Max: o.Case.Points}
	if !hasPoints {
		mark.Max = 1
		if mark.Passed {
			mark.Points = 1
		}
	}
	details := []string{fmt.Sprintf("won %d, drew %d, lost %d", o.Wins, o.Draws, o.Losses)}
	for _, failure := range o.Failures {
		details = append(details, fmt.Sprintf("%s: expected %s, got %s", failure.Check, failure.Expected, failure.Actual))
	}
	mark.Detail = strings.Join(details, "; ")
	return mark
}
