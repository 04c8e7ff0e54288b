package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"botmatch/referee/internal/play/record"
)

// resultBatch is how many results are asked for at once, unless the server allows fewer.
const resultBatch = 256

// dispatch is the goroutine that keeps a coordinator's run on the server.
type dispatch struct {
	*Coordinator
	outstanding map[int]*request // by id
	lastID      int
	sent        map[string]bool // the archives that the run's store has
	failing     time.Time       // since when no results can be fetched
}

// run puts nothing on the server until there is a match, and makes the run again whenever the server has lost it.
func (d *dispatch) run(ctx context.Context) error {
	d.conn.sweep(ctx)
	select {
	case r := <-d.requests:
		d.admit(r)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	for {
		if err := d.serve(ctx); !isGone(err) {
			if d.conn.nats.IsConnected() { // the server may only now have missed a coordinator whose machine went down
				brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), beat)
				d.conn.sweep(brief)
				cancel()
			}
			return err
		}
		d.conn.say("the server has lost this run's queue; sending the unfinished matches again")
		if !sleep(ctx, beat) {
			return context.Cause(ctx)
		}
	}
}

func (d *dispatch) admit(r *request) (id int) {
	d.lastID++
	d.outstanding[d.lastID] = r
	return d.lastID
}

// serve makes a run on the server, and feeds it until ctx ends, or until a part of it is gone.
func (d *dispatch) serve(ctx context.Context) error {
	q := &queue{Conn: d.conn, run: runPrefix + rand.Text()[:idLength]}
	var listener *nats.Subscription
	err := q.insist(ctx, requestLimit, func(context.Context) (err error) { // first, or the run would look abandoned
		listener, err = q.nats.Subscribe(subject(q.run, presence), d.workers.hear)
		return err
	})
	if err != nil {
		return err
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestLimit)
		defer cancel()
		if q.remove(ctx, q.run) != nil {
			q.say("this run's queue could not be removed from the server; a worker or the next run will do that")
		}
		_ = listener.Unsubscribe() // fails only if the connection is closed
	}()
	finished, err := d.create(ctx, q)
	if err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(d.outstanding)) {
		if err := d.offer(ctx, q, id); err != nil {
			return err
		}
	}
	_ = q.nats.Publish(wakeSubject, nil) // workers also look by themselves
	d.workers.since = time.Now()
	for checked := time.Now(); ; {
		if err := d.collect(ctx, q, finished); err != nil {
			return err
		}
		if time.Since(checked) > beat/2 {
			if err := d.check(ctx, q); err != nil {
				return err
			}
			d.workers.miss(q.name)
			checked = time.Now()
		}
	}
}

// create returns the consumer of the results. That of the matches comes last, as the sign that the run is ready.
func (d *dispatch) create(ctx context.Context, q *queue) (finished jetstream.Consumer, err error) {
	d.sent = map[string]bool{}
	err = q.reserve(ctx, func(ctx context.Context, size int64) (err error) {
		q.store, err = q.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: q.run, MaxBytes: size})
		return err
	})
	if err != nil {
		return nil, err
	}
	description, err := json.Marshal(terms{Format: format, Arch: runtime.GOARCH})
	if err != nil {
		return nil, err
	}
	consumer := func(end string, ackWait time.Duration) jetstream.ConsumerConfig {
		return jetstream.ConsumerConfig{Durable: end, FilterSubject: subject(q.run, end), AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16}
	}
	err = q.reserve(ctx, func(ctx context.Context, size int64) error {
		stream, err := q.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: q.run, Description: string(description), Subjects: []string{subject(q.run, matches), subject(q.run, results)},
			Retention: jetstream.WorkQueuePolicy, Duplicates: patience, MaxBytes: size, Discard: jetstream.DiscardNew,
		})
		if err == nil {
			finished, err = stream.CreateOrUpdateConsumer(ctx, consumer(results, requestLimit))
		}
		if err == nil {
			_, err = stream.CreateOrUpdateConsumer(ctx, consumer(matches, d.ackWait))
		}
		return err
	})
	return finished, err
}

// offer queues a match, after those of its bots that the server lacks.
func (d *dispatch) offer(ctx context.Context, q *queue, id int) error {
	r := d.outstanding[id]
	g, err := r.Spec.Rules()
	if err != nil {
		return err
	}
	j := job{ID: id, Spec: r.Spec, Rules: g.RulesVersion, Keep: r.Keep}
	var needed []archive
	for _, bot := range r.Bots {
		packed := d.archives.of(bot)
		j.Bots, needed = append(j.Bots, sentBot{packed.name, bot.Broken}), append(needed, packed)
	}
	if r.Spec.Own != nil {
		packed := d.archives.of(r.Spec.Own.Program)
		j.Game, needed = packed.name, append(needed, packed)
	}
	for _, packed := range needed {
		if packed.name == "" || d.sent[packed.name] {
			continue
		}
		if err := q.put(ctx, packed.name, packed.content); err != nil {
			return fmt.Errorf("sending the bots: %w", err)
		}
		d.sent[packed.name] = true
	}
	data, err := json.Marshal(j)
	if err != nil {
		return err
	}
	return q.send(ctx, matches, id, data)
}

// collect takes results and new matches for up to a beat.
func (d *dispatch) collect(ctx context.Context, q *queue, finished jetstream.Consumer) error {
	size := min(resultBatch, cmp.Or(finished.CachedInfo().Config.MaxRequestBatch, resultBatch))
	batch, fetchErr := finished.Fetch(size, jetstream.FetchMaxWait(beat/2))
	for open := fetchErr == nil; open; {
		var err error
		var message jetstream.Msg
		select {
		case r := <-d.requests:
			err = d.offer(ctx, q, d.admit(r))
		case message, open = <-batch.Messages():
			if open {
				err = d.receive(ctx, q, message)
			} else {
				fetchErr = batch.Error()
			}
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
	if fetchErr != nil {
		sleep(ctx, retryGap)
	}
	return cmp.Or(context.Cause(ctx), q.endure(&d.failing, fetchErr))
}

// receive counts a match once, however often it was played or delivered.
func (d *dispatch) receive(ctx context.Context, q *queue, message jetstream.Msg) error {
	data, err := q.body(ctx, message)
	if err != nil {
		return err
	}
	m, err := record.Decode(data)
	if err != nil {
		return fmt.Errorf("a worker's result cannot be read: %w", err)
	}
	id, _ := strconv.Atoi(strings.TrimPrefix(message.Headers().Get(jetstream.MsgIDHeader), results+"-"))
	if r, wanted := d.outstanding[id]; wanted {
		if m.Index != r.Spec.Index || m.Seed != r.Spec.Seed || len(m.Players) != len(r.Bots) {
			return fmt.Errorf("a worker's result for match %d is of some other match", r.Spec.Index)
		}
		for i, seat := range r.Spec.Seats { // as the user named it, not as it lay on the worker
			m.Players[i].Command = seat.Command
		}
		delete(d.outstanding, id)
		r.answer <- m
	}
	_ = message.Ack() // if that is lost, the result comes again
	if name := message.Headers().Get(objectHeader); name != "" && q.nats.Flush() == nil {
		_ = q.store.Delete(ctx, name) // failing that, it goes with the run
	}
	return nil
}

// check finds out whether the server still has the run. Every outstanding match
// is on the stream, as a job or as a result, since a worker sends the result first.
func (d *dispatch) check(ctx context.Context, q *queue) error {
	return q.insist(ctx, requestLimit, func(ctx context.Context) error {
		stream, err := q.js.Stream(ctx, q.run)
		if err != nil {
			return err
		}
		if state := stream.CachedInfo().State; state.Msgs < uint64(len(d.outstanding)) || state.Consumers < 2 {
			return errLost
		}
		_, err = q.js.Stream(ctx, storePrefix+q.run)
		return err
	})
}
