//go:build !linux

package proc

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// SeesTrees reports whether this system shows a bot's whole process tree,
// which the fair clock and the memory limit need.
const SeesTrees = false

func executable() (string, error)         { return os.Executable() }
func adoptOrphans() error                 { return nil }
func botAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func pipe() (readEnd, writeEnd int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var fds [2]int
	if err := unix.Pipe(fds[:]); err != nil {
		return closed, closed, err
	}
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	return fds[0], fds[1], nil
}

func endsSoon(int, int) bool                 { return false }
func enlargePipe(int)                        {}
func unreadBytes(int) int                    { return 0 }
func readNow(fd int, p []byte) (int, error)  { return unix.Read(fd, p) }
func writeNow(fd int, p []byte) (int, error) { return unix.Write(fd, p) }

// poll waits until a descriptor is ready or the time is up. It uses select,
// because poll on macOS does not support devices such as a pty.
func poll(fds []unix.PollFd, timeout time.Duration) error {
	var reads, writes unix.FdSet
	highest := 0
	for _, fd := range fds {
		highest = max(highest, int(fd.Fd))
		switch {
		case fd.Fd >= unix.FD_SETSIZE:
			return errors.New("too many bots at once for this system; lower --jobs")
		case fd.Fd == closed:
		case fd.Events == unix.POLLOUT:
			writes.Set(int(fd.Fd))
		default:
			reads.Set(int(fd.Fd))
		}
	}
	limit := unix.NsecToTimeval(int64(max(timeout, 0)))
	_, err := unix.Select(highest+1, &reads, &writes, nil, &limit)
	for i, fd := range fds {
		fds[i].Revents = 0
		if err == nil && fd.Fd != closed && (reads.IsSet(int(fd.Fd)) || writes.IsSet(int(fd.Fd))) {
			fds[i].Revents = fd.Events
		}
	}
	if wouldBlock(err) {
		return nil
	}
	return err
}

type alarm struct{}

func newAlarm() alarm { return alarm{} }
func (*alarm) close() {}

func (*alarm) poll(fds []unix.PollFd, _, timeout time.Duration) error { return poll(fds, timeout) }

func listCores() []int      { return make([]int, runtime.NumCPU()) }
func pinThread([]int) error { return nil }

// Without /proc, a bot's tree looks empty.
type (
	tracker struct{}
	tree    []int
)

func (*tracker) ignorePresent()       {}
func (*tracker) descendants(int) tree { return nil }
func (tree) stopThreads()             {}
func (tree) resident(int64) int64     { return 0 }
func (tree) highWater() int64         { return 0 }
func (tree) sample() sample           { return sample{} }
func (tree) runnable() []int          { return nil }
func (tree) readsFrom(int) bool       { return false }

func (tree) processorTime() time.Duration { return 0 }

type sharedMemory map[uint64]int64

func machineShared() int64              { return 0 }
func (*sharedMemory) unseen(tree) int64 { return 0 }

// Traceable returns the command as it is.
func (c Command) Traceable() Command { return c }

// Programs cannot tell.
func (*Process) Programs() []Command { return nil }

// IsHeld cannot tell.
func IsHeld(int) bool { return false }

// Every launch is cold here.
type (
	servers struct{}
	server  struct{ own tree }
)

func (*Group) launchWarm(Command, [3]int) (*keeper, int) { return nil, 0 }
func (*Station) giveBack(*keeper)                        {}
func (*Station) retireAll()                              {}
func (*server) kill(int)                                 {}

func isStopped(int) bool { return false }
