package pool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Local is the [Pool] of this machine. Its fields may change until the first match.
type Local struct {
	Jobs   int          // matches at once, each on cores of its own while there are enough
	Person match.Person // nil where no human may play

	mu        sync.Mutex
	busy      chan struct{}   // holds a token for each match that is being played
	idle      []*proc.Station // stations are made as they are needed, and kept
	stations  int
	sandboxes map[string]*sandbox.Sandbox // by what they allow
	hidden    []string
}

// Enter builds in the sandbox that the bots will play in. It leaves a human to the caller.
func (l *Local) Enter(ctx context.Context, args []string, under Conditions, options build.Options) (bots []build.Bot, err error) {
	if options.Sandbox, err = l.Sandbox(under); err != nil {
		return nil, fmt.Errorf("%w\nIf you trust every bot, --no-sandbox runs them unconfined", err)
	}
	for _, path := range under.Private {
		l.Hide(path)
	}
	options.Memory, options.Private = under.Limits.Memory, under.Private
	return build.Resolve(ctx, args, options)
}

// Sandbox returns the sandbox that the conditions ask for, or nil if they ask for none.
func (l *Local) Sandbox(under Conditions) (*sandbox.Sandbox, error) {
	if !under.Limits.Sandbox {
		return nil, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	key := strings.Join(under.Allow, "\x00")
	if l.sandboxes[key] == nil {
		box, err := sandbox.New(under.Allow)
		if err != nil {
			return nil, err
		}
		box.Hide(l.hidden...)
		if l.sandboxes == nil {
			l.sandboxes = map[string]*sandbox.Sandbox{}
		}
		l.sandboxes[key] = box
	}
	return l.sandboxes[key], nil
}

// Hide holds for sandboxes that are made later too.
func (l *Local) Hide(path string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Contains(l.hidden, path) {
		l.hidden = append(l.hidden, path)
	}
	for _, box := range l.sandboxes {
		box.Hide(path)
	}
}

// Room is the number of jobs.
func (l *Local) Room() int { return max(1, l.Jobs) }

// Play never returns a whole match without an error once ctx has ended, since the
// signal that ended it may also have ended a bot.
func (l *Local) Play(ctx context.Context, job Job) (m *record.Match, err error) {
	err = l.host(ctx, job, func(host match.Host) (err error) {
		m, err = record.Play(ctx, host, job.Spec, job.Keep, job.Observers...)
		return err
	})
	if err == nil {
		err = context.Cause(ctx)
	}
	return m, err
}

// Sample is [match.Host.Sample], in its turn among the pool's matches.
func (l *Local) Sample(ctx context.Context, job Job, how match.Sampling) (sample match.Sample, err error) {
	err = l.host(ctx, job, func(host match.Host) (err error) {
		sample, err = host.Sample(ctx, job.Spec, how)
		return err
	})
	return sample, err
}

// host waits for a free station, and lends it to play.
func (l *Local) host(ctx context.Context, job Job, play func(match.Host) error) (err error) {
	box, err := l.Sandbox(Conditions{Limits: job.Spec.Limits, Allow: job.Allow})
	if err != nil {
		return err
	}
	l.mu.Lock()
	if l.busy == nil {
		l.busy = make(chan struct{}, l.Room())
	}
	l.mu.Unlock()
	select {
	case l.busy <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	station := l.takeStation()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.idle = append(l.idle, station)
		<-l.busy
	}()
	defer bug.Catch(&err)
	return play(match.Host{Station: station, Bots: job.Bots, Sandbox: box, Person: l.Person})
}

func (l *Local) takeStation() *proc.Station {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.idle) == 0 {
		l.stations++
		return proc.NewStation(l.stations - 1)
	}
	station := l.idle[0]
	l.idle = slices.Delete(l.idle, 0, 1)
	return station
}

// Close ends the helper processes that are kept between matches, and frees the sandboxes.
func (l *Local) Close() error {
	var closing sync.WaitGroup
	for _, station := range l.idle {
		closing.Go(station.Close)
	}
	closing.Wait()
	var errs []error
	for _, box := range l.sandboxes {
		errs = append(errs, box.Close())
	}
	l.idle, l.sandboxes = nil, nil
	return errors.Join(errs...)
}
