package proc

import (
	"errors"
	"os"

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

// openStreams returns both ends of a bot's stdin, stdout and stderr.
func openStreams(pipeOut bool) (ours, theirs [3]int, err error) {
	ours, theirs = [3]int{closed, closed, closed}, [3]int{closed, closed, closed}
	theirs[0], ours[0], err = pipe()
	if err == nil && !pipeOut {
		ours[1], theirs[1] = openPty()
	}
	if err == nil && ours[1] == closed {
		ours[1], theirs[1], err = pipe()
	}
	if err == nil {
		ours[2], theirs[2], err = pipe()
	}
	for _, fd := range ours {
		if err == nil {
			_, err = unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_NONBLOCK)
		}
	}
	if err != nil {
		closeFDs(append(ours[:], theirs[:]...)...)
	}
	return ours, theirs, err
}

// openPty returns a raw pty, or closed descriptors where none can be had.
func openPty() (master, slave int) {
	masterFile, slaveFile, err := pty.Open()
	if err != nil {
		return closed, closed
	}
	master, slave = detach(masterFile), detach(slaveFile)
	if _, err := term.MakeRaw(slave); err != nil || master == closed {
		closeFDs(master, slave)
		return closed, closed
	}
	return master, slave
}

// detach closes a file, and returns a blocking descriptor of it that Go does not manage.
func detach(file *os.File) int {
	defer file.Close()
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return closed
	}
	return fd
}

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
