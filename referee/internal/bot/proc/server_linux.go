package proc

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// ServerName is the first argument that makes this binary the server of a sandbox. The program's path and its arguments follow.
const ServerName = "referee-server-of-a-bot"

func init() {
	if len(os.Args) > 2 && os.Args[0] == ServerName {
		serve(os.Args[1], os.Args[2:])
		syscall.Exit(0)
	}
}

// serve runs as the bot's own user, and so keeps its memory from it, and trusts nothing that it could have changed.
func serve(path string, args []string) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	if adoptOrphans() != nil || unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) != nil {
		return
	}
	fresh := surroundings()
	sendReport(reportReady, int64(os.Getuid()))
	for {
		vars, streams, ok := receiveOrder()
		if !ok || len(streams) != 3 {
			return
		}
		handle, attributes := closed, botAttributes()
		attributes.PidFD = &handle
		pid, err := syscall.ForkExec(path, args, &syscall.ProcAttr{
			Env:   Inherit(strings.Split(string(vars), "\x00")),
			Files: []uintptr{uintptr(streams[0]), uintptr(streams[1]), uintptr(streams[2])},
			Sys:   attributes,
		})
		if err != nil || handle == closed {
			return
		}
		_ = unix.Sendmsg(keeperSocket, encodeReport(reportStarted, 0), unix.UnixRights(handle), nil, 0) // the next read says if the referee is gone
		closeFDs(append(streams, handle)...)
		var status syscall.WaitStatus
		var usage syscall.Rusage
		for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
			_, err = syscall.Wait4(pid, &status, 0, &usage)
		}
		spent := usage.Utime.Nano() + usage.Stime.Nano()
		sendReport(reportSpent, spent)
		sendReport(reportExited, int64(status))
		if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); !errors.Is(err, syscall.ECHILD) || surroundings() != fresh {
			return
		}
		sendReport(reportCleared, spent)
	}
}

// surroundings is all that one bot could change for the next: the temporary folder, and the limits that it would inherit.
func surroundings() string {
	var temp unix.Stat_t
	var limits [16]unix.Rlimit
	err := unix.Stat("/tmp", &temp)
	for resource := range limits {
		err = errors.Join(err, unix.Getrlimit(resource, &limits[resource]))
	}
	return fmt.Sprint(temp.Ctim, temp.Size, limits, err)
}
