//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"botmatch/referee/internal/bot/proc"

	"golang.org/x/sys/unix"
)

// The words of the stages' command lines:
//
//	referee outerStage LOG BWRAP ARG...
//	referee innerStage MODE USER PATH ARG...
const (
	outerStage = "--sandbox-outer-stage"
	innerStage = "--sandbox-inner-stage"

	modePlay  = "play"
	modeServe = "serve" // as play, but the program is started by a server of package proc, any number of times
	modeBuild = "build"
	modeCheck = "check" // runs nothing: tests the confinement, and that each argument is executable

	keepUser   = "keep-user"
	changeUser = "change-user"

	checkPassed = "confined"
)

// The descriptors that pass through bubblewrap.
const (
	stdioFD = 100 // and the next two: the program's stdin, stdout and stderr
	selfFD  = 103 // this binary, which need not be in the view
)

// firstUser starts a range of user ids that no convention gives out.
const firstUser = 0x70000000

type limits struct {
	temp      int // bytes in the temporary folder
	resources map[int]uint64
}

func limitsOf(mode string) limits {
	if mode == modeBuild {
		return limits{1 << 30, map[int]uint64{unix.RLIMIT_NPROC: 1024, unix.RLIMIT_FSIZE: 1 << 30}}
	}
	return limits{64 << 20, map[int]uint64{unix.RLIMIT_NPROC: 256, unix.RLIMIT_NOFILE: 1024}}
}

// init runs on the main thread and stays on it, as the stages need: the user and the
// filter are set for the one thread that goes on to exec.
func init() {
	var err error
	switch args := os.Args; {
	case len(args) < 4:
		return
	case args[1] == outerStage:
		err = runOuter(args[2], args[3:])
	case args[1] == innerStage:
		err = runInner(args[2], args[3], args[4:])
	default:
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		syscall.Exit(1)
	}
	syscall.Exit(0) // os.Exit would run a test binary's exit hooks
}

// runOuter becomes bubblewrap, with the standard descriptors put aside for the inner stage.
// So bubblewrap's complaints go to the log, and it does not hold a closed stdout open.
func runOuter(log string, bwrap []string) error {
	for fd := range 3 {
		if err := unix.Dup3(fd, stdioFD+fd, 0); err != nil {
			return fmt.Errorf("keeping descriptor %d: %w", fd, err)
		}
	}
	for _, file := range []struct {
		path     string
		mode, fd int
	}{{log, unix.O_WRONLY | unix.O_APPEND, 2}, {os.DevNull, unix.O_RDONLY, 0}, {os.DevNull, unix.O_WRONLY, 1}, {"/proc/self/exe", unix.O_PATH, selfFD}} {
		if file.path == "" {
			continue
		}
		opened, err := unix.Open(file.path, file.mode|unix.O_CLOEXEC, 0)
		if err == nil {
			err = unix.Dup3(opened, file.fd, 0)
		}
		if err != nil {
			return fmt.Errorf("opening %s: %w", file.path, err)
		}
	}
	return fmt.Errorf("starting %s: %w", bwrap[0], syscall.Exec(bwrap[0], bwrap, os.Environ()))
}

// runInner finishes the confinement and becomes the program.
func runInner(mode, user string, args []string) error {
	if user == changeUser {
		if err := leaveRoot(mode == modeBuild); err != nil {
			return fmt.Errorf("changing user: %w", err)
		}
	}
	if err := closeOthersOnExec(); err != nil {
		return fmt.Errorf("listing descriptors: %w", err)
	}
	if err := setLimits(limitsOf(mode).resources); err != nil {
		return fmt.Errorf("setting limits: %w", err)
	}
	if err := installFilter(); err != nil {
		return fmt.Errorf("installing the system call filter: %w", err)
	}
	for fd := range 3 {
		if err := unix.Dup3(stdioFD+fd, fd, 0); err != nil {
			return fmt.Errorf("restoring descriptor %d: %w", fd, err)
		}
	}
	// From here stderr is the program's, and so is any failure.
	if mode == modeCheck {
		return check(args)
	}
	if len(args) < 2 {
		return errors.New("no program was given")
	}
	if mode == modeServe { // afresh, so that all its threads are confined
		return syscall.Exec("/proc/self/exe", append([]string{proc.ServerName}, args...), os.Environ())
	}
	return fmt.Errorf("cannot execute %s: %w", args[0], syscall.Exec(args[0], args[1:], os.Environ()))
}

// leaveRoot becomes a user that no other sandbox has, since the process limit is counted
// by user. The number of a namespace is unique on the machine for as long as it lives.
func leaveRoot(ownWorkingDir bool) error {
	var stat unix.Stat_t
	if err := unix.Stat("/proc/self/ns/pid", &stat); err != nil {
		return err
	}
	id := firstUser + int(stat.Ino&0xffffff)
	// Only its owner may open a pipe or a pty again, as /dev/stdin and /dev/stderr do.
	for fd := stdioFD; fd < stdioFD+3; fd++ {
		if unix.Fstat(fd, &stat) == nil && (stat.Mode&unix.S_IFMT == unix.S_IFIFO || unix.Major(stat.Rdev) == ptyMajor) {
			_ = unix.Fchown(fd, id, id) // the descriptor itself works either way
		}
	}
	if ownWorkingDir {
		err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
			return errors.Join(err, os.Lchown(path, id, id))
		})
		if err != nil {
			return err
		}
	}
	for _, call := range [][2]int{{unix.SYS_SETGROUPS, 0}, {unix.SYS_SETRESGID, id}, {unix.SYS_SETRESUID, id}} {
		value := uintptr(call[1])
		if _, _, errno := unix.RawSyscall(uintptr(call[0]), value, value, value); errno != 0 {
			return errno
		}
	}
	var none [2]unix.CapUserData
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
}

const ptyMajor = 136

// setLimits lowers the given limits, and forbids core dumps and raised priorities.
func setLimits(resources map[int]uint64) error {
	resources[unix.RLIMIT_CORE], resources[unix.RLIMIT_NICE], resources[unix.RLIMIT_RTPRIO] = 0, 0, 0
	for resource, most := range resources {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err != nil {
			return err
		}
		most = min(most, limit.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			return err
		}
	}
	return nil
}

// closeOthersOnExec leaves the program only its three standard descriptors.
func closeOthersOnExec() error {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return err
	}
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return nil
}

func check(programs []string) error {
	if unix.Unshare(0) == nil {
		return errors.New("the system call filter has no effect")
	}
	if unix.Access("/", unix.W_OK) == nil || os.Getppid() != 1 {
		return errors.New("bwrap did not confine the trial")
	}
	for _, path := range programs {
		switch err := unix.Access(path, unix.X_OK); {
		case errors.Is(err, unix.ENOENT):
			return fmt.Errorf("%s is not among its own files, nor a known interpreter; --allow PATH shows it more", path)
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	_, err := fmt.Println(checkPassed)
	return err
}
