package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// format is the version of all that a coordinator and a worker say to each other.
const format = 3

const (
	runPrefix   = "referee-"     // of the name of a run, its stream and its object store
	storePrefix = "OBJ_"         // of the stream that holds an object store
	wakeSubject = "referee.wake" // tells workers to look for a new run at once

	// The ends of a run's subjects. The first two also name their consumers.
	matches  = "matches"
	results  = "results"
	presence = "presence" // plain requests, which the coordinator answers while it lives

	// objectHeader names the object that holds a message which is too large for the server.
	objectHeader = "Referee-Object"
	headerRoom   = 1024
)

// errLost means that the server has fewer messages than it was given.
var errLost = errors.New("messages were lost")

// terms is a run's description on its stream: what a worker must agree with.
type terms struct {
	Format int    `json:"format"`
	Arch   string `json:"arch"`
}

// job is a match to play.
type job struct {
	ID    int           `json:"id"` // unique in its run
	Spec  match.Spec    `json:"spec"`
	Rules int           `json:"rules"`          // the version of the game's
	Game  string        `json:"game,omitempty"` // the object with the files of a user's game
	Bots  []sentBot     `json:"bots"`           // by seat
	Keep  record.Bounds `json:"keep"`
}

type sentBot struct {
	Archive string `json:"archive"` // the object with its files, or "" for a broken bot
	Broken  string `json:"broken,omitempty"`
}

// status is what a worker tells a coordinator, every beat.
type status struct {
	Worker   string `json:"worker"`
	Jobs     int    `json:"jobs"`
	Declined string `json:"declined,omitempty"` // the reason
}

// beat is how often workers look for runs, and coordinators check theirs.
const beat = time.Second

// queue is one run's things on the server.
type queue struct {
	*Conn
	run   string
	store jetstream.ObjectStore
}

func subject(run, end string) string {
	return "referee." + strings.TrimPrefix(run, runPrefix) + "." + end
}

// send stores a message on the stream. A repeat with the same id is dropped.
func (q *queue) send(ctx context.Context, end string, id int, data []byte) error {
	message := nats.NewMsg(subject(q.run, end))
	if message.Data = data; int64(len(data)) > q.nats.MaxPayload()-headerRoom {
		name := fmt.Sprintf("%x", sha256.Sum256(data))
		if err := q.put(ctx, name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))); err != nil {
			return err
		}
		message.Data = nil
		message.Header.Set(objectHeader, name)
	}
	return q.insist(ctx, requestLimit, func(ctx context.Context) error {
		_, err := q.js.PublishMsg(ctx, message, jetstream.WithMsgID(fmt.Sprint(end, "-", id)))
		if errors.Is(err, jetstream.ErrNoStreamResponse) {
			if _, missing := q.js.Stream(ctx, q.run); missing != nil {
				return missing
			}
		}
		return err
	})
}

// body returns what was sent.
func (q *queue) body(ctx context.Context, message jetstream.Msg) ([]byte, error) {
	name := message.Headers().Get(objectHeader)
	if name == "" {
		return message.Data(), nil
	}
	var data bytes.Buffer
	err := q.get(ctx, name, func() io.Writer {
		data.Reset()
		return &data
	})
	return data.Bytes(), err
}

// finish takes a message off the stream for good. It is sent by hand, since the client acknowledges only once, even in vain.
func (q *queue) finish(ctx context.Context, message jetstream.Msg) error {
	return q.insist(ctx, requestLimit, func(ctx context.Context) error {
		_, err := q.nats.RequestWithContext(ctx, message.Reply(), []byte("+ACK"))
		return err
	})
}

// runs lists the runs that have anything on the server.
func (c *Conn) runs(ctx context.Context) (names []string, err error) {
	err = c.attempt(ctx, requestLimit, func(ctx context.Context) error {
		list := c.js.StreamNames(ctx)
		for name := range list.Name() {
			if name = strings.TrimPrefix(name, storePrefix); isRun(name) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		return list.Err()
	})
	return names, err
}

// idLength is that of the random part of a run's name.
const idLength = 26

// isRun is strict, since runs get deleted, and the server may have other uses.
func isRun(name string) bool {
	id, ok := strings.CutPrefix(name, runPrefix)
	return ok && len(id) == idLength && strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// abandoned sends a report, which may be nil, to a run's coordinator, and says whether the server knows of none.
func (c *Conn) abandoned(ctx context.Context, run string, report []byte) bool {
	err := c.attempt(ctx, beat/2, func(ctx context.Context) error {
		_, err := c.nats.RequestWithContext(ctx, subject(run, presence), report)
		return err
	})
	return errors.Is(err, nats.ErrNoResponders)
}

// remove deletes all that a run has on the server.
func (c *Conn) remove(ctx context.Context, run string) error {
	for _, stream := range []string{run, storePrefix + run} {
		err := c.insist(ctx, requestLimit, func(ctx context.Context) error { return c.js.DeleteStream(ctx, stream) })
		if err != nil && !isGone(err) {
			return err
		}
	}
	return nil
}

// sweep removes what killed coordinators have left. One that was only cut off
// finds its run gone, and queues its unfinished matches again.
func (c *Conn) sweep(ctx context.Context) {
	names, _ := c.runs(ctx) // the next sweep makes up for any failure
	for _, run := range names {
		if c.abandoned(ctx, run, nil) {
			_ = c.remove(ctx, run)
		}
	}
}
