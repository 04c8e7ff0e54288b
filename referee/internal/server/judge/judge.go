// Package judge does a contest's work: it builds and tries submissions, and plays the
// ladder, the challenges, the suite and the final, all through one pool.
//
// All that is to be done is in the store, and each result goes there in one transaction.
// So a [Judge] may be killed at any moment: what was under way is done again, and counts once.
//
// Work is cut into tasks, in lanes: one for submissions, one for marks, and one in which challenges
// and the ladder take turns, and leave a core free. In each, those who have lately used least go first.
// An error in a task is the machine's trouble and nobody's loss: it is tried again later.
package judge

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
)

// Judge works for one contest.
type Judge struct {
	contest *contest.Contest
	open    config.Opener
	log     *slog.Logger
	turns   *turns
	played  chan struct{} // has a value when the ladder has matches that are not rated

	mu       sync.Mutex
	status   Status
	troubles map[string]store.Note // by what has them
}

// Status is what a judge is doing.
type Status struct {
	Jobs                  int  // matches at once
	Cluster               bool // they are its workers'
	Tasks                 []Task
	News                  []store.Note // of the workers, newest first
	Troubles              []string
	Played, Errors        int64 // since the start
	FinalDone, FinalTotal int
}

// Task is work that is under way.
type Task struct {
	What  string
	Teams []int64
	Since store.Time
}

// New returns a judge that has not started.
func New(c *contest.Contest, open config.Opener, log *slog.Logger) *Judge {
	return &Judge{contest: c, open: open, log: log, turns: newTurns(), played: make(chan struct{}, 1), troubles: map[string]store.Note{}}
}

// Start returns an error if bots cannot be played here at all. Otherwise it works
// until ctx ends, and wait returns once it has stopped.
func (j *Judge) Start(ctx context.Context) (wait func(), err error) {
	j.note("the settings", j.contest.Refresh())
	first, err := j.newRun()
	if err != nil {
		return nil, err
	}
	var working sync.WaitGroup
	go j.rate(ctx) // which is not waited for, since a long fit cannot be stopped, and has nothing to save
	working.Go(func() {
		first.work(ctx)
		for ctx.Err() == nil {
			next, err := j.newRun()
			j.note("the pool", err)
			if err == nil {
				next.work(ctx)
			} else {
				sleep(ctx, 5*time.Second)
			}
		}
	})
	return working.Wait, nil
}

// Status is as of now.
func (j *Judge) Status() Status {
	j.mu.Lock()
	defer j.mu.Unlock()
	status := j.status
	for _, what := range slices.Sorted(maps.Keys(j.troubles)) {
		if trouble := j.troubles[what]; time.Since(trouble.Created.Time()) < 5*longestRest { // or it is no longer being tried
			status.Troubles = append(status.Troubles, what+": "+trouble.Text)
		}
	}
	return status
}

func (j *Judge) report(change func(*Status)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.status)
}

// note keeps the present trouble of something, or with nil that it has none. It logs a trouble once.
func (j *Judge) note(what string, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err == nil {
		delete(j.troubles, what)
		return
	}
	if j.troubles[what].Text != err.Error() {
		j.status.Errors++
		j.log.Error("trouble", "with", what, "cause", err)
	}
	j.troubles[what] = store.Note{Created: store.Now(), Text: err.Error()}
}

// hear keeps the last news of a cluster.
func (j *Judge) hear(news string) {
	const kept = 20
	j.log.Info(news)
	j.report(func(s *Status) {
		s.News = append([]store.Note{{Created: store.Now(), Text: news}}, s.News[:min(len(s.News), kept-1)]...)
	})
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
