package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// cluster is a pool whose matches are played by workers.
type cluster interface {
	pool.Pool
	Jobs() int
}

var errNoWorker = errors.New("no worker takes matches: start one, or see the workers' news for why they decline")

// impatient is a cluster that gives a match up when it has had no worker for a while. A worker
// that cannot run one bot declines the whole pool, and comes back only to a new one.
type impatient struct {
	cluster
	patience time.Duration
}

func (c impatient) Play(ctx context.Context, job pool.Job) (*record.Match, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for staffed := time.Now(); ctx.Err() == nil; sleep(ctx, c.patience/20) {
			if c.Jobs() > 0 {
				staffed = time.Now()
			} else if time.Since(staffed) > c.patience {
				stop(errNoWorker)
			}
		}
	}()
	return c.cluster.Play(ctx, job)
}

// gate lets a few matches of its shares through at once. The share that has had least
// time goes first, so that the marking of a slow bot does not hold up a quick one's.
type gate struct {
	width func() int

	mu      sync.Mutex
	playing int
	waiting []waiter
}

type waiter struct {
	*share
	turn chan struct{}
}

// share is one user's way through a gate.
type share struct {
	pool.Pool
	gate *gate
	used time.Duration // under the gate's lock
}

// Room is one more than the gate lets through, so that the share is in the queue whenever a match ends.
func (s *share) Room() int { return s.gate.width() + 1 }

// Play waits for its turn even after ctx has ended, and then gives it back at once.
func (s *share) Play(ctx context.Context, job pool.Job) (*record.Match, error) {
	g, turn := s.gate, make(chan struct{})
	g.change(func() { g.waiting = append(g.waiting, waiter{s, turn}) })
	<-turn
	began := time.Now()
	defer g.change(func() {
		g.playing--
		s.used += time.Since(began)
	})
	return s.Pool.Play(ctx, job)
}

// change makes a change under the lock, and lets through whoever then fits.
func (g *gate) change(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
	slices.SortStableFunc(g.waiting, func(a, b waiter) int { return cmp.Compare(a.used, b.used) })
	for len(g.waiting) > 0 && g.playing < g.width() {
		close(g.waiting[0].turn)
		g.waiting = g.waiting[1:]
		g.playing++
	}
}
