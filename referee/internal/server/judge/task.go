package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/server/store"
)

// task is a piece of work, which stores its own result.
type task struct {
	Task
	keys        []string // name it, or the bots that it rests if it fails; no two tasks that run share the first
	submissions []int64  // that it plays
	lane        lane
	do          func(context.Context) error

	stop context.CancelFunc
	err  error
}

type lane int

const (
	background lane = iota
	intake
	marking
	final
)

// isFree reports whether the task with a key is neither running nor resting.
func (r *run) isFree(key string) bool {
	return !r.turns.isResting(key) && !slices.ContainsFunc(r.tasks, func(t *task) bool { return t.keys[0] == key })
}

// leastUsedFirst sorts by the time that each item's team has lately used.
func leastUsedFirst[T any](r *run, items []T, team func(T) int64) {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(r.turns.used[team(a)], r.turns.used[team(b)]) })
}

func (r *run) start(ctx context.Context, t *task) {
	ctx, t.stop = context.WithCancel(ctx)
	t.Since = store.Now()
	r.tasks = append(r.tasks, t)
	go func() {
		defer func() { r.ended <- t }()
		defer bug.Catch(&t.err)
		t.err = t.do(ctx)
		if t.err != nil && ctx.Err() != nil {
			t.err = context.Canceled
		}
	}()
}

func (r *run) finish(t *task) {
	t.stop()
	r.tasks = slices.DeleteFunc(r.tasks, func(other *task) bool { return other == t })
	for _, team := range t.Teams {
		r.turns.charge(team, time.Since(t.Since.Time()))
	}
	if errors.Is(t.err, context.Canceled) {
		return
	}
	r.errors++
	mark := r.turns.fail
	if t.err == nil {
		r.errors, mark = 0, r.turns.succeed
	} else if errors.Is(t.err, errNoWorker) {
		r.errors = mostErrors
	}
	for _, key := range t.keys {
		mark(key)
		r.note(key, t.err)
	}
	if t.lane == intake {
		r.fieldAt = time.Time{}
		r.note("the work folder", r.forgetOldBots())
	}
}

// forgetOldBots frees the bots that are neither active nor playing.
func (r *run) forgetOldBots() error {
	active, err := r.contest.Store.ActiveSubmissions()
	if err != nil {
		return err
	}
	for _, t := range r.tasks {
		active = append(active, t.submissions...)
	}
	return r.bots.keepOnly(active)
}
