package match

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
)

// aheadPerJob bounds how many finished matches wait behind a slow one.
const aheadPerJob = 32

// Runner plays matches on this machine. The caller must Close it.
type Runner struct {
	Jobs   int    // matches at once; at least 1
	Person Person // nil where no human may play

	mu        sync.Mutex
	sandboxes map[string]*sandbox.Sandbox
}

// Sandbox returns the sandbox that the limits ask for, or nil if they ask for
// none. It fails if that cannot be had.
func (r *Runner) Sandbox(limits Limits) (*sandbox.Sandbox, error) {
	if !limits.Sandbox {
		return nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	key := strings.Join(limits.Allow, "\x00")
	if r.sandboxes[key] == nil {
		box, err := sandbox.New(limits.Allow)
		if err != nil {
			return nil, err
		}
		if r.sandboxes == nil {
			r.sandboxes = map[string]*sandbox.Sandbox{}
		}
		r.sandboxes[key] = box
	}
	return r.sandboxes[key], nil
}

// Close frees the sandboxes.
func (r *Runner) Close() error {
	var errs []error
	for _, box := range r.sandboxes {
		errs = append(errs, box.Close())
	}
	r.sandboxes = nil
	return errors.Join(errs...)
}

// Station returns the station of one job, from 0. The caller must Close it.
func (r *Runner) Station(job int) *Station {
	return &Station{runner: r, processes: proc.NewStation(job)}
}

// Each calls play for every item, up to r.Jobs at once, each on a station of
// its own. It draws items only as jobs come free. The first error ends the
// others' ctx, and is returned once they have all stopped.
func Each[Item any](ctx context.Context, r *Runner, items iter.Seq[Item], play func(context.Context, *Station, Item) error) error {
	group, ctx := errgroup.WithContext(ctx)
	return each(ctx, group, r, items, play)
}

func each[Item any](ctx context.Context, group *errgroup.Group, r *Runner, items iter.Seq[Item], play func(context.Context, *Station, Item) error) error {
	queue := make(chan Item)
	work := func(job int) (err error) {
		defer func() {
			if bug := recover(); bug != nil {
				err = Bug(bug)
			}
		}()
		station := r.Station(job)
		defer station.Close()
		for item := range queue {
			if err := play(ctx, station, item); err != nil {
				return err
			}
		}
		return nil
	}
	jobs := 0
	for item := range items {
		if job := jobs; job < max(1, r.Jobs) {
			group.Go(func() error { return work(job) })
			jobs++
		}
		select {
		case queue <- item:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			break
		}
	}
	close(queue)
	unplayed := context.Cause(ctx)
	if err := group.Wait(); err != nil {
		return err
	}
	return unplayed
}

// InOrder is [Each], and hands what play returns to done, one at a time and in
// the items' order. After an error, done gets nothing from that item on.
func InOrder[Item, Out any](ctx context.Context, r *Runner, items iter.Seq[Item],
	play func(context.Context, *Station, Item) (Out, error), done func(Out) error,
) error {
	type numbered struct {
		number int
		item   Item
	}
	group, ctx := errgroup.WithContext(ctx)
	window := make(chan struct{}, aheadPerJob*max(1, r.Jobs))
	number := func(yield func(numbered) bool) {
		n := 0
		for item := range items {
			select {
			case window <- struct{}{}:
			case <-ctx.Done():
				return
			}
			if !yield(numbered{n, item}) {
				return
			}
			n++
		}
	}
	var mu sync.Mutex
	finished, next := map[int]Out{}, 0
	return each(ctx, group, r, number, func(ctx context.Context, station *Station, n numbered) error {
		out, err := play(ctx, station, n.item)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		finished[n.number] = out
		for out, ok := finished[next]; ok; out, ok = finished[next] {
			delete(finished, next)
			if err := done(out); err != nil {
				return err
			}
			next++
			<-window
		}
		return nil
	})
}

// Bug turns a recovered panic into an error that names the place.
func Bug(recovered any) error {
	_, below, _ := strings.Cut(string(debug.Stack()), "\npanic(")
	place := "an unknown place"
	for line := range strings.Lines(below) {
		if strings.HasPrefix(line, "botmatch/") {
			place = line[:strings.LastIndexByte(line, '(')]
			break
		}
	}
	return fmt.Errorf("a bug in the referee, at %s: %v", place, recovered)
}
