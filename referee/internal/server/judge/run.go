package judge

import (
	"cmp"
	"context"
	"time"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/store"
)

const (
	// A pool is replaced after so long, or after so many errors in a row. That mends a sandbox or a
	// connection, frees what old bots held, and keeps the active bots' builds fresh in the cache.
	longestRun = 24 * time.Hour
	mostErrors = 3

	// tick is how soon the judge sees a deadline, or what another process has changed.
	tick = 500 * time.Millisecond
)

// run is the judge's work with one pool, under one version of the settings.
type run struct {
	*Judge
	config *config.Config
	round  int64
	pool   pool.Pool
	bots   *bots
	marks  gate

	// The rest belong to the goroutine of work.
	tasks       []*task
	ended       chan *task
	errors      int // in a row
	rotation    int // whose turn it is among the kinds of background task
	field       []store.Entrant
	fieldAt     time.Time
	markedAt    time.Time // when it last looked for bots to mark
	finalFolder string
}

func (j *Judge) newRun() (*run, error) {
	r := &run{Judge: j, config: j.contest.Config(), ended: make(chan *task)}
	var err error
	if r.round, err = j.contest.Store.LastRound(r.config.Definition()); err != nil {
		return nil, err
	}
	// Even one core has two jobs, so that a trial need not wait for a slow match.
	if r.pool, err = j.open(max(2, r.config.Plan.Jobs), r.config.Plan.Conditions, j.hear); err != nil {
		return nil, err
	}
	if workers, ok := r.pool.(cluster); ok {
		r.pool = impatient{workers, 20 * time.Second}
	}
	r.marks.width = func() int {
		jobs, _ := r.jobs()
		return max(1, jobs/2)
	}
	r.pool.Hide(j.contest.Dir)
	r.bots = newBots(j.contest, r.pool, r.config.Plan.Conditions)
	return r, nil
}

// work returns when ctx ends, or when it is time for another run.
func (r *run) work(ctx context.Context) {
	ctx, stop := context.WithTimeout(ctx, longestRun)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for ctx.Err() == nil && r.config == r.contest.Config() && (r.errors < mostErrors || r.count(intake) > 0) {
		if r.errors < mostErrors { // or else only builds are waited for
			r.note("the queue", r.dispatch(ctx))
		}
		r.publish()
		select {
		case t := <-r.ended:
			r.finish(t)
		case <-r.contest.Wake:
			r.fieldAt = time.Time{}
		case <-ticker.C:
			r.note("the settings", r.contest.Refresh())
		case <-ctx.Done():
		}
	}
	stop()
	for len(r.tasks) > 0 {
		r.finish(<-r.ended)
	}
	r.note("the pool", r.pool.Close())
}

// jobs is how many matches can be played at once.
func (r *run) jobs() (jobs int, isCluster bool) {
	if workers, ok := r.pool.(cluster); ok {
		return workers.Jobs(), true
	}
	return r.pool.Room(), false
}

func (r *run) publish() {
	r.report(func(s *Status) {
		s.Jobs, s.Cluster = r.jobs()
		s.Tasks = nil
		for _, t := range r.tasks {
			s.Tasks = append(s.Tasks, t.Task)
		}
	})
}

func (r *run) count(l lane) (n int) {
	for _, t := range r.tasks {
		if t.lane == l {
			n++
		}
	}
	return n
}

// dispatch starts whatever there is room for.
func (r *run) dispatch(ctx context.Context) (err error) {
	defer bug.Catch(&err)
	state, err := r.contest.Store.State()
	if err = cmp.Or(err, r.contest.Store.CheckRoom(0)); err != nil {
		return err
	}
	if err := r.contest.CheckGame(r.config.Plan); err != nil {
		return err
	}
	jobs, _ := r.jobs()
	if err := r.startSubmissions(ctx, jobs+2); err != nil {
		return err
	}
	closed, err := r.attendToFinal(ctx, state)
	if err != nil || state.Paused || r.count(final) > 0 {
		return err
	}
	if err := r.startMarking(ctx); err != nil {
		return err
	}
	kinds := []func() (*task, error){r.nextChallenge}
	if !closed {
		kinds = append(kinds, r.nextOnLadder)
	}
	for idle := 0; idle < len(kinds) && r.count(background) < max(1, jobs-1); idle++ {
		r.rotation++
		t, err := kinds[r.rotation%len(kinds)]()
		if err != nil {
			return err
		}
		if t != nil {
			r.start(ctx, t)
			idle = -1
		}
	}
	return nil
}
