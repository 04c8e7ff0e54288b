package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// idlePause is how often a worker with several runs looks into one that had no match for it.
const idlePause = 100 * time.Millisecond

// shift is a worker's part in one run.
type shift struct {
	queue
	worker   *Worker
	ctx      context.Context
	cancel   context.CancelFunc
	busy     sync.WaitGroup
	consumer jetstream.Consumer // nil until the run is ready
	ackWait  time.Duration
	lacks    []string // tools that the coordinator has

	runner   match.Runner
	stations []*match.Station // by job; each is used by whoever holds that slot
	bots     sync.Map         // by archive: a func that unpacks it once

	unattended int // beats since it last had a coordinator
	orphaned   atomic.Bool
	reason     atomic.Pointer[string] // why it was declined
	played     atomic.Int64
}

func newShift(ctx context.Context, w *Worker, run string) *shift {
	s := &shift{queue: queue{Conn: w.Conn, run: run}, worker: w, stations: make([]*match.Station, w.Jobs)}
	s.ctx, s.cancel = context.WithCancel(ctx)
	return s
}

func (s *shift) pending() bool { return s.consumer == nil && s.declined() == "" }

func (s *shift) declined() string {
	if reason := s.reason.Load(); reason != nil {
		return *reason
	}
	return ""
}

// decline leaves the rest of the run to other workers.
func (s *shift) decline(why error) {
	if s.reason.CompareAndSwap(nil, new(why.Error())) {
		s.say(fmt.Sprintf("declining %s: %v", s.run, why))
		s.report()
	}
}

// begin does nothing if the coordinator is still setting up.
func (s *shift) begin() {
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
	s.consumer, s.ackWait, s.lacks = consumer, consumer.CachedInfo().Config.AckWait, missingTools(t.Tools)
	s.say(fmt.Sprintf("joining %s, of %s", s.run, t.Game))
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
	g, err := all.Find(t.Game)
	if err == nil && g.RulesVersion != t.Rules {
		err = fmt.Errorf("the coordinator has version %d of the rules of %s, and the worker version %d: give both the same referee", t.Rules, g.Name, g.RulesVersion)
	}
	return err
}

func (s *shift) end() {
	s.cancel()
	s.busy.Wait()
	for _, station := range s.stations {
		if station != nil {
			station.Close()
		}
	}
	_ = s.runner.Close() // what stays lies in the cache, and goes with the worker
	s.worker.Cache.forget(s.run)
	if s.consumer != nil {
		s.say(fmt.Sprintf("left %s after %s", s.run, phrase.Count(int(s.played.Load()), "match")))
	}
}

// pull takes a match only when a job is free, so that none waits here while another worker is idle.
func (s *shift) pull() {
	for s.declined() == "" {
		var slot int
		select {
		case slot = <-s.worker.slots:
		case <-s.ctx.Done():
			return
		}
		message, waited := s.fetch()
		if message == nil {
			if s.worker.slots <- slot; s.ctx.Err() != nil || !waited && !sleep(s.ctx, idlePause) {
				return
			}
			continue
		}
		s.busy.Go(func() {
			s.handle(slot, message)
			s.worker.slots <- slot
		})
	}
}

// fetch waits for a match only if no other run could use the job meanwhile.
func (s *shift) fetch() (message jetstream.Msg, waited bool) {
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
	if err != nil {
		return nil, false
	}
	return <-batch.Messages(), waited && batch.Error() == nil
}

// handle plays a match, or hands it back. No trouble of the worker's ever becomes a result.
func (s *shift) handle(slot int, message jetstream.Msg) {
	playing, stop := context.WithCancel(s.ctx)
	var reminders sync.WaitGroup
	reminders.Go(func() {
		for sleep(playing, s.ackWait/5) {
			_ = message.InProgress() // if too many are lost, the match is played twice and counted once
		}
	})
	err := s.play(slot, message)
	stop()
	if reminders.Wait(); err == nil {
		s.played.Add(1)
		_ = s.finish(s.ctx, message) // likewise
		return
	}
	if isGone(err) {
		sleep(s.ctx, 3*beat) // the run is probably being removed, which ends the shift
	}
	if s.ctx.Err() == nil {
		s.decline(err)
	}
	_ = message.Nak() // failing that, it is handed on after the wait
}

func (s *shift) play(slot int, message jetstream.Msg) (err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = match.Bug(bug)
		}
	}()
	data, err := s.body(s.ctx, message)
	if err != nil {
		return err
	}
	var j job
	if json.Unmarshal(data, &j) != nil || len(j.Archives) != len(j.Spec.Seats) {
		return errors.New("a match cannot be read")
	}
	if err := s.equip(&j); err != nil {
		return err
	}
	if s.stations[slot] == nil {
		s.stations[slot] = s.runner.Station(slot)
	}
	m, err := record.Play(s.ctx, s.stations[slot], j.Spec, record.Brief)
	if err = errors.Join(err, s.ctx.Err()); err != nil { // the signal that ended ctx may also have ended a bot
		return err
	}
	for i, p := range m.Players {
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild && j.Archives[i] != "" {
			return fmt.Errorf("%s %s", p.Label, p.Fault.Detail)
		}
	}
	if err := lostForWantOf(s.lacks, m); err != nil {
		return err
	}
	if data, err = m.Encode(); err != nil {
		return err
	}
	return s.send(s.ctx, results, strconv.Itoa(m.Index), data)
}
