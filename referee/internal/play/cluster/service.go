package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// idlePause is how often a worker with several runs looks into one that had no match for it.
const idlePause = 100 * time.Millisecond

// briefMatch is the length below which a round trip to the server is a noticeable part of a match.
const briefMatch = 100 * time.Millisecond

// service is a worker's part in one run.
type service struct {
	queue
	worker   *Worker
	ctx      context.Context
	cancel   context.CancelFunc
	gone     chan struct{} // closed once the server no longer has the run
	busy     sync.WaitGroup
	consumer jetstream.Consumer // nil until the run is ready
	ackWait  time.Duration
	failing  time.Time // since when no match can be fetched
	bots     sync.Map  // by archive and conditions: a func that unpacks it once

	unattended       int                    // beats since it last had a coordinator
	orphaned, brief  atomic.Bool            // the latter says that its last match was
	reason           atomic.Pointer[string] // why it was declined
	played, unpacked atomic.Int64
}

func newService(ctx context.Context, w *Worker, run string) *service {
	s := &service{queue: queue{Conn: w.Conn, run: run}, worker: w, gone: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(ctx)
	return s
}

func (s *service) pending() bool { return s.consumer == nil && s.declined() == "" }

func (s *service) declined() string {
	if reason := s.reason.Load(); reason != nil {
		return *reason
	}
	return ""
}

// decline leaves the rest of the run to other workers.
func (s *service) decline(why error) {
	if s.reason.CompareAndSwap(nil, new(why.Error())) {
		s.say(fmt.Sprintf("declining %s: %v", s.run, why))
		s.report()
	}
}

// begin does nothing if the coordinator is still setting up.
func (s *service) begin() {
	stream, err := s.js.Stream(s.ctx, s.run)
	if err != nil {
		return
	}
	var t terms
	_ = json.Unmarshal([]byte(stream.CachedInfo().Config.Description), &t) // what cannot be read has format 0
	if err := t.check(); err != nil {
		s.decline(err)
		return
	}
	if s.store, err = s.js.ObjectStore(s.ctx, s.run); err != nil {
		return
	}
	consumer, err := stream.Consumer(s.ctx, matches)
	if err != nil {
		return
	}
	s.consumer, s.ackWait = consumer, consumer.CachedInfo().Config.AckWait
	s.say("joining " + s.run)
	s.report()
	s.busy.Go(s.pull)
}

// check says why this machine might not give the results that the coordinator's would.
func (t terms) check() error {
	if t.Format != format {
		return fmt.Errorf("the coordinator speaks version %d of the cluster's protocol, and the worker version %d: give both the same referee", t.Format, format)
	}
	if t.Arch != runtime.GOARCH {
		return fmt.Errorf("the coordinator's architecture is %s, and the worker's is %s", escape.Line(t.Arch), runtime.GOARCH)
	}
	return nil
}

func (s *service) end() {
	s.cancel()
	s.busy.Wait()
	s.worker.Cache.forget(s.run)
	if s.consumer != nil {
		s.say(fmt.Sprintf("left %s after %s", s.run, phrase.Count(int(s.played.Load()), "match")))
	}
}

// pull takes a match only when a job is free, so that none waits here while another worker is idle.
// Brief matches are the exception: the next is fetched, and the last sent back, while one is played.
func (s *service) pull() {
	for s.declined() == "" {
		var ahead chan struct{}
		if s.brief.Load() {
			ahead = s.worker.ahead
		}
		taken := s.worker.busy
		select {
		case taken <- struct{}{}:
		case ahead <- struct{}{}:
			taken = ahead
		case <-s.ctx.Done():
			return
		}
		message, waited := s.fetch()
		if message == nil {
			if <-taken; s.ctx.Err() != nil || !waited && !sleep(s.ctx, idlePause) {
				return
			}
			continue
		}
		s.busy.Go(func() {
			s.handle(message)
			<-taken
		})
	}
}

// fetch waits for a match only if no other run could use the job meanwhile.
func (s *service) fetch() (message jetstream.Msg, waited bool) {
	if s.orphaned.Load() || s.declined() != "" {
		return nil, false
	}
	var batch jetstream.MessageBatch
	var err error
	if waited = s.worker.hasOneRun(); waited {
		batch, err = s.consumer.Fetch(1, jetstream.FetchMaxWait(beat/2))
	} else {
		batch, err = s.consumer.FetchNoWait(1)
	}
	if err == nil {
		select {
		case message = <-batch.Messages():
			err = batch.Error()
		case <-s.gone: // the server may never answer, and the next run needs the job
		}
	}
	if lasting := s.endure(&s.failing, err); lasting != nil {
		s.decline(lasting)
	}
	return message, waited && err == nil
}

// handle plays a match, or hands it back. No trouble of the worker's ever becomes a result.
func (s *service) handle(message jetstream.Msg) {
	playing, stop := context.WithCancel(s.ctx)
	var reminders sync.WaitGroup
	reminders.Go(func() {
		for sleep(playing, s.ackWait/5) {
			_ = message.InProgress() // if too many are lost, the match is played twice and counted once
		}
	})
	err := s.play(message)
	stop()
	if reminders.Wait(); err == nil {
		s.played.Add(1)
		_ = s.finish(s.ctx, message) // likewise
		return
	}
	if isGone(err) {
		sleep(s.ctx, 3*beat) // the run is probably being removed, which ends the service
	}
	if s.ctx.Err() == nil {
		s.decline(err)
	}
	_ = message.Nak() // failing that, it is handed on after the wait
}
