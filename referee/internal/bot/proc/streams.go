package proc

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// Streams are bare descriptors that the match's own thread polls. Go's poller
// would hand each answer from one thread to another, and its deadlines do not
// work on a pty master.

const (
	closed    = -1 // which poll skips
	largePipe = 1 << 20
)

// output is where a program's stdout leads.
type output int

const (
	toPty output = iota
	toPipe
	toStderr
)

// openStreams returns both ends of a program's stdin, stdout and stderr.
func openStreams(stdout output) (ours, theirs [3]int, err error) {
	ours, theirs = [3]int{closed, closed, closed}, [3]int{closed, closed, closed}
	theirs[0], ours[0], err = pipe()
	if err == nil {
		ours[2], theirs[2], err = pipe()
	}
	switch {
	case err != nil:
	case stdout == toPty:
		ours[1], theirs[1], err = openPty()
	case stdout == toPipe:
		ours[1], theirs[1], err = pipe()
	default:
		theirs[1], err = duplicate(uintptr(theirs[2]))
	}
	for _, fd := range ours {
		if err == nil && fd != closed {
			_, err = unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_NONBLOCK)
		}
	}
	if err != nil {
		closeFDs(append(ours[:], theirs[:]...)...)
	}
	return ours, theirs, err
}

// openPty returns a raw pty, as blocking descriptors that Go does not manage.
// The caller must close them even after an error.
func openPty() (master, slave int, err error) {
	masterFile, slaveFile, err := pty.Open()
	if err != nil {
		return closed, closed, fmt.Errorf("no pty can be had (%w); --io pipe needs none, but bots must then flush their answers", err)
	}
	defer masterFile.Close()
	defer slaveFile.Close()
	master, masterErr := duplicate(masterFile.Fd())
	slave, slaveErr := duplicate(slaveFile.Fd())
	_, rawErr := term.MakeRaw(slave)
	return master, slave, cmp.Or(masterErr, slaveErr, rawErr)
}

// duplicate returns closed if it fails.
func duplicate(fd uintptr) (int, error) { return unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }

func closeFDs(fds ...int) {
	for _, fd := range fds {
		if fd != closed {
			_ = unix.Close(fd)
		}
	}
}

func readable(fd int) unix.PollFd { return unix.PollFd{Fd: int32(fd), Events: unix.POLLIN} }

func wouldBlock(err error) bool { return errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR) }

// readOrClose makes one read, and returns how much came. At end of file,
// which a pty reports as EIO, it closes the descriptor.
func readOrClose(fd *int, buf []byte) int {
	if *fd == closed {
		return 0
	}
	n, err := readNow(*fd, buf)
	if n <= 0 && !wouldBlock(err) {
		closeFDs(*fd)
		*fd = closed
	}
	return max(n, 0)
}
