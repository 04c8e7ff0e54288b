package proc

import (
	"encoding/binary"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	keeperName   = "referee-keeper"
	keeperSocket = 0
)

// Any program that imports this package, a test included, can be its own
// keeper. During init the goroutine stays on the main thread, which both the
// pinning and the bot's parent-death signal rely on.
func init() {
	if len(os.Args) == 1 && os.Args[0] == keeperName {
		keep()
		syscall.Exit(0)
	}
}

// keep obeys orders until the socket closes, which it does however the referee ends.
func keep() {
	// Caught and not ignored, since a bot would inherit an ignored signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	adoptErr := adoptOrphans()
	var bot *child
	for {
		body, streams, ok := receiveOrder()
		bot.kill()
		bot = nil
		if !ok {
			return
		}
		if len(body) == 0 {
			continue
		}
		err := adoptErr
		if err == nil {
			bot, err = startChild(body, streams)
		}
		closeFDs(streams...)
		if err != nil {
			errno := syscall.EINVAL
			errors.As(err, &errno)
			sendReport(reportFailed, int64(errno))
			continue
		}
		sendReport(reportStarted, int64(bot.pid))
		// Waking a second thread would cost a short match more than its moves do.
		if !endsSoon(bot.pid, keeperSocket) || !bot.reap(syscall.WNOHANG) {
			go bot.reap(0)
		}
	}
}

func receiveOrder() (body []byte, streams []int, ok bool) {
	var header [4]byte
	control := make([]byte, unix.CmsgSpace(3*4))
	n, controlSize, _, _, err := unix.Recvmsg(keeperSocket, header[:], control, 0)
	if errors.Is(err, unix.EINTR) {
		return receiveOrder()
	}
	if err != nil || n == 0 || !readFull(keeperSocket, header[n:]) {
		return nil, nil, false
	}
	streams = rightsIn(control[:controlSize])
	for _, fd := range streams {
		unix.CloseOnExec(fd)
	}
	body = make([]byte, binary.NativeEndian.Uint32(header[:]))
	return body, streams, readFull(keeperSocket, body)
}

func readFull(fd int, p []byte) bool {
	for len(p) > 0 {
		if n, err := unix.Read(fd, p); n > 0 {
			p = p[n:]
		} else if !errors.Is(err, unix.EINTR) {
			return false
		}
	}
	return true
}

func rightsIn(control []byte) (fds []int) {
	if messages, _ := unix.ParseSocketControlMessage(control); len(messages) == 1 {
		fds, _ = unix.ParseUnixRights(&messages[0])
	}
	return fds
}

func encodeReport(kind, value int64) []byte {
	return binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64(nil, uint64(kind)), uint64(value))
}

func sendReport(kind, value int64) { sendReports(encodeReport(kind, value)) }

func sendReports(message []byte) {
	for len(message) > 0 {
		// If the referee is gone, the next read says so.
		if _, err := unix.Write(keeperSocket, message); !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

// child is the bot that a keeper holds.
type child struct {
	pid  int
	cpu  int64         // of the descendants reaped so far
	gone chan struct{} // closed when no descendant is left
}

func startChild(body []byte, streams []int) (*child, error) {
	order := decodeOrder(body)
	if len(streams) != 3 {
		return nil, syscall.EMFILE
	}
	if err := pinThread(order.Cores); err != nil {
		return nil, err
	}
	limitStack(order.Stack)
	pid, err := syscall.ForkExec(order.Path, order.Args, &syscall.ProcAttr{
		Dir:   order.Dir,
		Env:   order.Env,
		Files: []uintptr{uintptr(streams[0]), uintptr(streams[1]), uintptr(streams[2])},
		Sys:   botAttributes(),
	})
	if err != nil {
		return nil, err
	}
	return &child{pid: pid, gone: make(chan struct{})}, nil
}

// limitStack sets the size of stack that children get, as nearly as the hard limit allows.
func limitStack(size uint64) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) != nil || limit.Cur == size {
		return
	}
	if syscall.Setrlimit(syscall.RLIMIT_STACK, &syscall.Rlimit{Cur: size, Max: max(size, limit.Max)}) != nil {
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &syscall.Rlimit{Cur: limit.Max, Max: limit.Max})
	}
}

// reap collects children until there are none. A keeper adopts orphans, so no
// descendant is left by then. With WNOHANG it reports whether it got that far.
func (c *child) reap(options int) bool {
	var news []byte // is held until the next wait that may block, since each write wakes the referee
	for {
		var status syscall.WaitStatus
		var usage syscall.Rusage
		if options != syscall.WNOHANG {
			sendReports(news)
			news = nil
		}
		pid, err := syscall.Wait4(-1, &status, options, &usage)
		if errors.Is(err, syscall.EINTR) {
			continue
		} else if err != nil {
			break
		} else if pid == 0 {
			sendReports(news)
			return false
		}
		c.cpu += usage.Utime.Nano() + usage.Stime.Nano()
		if pid == c.pid {
			news = encodeReport(reportExited, int64(status))
		}
	}
	if !SeesTrees {
		_ = syscall.Kill(-c.pid, syscall.SIGKILL)
	}
	sendReports(append(news, encodeReport(reportCleared, c.cpu)...))
	close(c.gone)
	return true
}

// kill returns once the whole tree is dead. The process group is nearly
// always all of it, so /proc is searched only if something outlasts that.
func (c *child) kill() {
	if c == nil {
		return
	}
	select {
	case <-c.gone:
		return
	default:
		_ = syscall.Kill(-c.pid, syscall.SIGKILL)
	}
	var survivors tracker
	for pause := 2 * time.Millisecond; ; pause = min(pause+time.Millisecond, time.Second) {
		select {
		case <-c.gone:
			return
		case <-time.After(pause):
		}
		for _, pid := range survivors.descendants(os.Getpid()) {
			// A group dies at once, even one that forks faster than it can be listed.
			if group, err := syscall.Getpgid(pid); err == nil && group != os.Getpid() {
				_ = syscall.Kill(-group, syscall.SIGKILL)
			}
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}
