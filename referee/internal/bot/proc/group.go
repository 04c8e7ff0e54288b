package proc

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// Rules are the conditions that all of a match's bots run under.
type Rules struct {
	Cores     int  // how many they share; 0 is all
	FairClock bool // time spent waiting for a processor is not charged
}

// memoryPeriod is how often the memory of bots that answer at once is read.
const memoryPeriod = 25 * time.Millisecond

// Group is the processes of one match. Only the goroutine that opened it may
// use it and them, since that goroutine's thread is pinned to their core.
type Group struct {
	station   *Station
	ctx       context.Context
	rules     Rules
	cores     []int
	processes []*Process // those not yet dismissed

	stopping        bool // waiting bots are stopped
	nextMemoryCheck time.Duration
	leastShared     int64 // of the whole machine, since the match began
}

// Open begins a match. Soon after ctx ends, every wait returns its cause.
// The caller must call Close.
func (s *Station) Open(ctx context.Context, rules Rules) *Group {
	g := &Group{station: s, ctx: ctx, rules: rules, cores: s.cores(rules.Cores), nextMemoryCheck: now() + memoryPeriod, leastShared: machineShared()}
	// Sharing the bots' core makes an exchange two context switches, and not two wake-ups of an idle core.
	runtime.LockOSThread()
	_ = pinThread(g.cores) // only speed depends on this one
	takenCores.Add(int32(len(g.cores)))
	return g
}

// takenCores counts the cores of the matches that are open.
var takenCores atomic.Int32

// stepAside lets the match's thread leave for a core that no match has, and reports whether there is
// one. Watching a long move then takes nothing from the bot, and need not wait among its threads.
func (g *Group) stepAside() bool {
	return int(takenCores.Load()) < len(usableCores()) && pinThread(usableCores()) == nil
}

func (g *Group) stepBack() { _ = pinThread(g.cores) } // only speed depends on it

// Close kills whatever still runs, and waits until it is gone.
func (g *Group) Close() {
	g.Dismiss(0, g.processes...)
	takenCores.Add(-int32(len(g.cores)))
	_ = pinThread(usableCores())
	runtime.UnlockOSThread()
	// Go's monitor polls hard once a goroutine has run for 10 ms unbroken, as it would over short matches.
	runtime.Gosched()
}

// Dismiss closes the bots' stdin and gives them one grace period, together,
// to exit. Then it kills them with all that they started, and returns when
// they are gone. Their Usage is final from then on.
func (g *Group) Dismiss(grace time.Duration, leaving ...*Process) {
	leaving = slices.DeleteFunc(slices.Clone(leaving), func(p *Process) bool { return p.keeper == nil })
	for _, p := range leaving {
		p.peakMemory = max(p.peakMemory, p.tree().highWater())
	}
	if grace > 0 {
		for _, p := range leaving {
			closeFDs(p.stdin)
			p.stdin = closed
			p.wake()
		}
		deadline := now() + grace
		for _, p := range leaving {
			g.awaitExit(p, leaving, deadline)
		}
	}
	for _, p := range leaving {
		p.keeper.requestKill()
	}
	for _, p := range leaving {
		p.release()
	}
	g.processes = slices.DeleteFunc(g.processes, func(p *Process) bool { return p.keeper == nil })
}

// awaitExit waits for p to exit, while draining all the leaving bots so that
// none is held up by its last words.
func (g *Group) awaitExit(p *Process, leaving []*Process, deadline time.Duration) {
	for !p.keeper.exited && p.keeper.err == nil && now() < deadline && g.ctx.Err() == nil {
		fds := []unix.PollFd{readable(p.keeper.socket)}
		for _, other := range leaving {
			fds = append(fds, readable(other.stdout), readable(other.stderr))
		}
		if err := poll(fds, min(deadline-now(), samplePeriod)); err != nil {
			return
		}
		if fds[0].Revents != 0 {
			p.keeper.receive()
		}
		for i, other := range leaving {
			if fds[1+2*i].Revents != 0 {
				readOrClose(&other.stdout, g.station.buf)
			}
			if fds[2+2*i].Revents != 0 {
				other.readStderr()
			}
		}
	}
}

// stopOthers stops every bot but the one that is being asked.
func (g *Group) stopOthers(asked *Process) {
	for _, p := range g.processes {
		if p != asked {
			p.stop()
		}
	}
}

// police stops again any waiting bot that has run, and returns the time that they took.
func (g *Group) police() (taken time.Duration) {
	for _, p := range g.processes {
		if owed := p.audit(); owed > 0 {
			taken, p.held = taken+owed, false
			p.stop()
		}
	}
	return taken
}

// sharedHasGrown spares most matches the cost of looking for shared memory.
func (g *Group) sharedHasGrown() bool {
	const slack = 4 << 20
	shared := machineShared()
	g.leastShared = min(g.leastShared, shared)
	return shared > g.leastShared+slack
}

// checkMemory measures each bot that may have run since it was last measured.
func (g *Group) checkMemory(at time.Duration) {
	if at < g.nextMemoryCheck {
		return
	}
	g.nextMemoryCheck = at + memoryPeriod
	for _, p := range g.processes {
		if p.mayHaveGrown {
			p.measureMemory()
		}
	}
}

var epoch = time.Now()

// now reads the monotonic clock alone, which costs half of what time.Now does.
func now() time.Duration { return time.Since(epoch) }
