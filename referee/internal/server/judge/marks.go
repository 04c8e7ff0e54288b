package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/server/store"
)

// startMarking starts the suite for some bots at once, but one of a team. Their matches go through one gate.
func (r *run) startMarking(ctx context.Context) error {
	const most = 16
	if r.config.Cases == nil || r.count(marking) >= most || time.Since(r.markedAt) < tick {
		return nil
	}
	r.markedAt = time.Now()
	unmarked, err := r.contest.Store.Unmarked()
	for _, s := range unmarked {
		if key := fmt.Sprint("the marks of team ", s.Team); r.count(marking) < most && r.isFree(key) {
			r.start(ctx, &task{
				Task: Task{What: fmt.Sprint("Marking submission ", s.ID)}, keys: []string{key}, submissions: []int64{s.ID}, lane: marking,
				do: func(ctx context.Context) error { return r.mark(ctx, s) },
			})
		}
	}
	return err
}

func (r *run) mark(ctx context.Context, s store.Submission) error {
	bot, err := r.bots.ready(ctx, s.Team, s.ID)
	if err != nil {
		return err
	}
	graded := bot.Label + "=" + cmp.Or(s.Command, r.bots.folder(s.ID))
	session := &suite.Session{Pool: &share{Pool: r.pool, gate: &r.marks}, Cases: r.config.Cases, Graded: []string{graded}}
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
