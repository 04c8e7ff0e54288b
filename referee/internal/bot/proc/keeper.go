package proc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// The referee sends its keeper orders: a 4-byte length, and that much of a
// launchOrder with three descriptors attached, or length 0 for a kill. The
// keeper answers a launch with failed, or with started, exited and cleared.

type report struct{ Kind, Value int64 }

const reportSize = 16

const (
	reportFailed  = iota // the errno
	reportStarted        // the pid
	reportExited         // the wait status of the bot itself
	reportCleared        // no descendant is left; the processor time of them all
	reportReady          // from a server, as is the next
	reportSpent          // the bot's processor time
)

// clearLimit bounds the wait for a killed tree, which a process that is stuck
// in the kernel could make endless.
const clearLimit = 10 * time.Second

var errKeeperLost = errors.New("the process that watches a bot was killed")

// keeper is the referee's end of a keeper process.
type keeper struct {
	pid    int
	socket int
	err    error // once set, the keeper is of no more use

	server *server // if not nil, that stands in for the keeper, which is its parent
	child  int     // the bot that the server holds

	// These concern the latest launch.
	exited, cleared bool
	status          syscall.WaitStatus
	cpu             time.Duration
}

func startKeeper() (*keeper, error) {
	k, err := spawnKeeper()
	if err != nil {
		return nil, fmt.Errorf("cannot start a process to watch a bot: %w", err)
	}
	return k, nil
}

func spawnKeeper() (*keeper, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	null, err := unix.Open("/dev/null", unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer closeFDs(null)
	syscall.ForkLock.RLock()
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(pair[0])
		unix.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	defer closeFDs(pair[1])
	// In a session of its own, a keeper is spared the signals sent to the referee's group.
	pid, err := syscall.ForkExec(path, []string{keeperName}, &syscall.ProcAttr{
		Env:   []string{"GOMAXPROCS=2"},
		Files: []uintptr{uintptr(pair[1]), uintptr(null), uintptr(null)},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		closeFDs(pair[0])
		return nil, err
	}
	return &keeper{pid: pid, socket: pair[0]}, nil
}

func (k *keeper) launch(order launchOrder, streams [3]int) (pid int, err error) {
	body, err := order.encode()
	if err != nil {
		return 0, err
	}
	k.exited, k.cleared, k.cpu = false, false, 0
	k.send(body, unix.UnixRights(streams[:]...))
	switch r := k.receive(); {
	case k.err != nil:
		return 0, k.err
	case r.Kind == reportFailed:
		return 0, syscall.Errno(r.Value)
	default:
		return int(r.Value), nil
	}
}

func (k *keeper) requestKill() {
	if k.server != nil && !k.exited {
		k.server.kill(k.child)
	} else if k.server == nil && !k.cleared {
		k.send(nil, nil)
	}
}

func (k *keeper) send(body, rights []byte) {
	message := append(binary.NativeEndian.AppendUint32(nil, uint32(len(body))), body...)
	for len(message) > 0 && k.err == nil {
		if n, err := unix.SendmsgN(k.socket, message, rights, nil, 0); err == nil {
			message, rights = message[n:], nil
		} else if errors.Is(err, unix.EPIPE) {
			k.err = errKeeperLost
		} else if !wouldBlock(err) {
			k.err = err
		}
	}
}

// receive blocks for a report, notes what it says and what those that came with it do, and returns it.
func (k *keeper) receive() report {
	var buf [4 * reportSize]byte
	var n int
	for k.err == nil && n <= 0 {
		var err error
		if n, err = unix.Read(k.socket, buf[:]); !errors.Is(err, unix.EINTR) && (n <= 0 || n%reportSize != 0) {
			k.err = errKeeperLost // reports are written whole
		}
	}
	if k.err != nil {
		if !k.exited { // the bot has got its parent-death signal
			k.exited, k.status = true, syscall.WaitStatus(syscall.SIGKILL)
		}
		return report{}
	}
	for message := range slices.Chunk(buf[:n], reportSize) {
		switch r := decodeReport(message); r.Kind {
		case reportExited:
			k.exited, k.status = true, syscall.WaitStatus(r.Value)
		case reportSpent:
			k.cpu = time.Duration(r.Value)
		case reportCleared:
			k.cleared, k.cpu = true, time.Duration(r.Value)
		}
	}
	return decodeReport(buf[:])
}

func decodeReport(message []byte) report {
	return report{int64(binary.NativeEndian.Uint64(message)), int64(binary.NativeEndian.Uint64(message[8:]))}
}

// await receives reports until the flag is set or the time is up.
func (k *keeper) await(flag *bool, limit time.Duration) bool {
	for deadline := now() + limit; !*flag && k.err == nil; {
		fds, left := []unix.PollFd{readable(k.socket)}, deadline-now()
		if err := poll(fds, left); err == nil && fds[0].Revents != 0 {
			k.receive()
		} else if err != nil || left <= 0 {
			break
		}
	}
	return *flag
}

// awaitCleared reports whether the tree is gone and the keeper can be used again.
func (k *keeper) awaitCleared() bool {
	if !k.await(&k.cleared, samplePeriod) {
		_ = syscall.Kill(k.pid, syscall.SIGCONT) // in case the bot has stopped its parent
	}
	return k.await(&k.cleared, clearLimit) && k.err == nil
}

// hangUp makes the keeper kill what it holds, and exit.
func (k *keeper) hangUp() { closeFDs(k.socket) }

func (k *keeper) wait() {
	for {
		if _, err := syscall.Wait4(k.pid, nil, 0, nil); !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}
