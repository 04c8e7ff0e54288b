package proc

import (
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const traceableName = "referee-traceable"

func init() {
	if len(os.Args) > 2 && os.Args[0] == traceableName {
		_ = unix.Prctl(unix.PR_SET_PTRACER, unix.PR_SET_PTRACER_ANY, 0, 0, 0) // a kernel without Yama needs no leave
		fmt.Fprintln(os.Stderr, syscall.Exec(os.Args[1], os.Args[2:], os.Environ()))
		syscall.Exit(1)
	}
}

// Traceable returns a command to which a debugger may attach, though it is not its parent.
func (c Command) Traceable() Command {
	c.Args = append([]string{traceableName, c.Path}, c.Args...)
	c.Path, _ = executable()
	return c
}

// IsHeld reports whether a debugger has stopped a process.
func IsHeld(pid int) bool {
	s, _ := readStat(pid)
	return s.state == 't'
}
