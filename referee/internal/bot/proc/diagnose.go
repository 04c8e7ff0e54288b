package proc

import (
	"fmt"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// exitNotice is how long after closing stdout a bot's exit may be reported.
const exitNotice = 250 * time.Millisecond

// Exit returns how a bot whose exchange has Ended exited. It reports false if
// the bot has only closed its stdout.
func (p *Process) Exit() (syscall.WaitStatus, bool) {
	exited := p.keeper.await(&p.keeper.exited, exitNotice)
	return p.keeper.status, exited
}

// Ending is [Process.Exit] in words that read on from the program's name.
func (p *Process) Ending() string {
	switch status, exited := p.Exit(); {
	case !exited:
		return "closed its stdout"
	case status.Signaled():
		return fmt.Sprintf("crashed with %s (%v)", unix.SignalName(status.Signal()), status.Signal())
	default:
		return fmt.Sprint("exited with status ", status.ExitStatus())
	}
}

// Pid is the id of the program itself.
func (p *Process) Pid() int { return p.pid }

// Listen replaces the Stderr of its command.
func (p *Process) Listen(stderr func([]byte)) { p.command.Stderr = stderr }

// Activity is what a bot that owes an answer is doing.
type Activity int

// Where it cannot be told, the activity is Unknown.
const (
	Unknown    Activity = iota
	NotReading          // some of the request is unread
	Computing
	AwaitingInput // it has read everything, and is blocked reading more
)

// Activity looks at a bot that is Late.
func (p *Process) Activity() Activity {
	tree := p.tree()
	switch {
	case len(tree.runnable()) > 0:
		return Computing
	case len(p.unsent) > 0 || unreadBytes(p.stdin) > 1: // the empty line alone may be left
		return NotReading
	case tree.readsFrom(p.stdin):
		return AwaitingInput
	}
	return Unknown
}
