// Package schedule decides which match comes next, and keeps a pool busy with them.
//
// A [Scheduler] has two methods: give the next match, and observe a result. [Run]
// and [RunInOrder] connect one to a pool, and are the only loops that do. [Series]
// is the matches of one table, [RoundRobin] is those of a whole field, and [Rotate]
// is how every schedule moves seats round.
//
// In a [System], results decide who meets next: Swiss rounds, a knockout, or one after a
// first stage. [Staged] is its schedule, a list of each [Round] so far, whose every [Tie] is a
// series between two bots.
package schedule

import (
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// aheadPerJob bounds how many finished matches wait behind a slow one.
const aheadPerJob = 32

// Scheduler decides what is played. Its methods are called one at a time, on one goroutine.
type Scheduler interface {
	// Next gives a match to play, or reports that it has none until it has observed more.
	Next() (pool.Job, bool)

	// Observe is told each whole match, once. An error ends the run.
	Observe(*record.Match) error
}

// Salvager is a [Scheduler] that wants what a failed or interrupted run had played
// but not shown it. Those matches come in the order of Next, and may be unfinished.
type Salvager interface {
	Salvage(*record.Match)
}

// Run plays until the scheduler has no match to give and none to observe. It asks for
// matches only as the pool has room, and hands them back as they finish. The first
// error stops the matches that are under way, and is returned once they have ended.
func Run(ctx context.Context, p pool.Pool, s Scheduler) error { return run(ctx, p, s, false) }

// RunInOrder is [Run], but hands the matches back in the order in which Next gave them.
func RunInOrder(ctx context.Context, p pool.Pool, s Scheduler) error { return run(ctx, p, s, true) }

func run(ctx context.Context, p pool.Pool, s Scheduler, inOrder bool) error {
	type played struct {
		number int
		match  *record.Match
		err    error
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	results := make(chan played)
	waiting := map[int]*record.Match{}           // by number: played, but not yet observed
	roomCheck := time.NewTicker(time.Second / 2) // a pool may grow while no match ends
	defer roomCheck.Stop()
	var given, playing, observed int
	for {
		for room := p.Room(); playing < room && given-observed < aheadPerJob*room && ctx.Err() == nil; {
			job, ok := s.Next()
			if !ok {
				break
			}
			go func(number int) {
				m, err := p.Play(ctx, job)
				results <- played{number, m, err}
			}(given)
			given++
			playing++
		}
		if playing == 0 {
			break
		}
		var result played
		select {
		case result = <-results:
		case <-roomCheck.C:
			continue
		}
		playing--
		if result.match != nil {
			waiting[result.number] = result.match
		}
		if result.err != nil {
			stop(result.err)
		}
		next := result.number
		if inOrder {
			next = observed
		}
		for ; waiting[next] != nil && ctx.Err() == nil; next++ {
			m := waiting[next]
			delete(waiting, next)
			observed++
			if err := s.Observe(m); err != nil {
				stop(err)
			}
		}
	}
	if salvager, ok := s.(Salvager); ok {
		for _, number := range slices.Sorted(maps.Keys(waiting)) {
			salvager.Salvage(waiting[number])
		}
	}
	return context.Cause(ctx)
}

// List is the [Scheduler] of matches that do not depend on each other's results. The caller must Stop it.
type List struct {
	next    func() (pool.Job, bool)
	observe func(*record.Match) error
	Stop    func()
}

// NewList draws jobs only as they are asked for, so there may be any number.
func NewList(jobs iter.Seq[pool.Job], observe func(*record.Match) error) *List {
	next, stop := iter.Pull(jobs)
	return &List{next, observe, stop}
}

// Next gives the list's next match.
func (l *List) Next() (pool.Job, bool) { return l.next() }

// Observe passes a match on.
func (l *List) Observe(m *record.Match) error { return l.observe(m) }
