package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/text/phrase"
)

const (
	// The server holds two matches for each job of the workers and a few more, however long the schedule is.
	spareMatches = 16

	// notFound is the status of a shell, or of env, that cannot find the program to run.
	notFound = 127
)

// Coordinator is the [pool.Pool] that hands matches to workers. It waits for them and
// for the server, and leaves nothing on the server once it is closed.
type Coordinator struct {
	conn    *Conn
	ackWait time.Duration
	local   *pool.Local

	archives archives
	workers  workers
	unfit    sync.Map // by source, for a bot that has exited with notFound: whether it does so here too

	requests chan *request
	stop     context.CancelFunc
	ended    chan struct{}
	err      error // why it ended
}

// request is a call of Play.
type request struct {
	pool.Job
	answer chan *record.Match
}

// NewCoordinator takes the time after which a silent worker's match goes to another, and
// this machine's pool, which it closes in the end, as it does the connection.
func NewCoordinator(conn *Conn, ackWait time.Duration, local *pool.Local) *Coordinator {
	c := &Coordinator{conn: conn, ackWait: ackWait, local: local, requests: make(chan *request), ended: make(chan struct{})}
	c.workers = workers{say: conn.say, heard: map[string]heard{}}
	for _, path := range conn.access.Files() {
		local.Hide(path)
	}
	var ctx context.Context
	ctx, c.stop = context.WithCancel(context.Background())
	go func() {
		defer close(c.ended)
		defer bug.Catch(&c.err)
		c.err = (&dispatch{Coordinator: c, outstanding: map[int]*request{}}).run(ctx)
	}()
	return c
}

// confine turns the sandbox on if this machine has one, as a worker would.
func (c *Coordinator) confine(under pool.Conditions) pool.Conditions {
	confined := under
	confined.Limits.Sandbox = true
	if _, err := c.local.Sandbox(confined); err != nil {
		return under
	}
	return confined
}

// Enter builds the bots here too, which tells a broken bot from a worker that is unfit for it.
func (c *Coordinator) Enter(ctx context.Context, args []string, under pool.Conditions, options build.Options) ([]build.Bot, error) {
	bots, err := c.local.Enter(ctx, args, c.confine(under), options)
	if err != nil {
		return nil, err
	}
	for i := range bots {
		bot := &bots[i]
		if bot.Broken != "" || bot.Human {
			continue
		}
		if err := c.archives.add(bot); err != nil {
			return nil, fmt.Errorf("packing the bots: %w", err)
		}
		if bot.Broken != "" && !options.KeepBroken {
			return nil, errors.New(bot.Broken)
		}
	}
	return bots, nil
}

// Play returns the first result that a worker sends.
func (c *Coordinator) Play(ctx context.Context, job pool.Job) (*record.Match, error) {
	if own := job.Spec.Own; own != nil && c.archives.of(own.Program).name == "" {
		program := own.Program
		if err := c.archives.add(&program); err != nil || program.Broken != "" {
			return nil, fmt.Errorf("packing the game: %w", cmp.Or(err, errors.New(program.Broken)))
		}
	}
	r := &request{job, make(chan *record.Match, 1)}
	for requests := c.requests; ; {
		select {
		case requests <- r:
			requests = nil
		case m := <-r.answer:
			return c.confirm(ctx, job, m)
		case <-c.ended:
			return nil, c.err
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// confirm plays a match again here if a bot's launcher could not find its program, which may
// be missing only on that worker. What the bot printed is no guide, since it can print anything.
// It does the same if a user's game has failed, and an error here is then the game's own.
func (c *Coordinator) confirm(ctx context.Context, job pool.Job, m *record.Match) (*record.Match, error) {
	if m.Unfinished == record.Interrupted {
		job.Spec.Limits = c.confine(pool.Conditions{Limits: job.Spec.Limits, Allow: job.Allow}).Limits
		own, err := c.local.Play(ctx, job)
		if _, said := c.unfit.Swap(job.Spec.Own, true); !said && err == nil {
			c.conn.say("the game fails on a worker and not here, so such matches are played here: " + m.Reason)
		}
		return own, err
	}
	lacks := func(p match.Player) bool {
		return p.Fault != nil && p.Fault.ExitStatus != nil && *p.Fault.ExitStatus == notFound
	}
	for seat, bot := range job.Bots {
		if unfit, _ := c.unfit.Load(bot.Source); !lacks(m.Players[seat]) || unfit == true {
			continue
		}
		job.Spec.Limits = c.confine(pool.Conditions{Limits: job.Spec.Limits, Allow: job.Allow}).Limits
		own, err := c.local.Play(ctx, job)
		if err != nil {
			return nil, err
		}
		if _, said := c.unfit.Swap(bot.Source, lacks(own.Players[seat])); !said && !lacks(own.Players[seat]) {
			c.conn.say(fmt.Sprintf("a worker lacks a program that %s needs, so such matches are played here:\n%s", bot.Label, phrase.Indent("  ", m.Players[seat].Fault.Detail())))
		}
		return own, nil
	}
	return m, nil
}

// Jobs is how many matches the workers play at once just now.
func (c *Coordinator) Jobs() int { return c.workers.jobs() }

// Room grows and shrinks with the workers.
func (c *Coordinator) Room() int { return 2*c.Jobs() + spareMatches }

// Hide is for what runs here. Workers get only the bots' own files.
func (c *Coordinator) Hide(path string) { c.local.Hide(path) }

// Close removes the run from the server.
func (c *Coordinator) Close() error {
	c.stop()
	<-c.ended
	c.conn.Close()
	_ = c.archives.file.Close() // which may be nil
	return c.local.Close()
}
