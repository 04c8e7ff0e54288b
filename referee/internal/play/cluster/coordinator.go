package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

const (
	// The server holds two matches for each job of the workers and a few more, however long the schedule is.
	spareMatches = 16
	resultBatch  = 256
)

// Coordinator hands matches to workers.
type Coordinator struct {
	Conn    *Conn
	Cargo   *Cargo
	Game    *game.Game
	AckWait time.Duration // after which a silent worker's match goes to another
}

// dispatch is one call of [Coordinator.Play].
type dispatch struct {
	*Coordinator
	crew        crew
	next        func() (match.Spec, bool)
	done        func(*record.Match) error
	outstanding map[int]match.Spec // by index: drawn, and not yet handed to done
}

// Play is a tournament's pool. It waits for workers and for the server, and
// leaves nothing on the server when it returns.
func (c *Coordinator) Play(ctx context.Context, specs iter.Seq[match.Spec], done func(*record.Match) error) error {
	next, stop := iter.Pull(specs)
	defer stop()
	d := &dispatch{Coordinator: c, next: next, done: done, outstanding: map[int]match.Spec{}}
	d.crew = crew{say: c.Conn.say, workers: map[string]heard{}}
	c.Conn.sweep(ctx)
	first, ok := next()
	if !ok {
		return nil
	}
	for d.outstanding[first.Index] = first; ; {
		if err := d.serve(ctx); err == nil {
			c.Conn.sweep(ctx) // the server may only now have missed a coordinator whose machine went down
			return nil
		} else if !isGone(err) {
			return err
		}
		c.Conn.say("the server has lost this run's queue; sending the unfinished matches again")
		if !sleep(ctx, beat) {
			return context.Cause(ctx)
		}
	}
}

// serve makes a run on the server, and feeds it until the end, or until a part of it is gone.
func (d *dispatch) serve(ctx context.Context) error {
	q := &queue{Conn: d.Conn, run: runPrefix + rand.Text()[:idLength]}
	var listener *nats.Subscription
	err := q.insist(ctx, requestLimit, func(context.Context) (err error) { // first, or the run would look abandoned
		listener, err = q.nats.Subscribe(subject(q.run, presence), d.crew.hear)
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
	for _, index := range slices.Sorted(maps.Keys(d.outstanding)) {
		if err := d.offer(ctx, q, d.outstanding[index]); err != nil {
			return err
		}
	}
	_ = q.nats.Publish(wakeSubject, nil) // workers also look by themselves
	d.crew.since = time.Now()
	for checked := time.Now(); ; {
		if err := d.collect(ctx, q, finished); err != nil || len(d.outstanding) == 0 {
			return err
		}
		if time.Since(checked) > beat/2 {
			if err := d.check(ctx, q); err != nil {
				return err
			}
			checked = time.Now()
		}
	}
}

// create returns the consumer of the results. That of the matches comes last, as the sign that the run is ready.
func (d *dispatch) create(ctx context.Context, q *queue) (finished jetstream.Consumer, err error) {
	err = q.insist(ctx, requestLimit, func(ctx context.Context) (err error) {
		q.store, err = q.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: q.run})
		return err
	})
	if err != nil {
		return nil, err
	}
	for name, archive := range d.Cargo.archives {
		if err := q.put(ctx, name, archive); err != nil {
			return nil, fmt.Errorf("sending the bots: %w", err)
		}
	}
	description, err := json.Marshal(terms{Format: format, Arch: runtime.GOARCH, Game: d.Game.Name, Rules: d.Game.RulesVersion, Tools: installedTools()})
	if err != nil {
		return nil, err
	}
	consumer := func(end string, ackWait time.Duration) jetstream.ConsumerConfig {
		return jetstream.ConsumerConfig{Durable: end, FilterSubject: subject(q.run, end), AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16}
	}
	err = q.insist(ctx, requestLimit, func(ctx context.Context) error {
		stream, err := q.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: q.run, Description: string(description), Subjects: []string{subject(q.run, matches), subject(q.run, results)},
			Retention: jetstream.WorkQueuePolicy, Duplicates: patience,
		})
		if err == nil {
			finished, err = stream.CreateOrUpdateConsumer(ctx, consumer(results, requestLimit))
		}
		if err == nil {
			_, err = stream.CreateOrUpdateConsumer(ctx, consumer(matches, d.AckWait))
		}
		return err
	})
	return finished, err
}

func (d *dispatch) offer(ctx context.Context, q *queue, spec match.Spec) error {
	j := job{Spec: spec}
	j.Spec.Seats, j.Spec.Limits.Allow = slices.Clone(spec.Seats), nil
	for i := range j.Spec.Seats {
		seat := &j.Spec.Seats[i]
		seat.Path, seat.Dir, seat.Files = "", "", nil
		j.Archives = append(j.Archives, d.Cargo.names[seat.Position])
	}
	data, err := json.Marshal(j)
	if err != nil {
		return err
	}
	return q.send(ctx, matches, strconv.Itoa(spec.Index), data)
}

// refill leaves nothing outstanding only at the end of the schedule.
func (d *dispatch) refill(ctx context.Context, q *queue) error {
	for room := 2*d.crew.jobs(q.name) + spareMatches; len(d.outstanding) < room; {
		spec, ok := d.next()
		if !ok {
			break
		}
		d.outstanding[spec.Index] = spec
		if err := d.offer(ctx, q, spec); err != nil {
			return err
		}
	}
	return nil
}

// collect takes results for up to a beat, and keeps the queue full.
func (d *dispatch) collect(ctx context.Context, q *queue, finished jetstream.Consumer) error {
	if err := d.refill(ctx, q); err != nil || len(d.outstanding) == 0 {
		return err
	}
	batch, err := finished.Fetch(resultBatch, jetstream.FetchMaxWait(beat/2))
	if err != nil { // as while the server is away; check tells whether it is worse
		sleep(ctx, retryGap)
		return context.Cause(ctx)
	}
	for message := range batch.Messages() {
		if err := d.receive(ctx, q, message); err != nil {
			return err
		}
		if err := d.refill(ctx, q); err != nil || len(d.outstanding) == 0 {
			return err
		}
	}
	if batch.Error() != nil {
		sleep(ctx, retryGap)
	}
	return context.Cause(ctx)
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
	if spec, wanted := d.outstanding[m.Index]; wanted {
		if m.Seed != spec.Seed || len(m.Players) != len(spec.Seats) {
			return fmt.Errorf("a worker's result for match %d is of some other match", m.Index)
		}
		for i, seat := range spec.Seats { // the record names the bots as the user did, not as they lay on the worker
			stored := &m.Spec.Seats[i]
			stored.Position, stored.Arg, stored.Command, stored.Hash = seat.Position, seat.Arg, seat.Command, seat.Hash
			m.Players[i].Bot, m.Players[i].Command = seat.Position, seat.Command
		}
		m.Spec.Limits.Allow = spec.Limits.Allow
		delete(d.outstanding, m.Index)
		if err := d.done(m); err != nil {
			return err
		}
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
