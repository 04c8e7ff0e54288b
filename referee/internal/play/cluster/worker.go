package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/text/phrase"
)

// orphanBeats is how long a run may have no coordinator before a worker removes
// it. It is counted in beats, so that the server's absence does not count.
const orphanBeats = 120

// Worker plays the matches of every run on a server.
type Worker struct {
	Conn    *Conn
	Cache   *Cache
	Pool    *pool.Local // with at most [MaxJobs]
	Sandbox bool        // even if the coordinator does not ask for it
	Allow   []string    // what else sandboxed bots may read; a coordinator has no say in that

	name     string
	busy     chan struct{} // holds a token for each job that is not free
	ahead    chan struct{} // and for each match that has been fetched before its job is
	mu       sync.Mutex
	services map[string]*service // by run
}

// Serve works until ctx ends, and then hands back the matches that it is
// playing. It fails only if the server shuts it out.
func (w *Worker) Serve(ctx context.Context) error {
	host, _ := os.Hostname()
	w.name, w.services, w.busy = fmt.Sprintf("%s/%d", cmp.Or(host, "unnamed"), os.Getpid()), map[string]*service{}, make(chan struct{}, w.Pool.Jobs)
	w.ahead = make(chan struct{}, 2*w.Pool.Jobs)
	for _, path := range append(w.Conn.access.Files(), w.Cache.dir) {
		w.Pool.Hide(path)
	}
	wake := make(chan *nats.Msg, 1)
	if _, err := w.Conn.nats.ChanSubscribe(wakeSubject, wake); err != nil {
		return w.Conn.explain(err)
	}
	defer func() {
		for _, s := range w.services {
			s.end()
		}
		_ = w.Conn.nats.FlushTimeout(beat) // failing that, the matches are handed on after the wait
	}()
	w.Conn.say(fmt.Sprintf("worker %s is ready, with %s, for matches from %s", w.name, phrase.Count(w.Pool.Jobs, "job"), w.Conn.name))
	for ctx.Err() == nil {
		var runs []string
		err := w.Conn.insist(ctx, requestLimit, func(ctx context.Context) (err error) {
			runs, err = w.Conn.runs(ctx)
			return err
		})
		if err != nil && w.Conn.nats.IsClosed() {
			return err
		} else if err == nil {
			w.keepOnly(runs)
			for _, run := range runs {
				w.attend(ctx, run)
			}
		} else if ctx.Err() == nil {
			w.Conn.say(err.Error())
		}
		select {
		case <-wake:
		case <-time.After(beat):
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}

// keepOnly ends the services of the other runs, even in mid-match: nobody wants their results.
func (w *Worker) keepOnly(runs []string) {
	for run, s := range w.services {
		if !slices.Contains(runs, run) {
			s.cancel()
			close(s.gone)
			s.end()
			w.mu.Lock()
			delete(w.services, run)
			w.mu.Unlock()
		}
	}
}

// attend reports to a run's coordinator, and starts work on a run that has become ready.
func (w *Worker) attend(ctx context.Context, run string) {
	s := w.services[run]
	if s == nil {
		s = newService(ctx, w, run)
		w.mu.Lock()
		w.services[run] = s
		w.mu.Unlock()
	}
	if s.pending() {
		s.begin()
	}
	if s.report(); !s.orphaned.Load() {
		s.unattended = 0
	} else if s.unattended++; s.unattended > orphanBeats {
		_ = w.Conn.remove(ctx, run) // or at the next beat
	}
}

// report also finds out whether the coordinator is still there.
func (s *service) report() {
	data, _ := json.Marshal(status{Worker: s.worker.name, Jobs: s.worker.Pool.Jobs, Declined: s.declined()}) // plain fields cannot fail
	s.orphaned.Store(s.abandoned(s.ctx, s.run, data))
}

func (w *Worker) hasOneRun() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.services) == 1
}
