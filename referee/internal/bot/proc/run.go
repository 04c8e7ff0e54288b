package proc

import (
	"context"
	"errors"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// ErrOverMemory means that [Run] killed a program for exceeding its limit on memory.
var ErrOverMemory = errors.New("over the limit on memory")

// runs numbers the calls of Run, so that parallel ones get different cores.
var runs atomic.Int32

// Run runs a program until it exits, ctx ends or it outgrows cmd.Memory, and
// then kills all that it started. Its stdin is empty, and cmd.Stderr gets its
// stdout as well. If ctx ends first, the error is its cause.
func Run(ctx context.Context, cmd Command, rules Rules) (syscall.WaitStatus, error) {
	station := NewStation(int(runs.Add(1)))
	defer station.Close()
	group := station.Open(ctx, rules)
	defer group.Close()
	p := new(Process)
	if err := group.start(p, cmd, toStderr); err != nil {
		return 0, err
	}
	closeFDs(p.stdin)
	p.stdin = closed
	for !p.keeper.exited && p.overMemory == 0 && ctx.Err() == nil {
		fds := []unix.PollFd{readable(p.keeper.socket), readable(p.stderr)}
		if err := poll(fds, memoryPeriod); err != nil {
			return 0, err
		}
		if fds[0].Revents != 0 {
			p.keeper.receive()
		}
		p.readStderr()
		group.checkMemory(now())
	}
	switch {
	case p.overMemory > 0:
		return 0, ErrOverMemory
	case !p.keeper.exited:
		return 0, context.Cause(ctx)
	}
	return p.keeper.status, nil
}
