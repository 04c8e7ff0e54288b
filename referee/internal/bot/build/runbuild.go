package build

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"botmatch/referee/internal/bot/sandbox"
)

const (
	maxBuildDisk = 2 << 30

	// The first error matters most, and the last lines sum up.
	outputHead = 6 << 10
	outputTail = 2 << 10
)

// runBuild runs a command to its end or its limit, kills all that it started, and
// returns its output. An error that is the bot's completes the words "the build".
func runBuild(ctx context.Context, p sandbox.Program, dir string, limit time.Duration) (string, error) {
	// The group's leader kills it when this pipe closes, which it does even if the referee is killed.
	leader := exec.Command("/bin/sh", "-c", "read _; kill -s KILL 0")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err := leader.StdinPipe()
	if err == nil {
		err = leader.Start()
	}
	if err != nil {
		return "", machineError{fmt.Errorf("starting the build: %w", err)}
	}
	mark := "REFEREE_BUILD=" + rand.Text()
	killAll := func() error {
		err := syscall.Kill(-leader.Process.Pid, syscall.SIGKILL)
		killMarked(mark)
		return err
	}
	defer func() {
		_ = killAll() // the group may be gone already
		_ = leader.Wait()
	}()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go watchBuild(ctx, stop, dir, limit)

	// A sandboxed build dies with the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var output excerpt
	cmd := exec.CommandContext(ctx, p.Path)
	cmd.Args, cmd.Dir, cmd.Env = p.Args, p.Dir, append(p.Env, mark, "PWD="+dir)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	cmd.Cancel = func() error { return errors.Join(killAll(), cmd.Process.Kill()) }
	cmd.WaitDelay = time.Second // for a child that lingers with the output open
	if err := cmd.Start(); err != nil {
		return "", machineError{fmt.Errorf("starting the build: %w", err)}
	}
	switch err := cmd.Wait(); {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return output.String(), nil
	case ctx.Err() != nil:
		return output.String(), context.Cause(ctx)
	default:
		return output.String(), fmt.Errorf("failed (%w)", err)
	}
}

// watchBuild stops a build that takes too long or too much disk.
func watchBuild(ctx context.Context, stop context.CancelCauseFunc, dir string, limit time.Duration) {
	timer := time.AfterFunc(limit, func() { stop(fmt.Errorf("was stopped at its limit of %g seconds", limit.Seconds())) })
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		var size int64
		_ = filepath.WalkDir(dir, func(_ string, found fs.DirEntry, err error) error {
			if err != nil {
				return nil // files come and go during a build
			}
			if info, err := found.Info(); err == nil {
				size += max(info.Size(), 4096)
			}
			return ctx.Err()
		})
		if size > maxBuildDisk {
			stop(errors.New("was stopped for writing over 2 GiB"))
		}
	}
}

// killMarked kills the descendants that left the group, which it knows by the variable
// that they inherited. Without /proc it finds none.
func killMarked(mark string) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if env, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(env, []byte(mark)) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have just ended
		}
	}
}

// excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	head, tail []byte
	omitted    int
}

func (e *excerpt) Write(p []byte) (int, error) {
	room := min(len(p), outputHead-len(e.head))
	e.head, e.tail = append(e.head, p[:room]...), append(e.tail, p[room:]...)
	if extra := len(e.tail) - outputTail; extra > 0 {
		e.tail, e.omitted = e.tail[:copy(e.tail, e.tail[extra:])], e.omitted+extra
	}
	return len(p), nil
}

func (e *excerpt) String() string {
	gap := ""
	if e.omitted > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", e.omitted)
	}
	return strings.TrimRight(string(e.head)+gap+string(e.tail), " \t\r\n")
}
