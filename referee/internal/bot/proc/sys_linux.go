package proc

import (
	"slices"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// SeesTrees reports whether this system shows a bot's whole process tree,
// which the fair clock and the memory limit need.
const SeesTrees = true

// executable still names this program after its file has been replaced.
func executable() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans makes this process the parent of any descendant that loses its own.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func botAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

func pipe() (readEnd, writeEnd int, err error) {
	fds := [2]int{closed, closed}
	if err := unix.Pipe2(fds[:], unix.O_CLOEXEC); err != nil {
		return closed, closed, err
	}
	return fds[0], fds[1], nil
}

func enlargePipe(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, largePipe) }

// unreadBytes is how much lies in a pipe.
func unreadBytes(fd int) int {
	n, _ := unix.IoctlGetUint32(fd, unix.TIOCINQ)
	return int(n)
}

// readNow and writeNow are for non-blocking descriptors, and so need not tell Go's scheduler.
func readNow(fd int, p []byte) (int, error)  { return transfer(unix.SYS_READ, fd, p) }
func writeNow(fd int, p []byte) (int, error) { return transfer(unix.SYS_WRITE, fd, p) }

func transfer(call uintptr, fd int, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), 0, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

// poll waits until a descriptor is ready or the time is up. A signal may end it early.
func poll(fds []unix.PollFd, timeout time.Duration) error {
	limit := unix.NsecToTimespec(int64(max(timeout, 0)))
	if _, err := unix.Ppoll(fds, &limit, nil); err != nil && !wouldBlock(err) {
		return err
	}
	return nil
}

// endsSoon reports whether a child exits within a moment, and before there is anything to read on socket.
func endsSoon(pid, socket int) bool {
	const moment = 50 * time.Millisecond
	child, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return false
	}
	defer closeFDs(child)
	fds := []unix.PollFd{readable(child), readable(socket)}
	left := unix.NsecToTimespec(int64(moment))
	for rawPoll(fds, &left) == unix.EINTR {
	}
	return fds[0].Revents != 0
}

// rawPoll is ppoll(2), for waits too short to be worth telling Go's scheduler. It counts left down.
func rawPoll(fds []unix.PollFd, left *unix.Timespec) syscall.Errno {
	_, _, errno := syscall.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&fds[0])), uintptr(len(fds)), uintptr(unsafe.Pointer(left)), 0, 0, 0)
	return errno
}

func listCores() []int {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		return nil
	}
	var cores []int
	for core, count := 0, set.Count(); len(cores) < count; core++ {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	var current uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0)
	first := max(0, slices.Index(cores, int(current)))
	return slices.Concat(cores[first:], cores[:first])
}

// pinThread confines the calling thread, and what it starts, to the cores.
func pinThread(cores []int) error {
	if len(cores) == 0 {
		return nil
	}
	var set unix.CPUSet
	for _, core := range cores {
		set.Set(core)
	}
	return unix.SchedSetaffinity(0, &set)
}
