package proc

import (
	"time"

	"golang.org/x/sys/unix"
)

// alarm is a timer that hundreds of quick exchanges share. A timeout on each
// poll would set and cancel a hardware timer, which costs a third of an exchange.
type alarm struct {
	fd    int
	rings time.Duration // 0 if it is not set
}

func newAlarm() alarm {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	if err != nil {
		fd = closed
	}
	return alarm{fd: fd}
}

func (a *alarm) close() { closeFDs(a.fd) }

// poll is [poll] for a wait of a millisecond or so from the present moment, and
// may return early. It uses the last of fds for itself.
func (a *alarm) poll(fds []unix.PollFd, present, timeout time.Duration) error {
	if a.rings <= present || a.rings > present+timeout {
		setting := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(max(timeout, 1)))}
		if err := unix.TimerfdSettime(a.fd, 0, &setting, nil); err != nil {
			return poll(fds, timeout)
		}
		a.rings = present + timeout
	}
	fds[len(fds)-1].Fd = int32(a.fd)
	if errno := rawPoll(fds, nil); errno != 0 && errno != unix.EINTR {
		return errno
	}
	return nil
}
