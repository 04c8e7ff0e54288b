package proc

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"botmatch/protocol"
)

const (
	// Reading /proc and stopping bots each cost more than a quick exchange,
	// so neither starts until a move has taken this long.
	quickMove = time.Millisecond
	// The same for a greeting, which includes the bot's start-up.
	quickGreeting = 20 * time.Millisecond
	// After this long, the bots already greeted are stopped so that they cannot starve a newcomer.
	slowGreeting = 200 * time.Millisecond

	samplePeriod = 10 * time.Millisecond
	pausePeriod  = 100 * time.Millisecond
	// Oversleeping by this much means that the referee itself was suspended.
	frozenGap = 100 * time.Millisecond
	// The fair clock forgives load up to this many times the limit.
	maxStretch = 10
	// How far output is read ahead while a request is stuck behind it.
	maxReadAhead = 1 << 20
)

// Status is how an exchange ended.
type Status int

// Only after Answered, Late or Reading can a bot go on.
const (
	Answered   Status = iota
	SecondLine        // the answer has more than one line
	TooLong
	Late
	Ended // it exited or closed stdout
	OverMemory
	Reading // see [Process.Introduce]
)

// Reply is the end of an exchange.
type Reply struct {
	Status Status
	Text   []byte        // the answer's line, or else whatever came; good until the next exchange
	Time   time.Duration // charged by the match's clock
	Wall   time.Duration
}

// Ask sends a request for a move and waits for the answer. One limit, 0 for
// none, covers both. An answer that is already there is never late, unless the
// bot has used up the limit out of turn.
func (p *Process) Ask(request []byte, limit time.Duration) (Reply, error) {
	x := exchange{Process: p, limit: limit, fair: p.group.rules.FairClock, quick: quickMove, isMove: true}
	p.audit()
	owed := p.owed
	if p.owed = 0; limit > 0 && owed >= limit {
		x.unsent = slices.Clone(request) // for AwaitLate
		return Reply{Status: Late, Time: owed}, nil
	} else if limit > 0 {
		x.limit -= owed
	}
	reply, err := x.run(request)
	reply.Time += owed
	return reply, err
}

// Forgo is [Process.Ask] with no time at all. AwaitLate sends the request.
func (p *Process) Forgo(request []byte) Reply {
	p.unsent = slices.Clone(request)
	return Reply{Status: Late}
}

// AwaitLate goes on with an exchange that ended Late, for this much wall time.
func (p *Process) AwaitLate(limit time.Duration) (Reply, error) {
	x := exchange{Process: p, limit: limit, quick: quickMove, isMove: true}
	return x.run(p.unsent)
}

// exchange is one wait for one answer.
type exchange struct {
	*Process
	limit  time.Duration
	fair   bool
	quick  time.Duration
	isMove bool
	opener int // the size of a first request, if the exchange ends once the bot begins to read it

	start   time.Duration // moves forward by any time that is the referee's own
	wall    time.Duration // since start, as of the last wait
	lead    time.Duration // charged for the time before the meter began
	meter   *meter
	served  bool // since the last sample, the bot may have been blocked on the referee
	aside   bool // see [Group.stepAside]
	nextAct time.Duration
	paused  time.Duration // when Pause was last called
}

func (x *exchange) run(request []byte) (Reply, error) {
	if x.fair && x.slow {
		x.meter = newMeter(0, x.tree().sample())
	}
	x.start, x.nextAct, x.unsent = now(), x.quick, request
	if x.limit > 0 {
		x.nextAct = min(x.quick, x.limit)
	}
	x.send()
	x.wake()
	status, text, err := x.await()
	if x.aside {
		defer x.group.stepBack()
	}
	if err != nil {
		return Reply{}, err
	}
	if len(x.unsent) > 0 {
		x.unsent = slices.Clone(x.unsent) // the caller's buffer is about to change
	}
	x.slow = x.isMove && x.wall >= quickMove
	if x.slow {
		x.beginStopping()
	}
	if status != Late && x.meter != nil {
		x.meter.add(x.wall, x.tree().sample(), x.served)
	}
	if status == Answered && x.isMove && x.group.stopping {
		x.stop()
	}
	if x.wall >= x.quick {
		x.measureMemory()
	}
	x.group.checkMemory(x.start + x.wall)
	if x.overMemory > 0 {
		status = OverMemory
	}
	charged := x.charged()
	if status == Answered && x.limit > 0 {
		charged = min(charged, x.limit) // it came before the referee looked
	}
	return Reply{Status: status, Text: text, Time: charged, Wall: x.wall}, nil
}

func (x *exchange) await() (Status, []byte, error) {
	// An ending is ruled only after one more look, made once it is known.
	ending, looks := Answered, 0
	for {
		if len(x.unsent) == 0 || ending == Ended {
			switch text, framing := x.answers.Next(); framing {
			case protocol.Complete:
				return Answered, text, nil
			case protocol.SecondLine:
				return SecondLine, text, nil
			case protocol.TooLong:
				return TooLong, text, nil
			}
		}
		switch {
		case x.overMemory > 0:
			return OverMemory, nil, nil
		case ending != Answered:
			// A pty gives 4 KiB a read, and a living child may write for ever.
			x.send()
			looks++
			if looks > 1 && len(x.answers.Pending()) > maxReadAhead || looks > 32 || x.readStdout() == 0 && looks > 1 {
				x.DrainStderr()
				return ending, x.answers.Pending(), nil
			}
		case x.keeper.exited || x.stdout == closed:
			ending = Ended
		case x.wall >= x.nextAct && x.opener > 0 && unreadBytes(x.stdin) < x.opener-len(x.unsent):
			return Reading, nil, nil
		case x.wall >= x.nextAct && x.act():
			ending = Late
		default:
			if err := x.wait(); err != nil {
				return 0, nil, err
			}
		}
	}
}

// wait blocks until the bot does something or it is time to act.
func (x *exchange) wait() error {
	const stdout, stderr, alarm, keeper, stdin = 0, 1, 2, 3, 4
	fds := [...]unix.PollFd{readable(x.stdout), readable(x.stderr), readable(closed), readable(x.keeper.socket), {Fd: closed, Events: unix.POLLOUT}}
	if len(x.unsent) > 0 {
		fds[stdin].Fd, x.served = int32(x.stdin), true
		if len(x.answers.Pending()) > maxReadAhead {
			fds[stdout].Fd = closed
		}
	}
	timeout := max(0, x.nextAct-x.wall)
	var err error
	if x.isMove && x.wall < x.quick && len(x.unsent) == 0 {
		// Each descriptor costs, and news of an exit can wait a millisecond.
		err = x.group.station.alarm.poll(fds[:alarm+1], x.start+x.wall, timeout)
	} else {
		err = poll(fds[:], timeout)
	}
	if err != nil {
		return fmt.Errorf("cannot wait for a bot: %w", err)
	}
	if x.group.ctx.Err() != nil {
		return context.Cause(x.group.ctx)
	}
	if fds[keeper].Revents != 0 {
		x.keeper.receive()
	}
	if fds[stdin].Revents != 0 {
		x.send()
	}
	if fds[stdout].Revents != 0 {
		x.readStdout()
	}
	if fds[stderr].Revents != 0 && x.readStderr() >= len(x.group.station.buf)/2 {
		x.served = true
		x.DrainStderr()
	}
	if elapsed := now() - x.start - x.wall; elapsed > timeout+frozenGap {
		x.start += elapsed
	} else if elapsed > quickMove {
		// Some of it always counts, so that the clock moves under any quota.
		withheld := min(x.group.station.quota.throttled(), elapsed-quickMove)
		x.start, x.wall = x.start+withheld, x.wall+elapsed-withheld
	} else {
		x.wall += elapsed
	}
	return nil
}

// send writes as much of the request as fits. A bot that has closed its stdin
// may still have answers queued, so that is no failure.
func (x *exchange) send() {
	if len(x.unsent) == 0 {
		return
	}
	if n, err := writeNow(x.stdin, x.unsent); err == nil {
		x.unsent = x.unsent[n:]
	} else if !wouldBlock(err) {
		x.unsent = nil
	}
}

func (x *exchange) readStdout() int {
	buf := x.group.station.buf
	n := readOrClose(&x.stdout, buf)
	x.answers.Feed(buf[:n])
	if !x.isMove && len(x.firstOutput) < protocol.MaxAnswer {
		x.firstOutput = append(x.firstOutput, buf[:n]...)
	}
	return n
}

// act does the periodic work of a long exchange, and reports whether the time is up.
func (x *exchange) act() (late bool) {
	if x.isMove {
		x.aside = x.aside || x.group.stepAside()
		x.beginStopping()
		if taken := min(x.group.police(), x.wall); !x.fair { // the fair clock excuses it as a wait
			x.start, x.wall = x.start+taken, x.wall-taken
		}
	} else if x.wall >= slowGreeting {
		x.group.stopOthers(x.Process)
	}
	x.wakeStragglers()
	x.measureMemory()
	x.group.checkMemory(x.start + x.wall)
	if x.wall-x.paused >= pausePeriod && x.command.Pause != nil {
		before := now()
		x.command.Pause()
		x.start, x.paused = x.start+now()-before, x.wall
	}
	if x.fair {
		x.measure()
	}
	x.nextAct = x.wall + samplePeriod
	if x.limit == 0 {
		return false
	}
	left := x.limit - x.charged()
	x.nextAct = x.wall + min(samplePeriod, max(left, time.Millisecond))
	if !x.fair {
		return left <= 0
	}
	return x.wall >= maxStretch*x.limit || left <= 0 && x.lead+x.meter.charged(x.tree().runnable()) >= x.limit
}

func (x *exchange) measure() {
	s := x.tree().sample()
	// The counters are newer than x.wall by the work that act has done.
	x.wall = min(now()-x.start, x.wall+frozenGap)
	if x.meter == nil {
		x.lead, x.meter = min(x.wall, x.quick), newMeter(x.wall, s)
	} else {
		x.meter.add(x.wall, s, x.served)
	}
	x.served = false
}

func (x *exchange) charged() time.Duration {
	switch {
	case !x.fair:
		return x.wall
	case x.meter == nil: // any more is the referee's delay in waking
		return min(x.wall, x.quick)
	}
	return x.lead + x.meter.charged(nil)
}

// beginStopping makes the match stop its waiting bots from now on.
func (x *exchange) beginStopping() {
	if !x.group.stopping && len(x.group.processes) > 1 {
		x.group.stopping = true
		x.group.stopOthers(x.Process)
	}
}
