//go:build amd64 || arm64

package sandbox

import (
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Offsets in the kernel's struct seccomp_data. Arguments are read by their low
// halves, which is all that the kernel uses of the ones tested here.
const (
	atNumber = 0
	atArch   = 4
	atArg0   = 16
	atArg1   = 24
)

// x32Calls is where amd64's second table of calls begins.
const x32Calls = 0x40000000

type filter = []unix.SockFilter

func load(offset uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

func answer(action uint32) filter { return filter{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

func fail(errno unix.Errno) filter { return answer(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

// when runs then, which must end in an answer, if the loaded word passes the test against any value.
func when(test uint16, values []uint32, then ...filter) filter {
	body := slices.Concat(then...)
	var tests filter
	for i, value := range values {
		tests = append(tests, unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: uint8(len(values) - 1 - i)})
	}
	tests[len(tests)-1].Jf = uint8(len(body))
	return append(tests, body...)
}

func filterProgram() filter {
	arch := uint32(unix.AUDIT_ARCH_X86_64)
	if runtime.GOARCH == "arm64" {
		arch = unix.AUDIT_ARCH_AARCH64
	}
	allow := answer(unix.SECCOMP_RET_ALLOW)
	return slices.Concat(load(atArch), when(unix.BPF_JEQ, []uint32{arch},
		load(atNumber),
		when(unix.BPF_JGE, []uint32{x32Calls}, fail(unix.ENOSYS)),
		// A program keeps the cores and the priority that it was given. Runtimes such as
		// OpenMP's abort if these calls fail, so they succeed and do nothing.
		when(unix.BPF_JEQ, []uint32{
			unix.SYS_SCHED_SETAFFINITY, unix.SYS_SETPRIORITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR,
		}, fail(0)),
		when(unix.BPF_JEQ, []uint32{
			// These would reach into process 1, which has no filter.
			unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
			// In a namespace of its own a bot could mount more memory.
			unix.SYS_UNSHARE, unix.SYS_SETNS,
			unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY,
			unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_SYSLOG,
		}, fail(unix.EPERM)),
		// Runtimes do without these when told that the kernel lacks them.
		when(unix.BPF_JEQ, []uint32{
			// Memory that is neither resident in a process nor in the temporary folder.
			unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN,
			// A filter cannot see what these ask for.
			unix.SYS_CLONE3, unix.SYS_IO_URING_SETUP,
		}, fail(unix.ENOSYS)),
		when(unix.BPF_JEQ, []uint32{unix.SYS_CLONE},
			load(atArg0), when(unix.BPF_JSET, []uint32{unix.CLONE_NEWUSER}, fail(unix.EPERM)), allow),
		when(unix.BPF_JEQ, []uint32{unix.SYS_IOCTL},
			load(atArg1), when(unix.BPF_JEQ, []uint32{unix.TIOCSTI, unix.TIOCLINUX, unix.TIOCSETD}, fail(unix.EPERM)), allow),
		// Not every other family is held in by a network namespace.
		when(unix.BPF_JEQ, []uint32{unix.SYS_SOCKET},
			load(atArg0), when(unix.BPF_JEQ, []uint32{unix.AF_UNIX, unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK}, allow), fail(unix.EAFNOSUPPORT)),
		allow,
	), answer(unix.SECCOMP_RET_KILL_PROCESS))
}

// installFilter binds the calling thread and all that it starts.
func installFilter() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	code := filterProgram()
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	if _, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
