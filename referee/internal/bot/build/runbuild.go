package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
)

const (
	maxBuildDisk   = 2 << 30
	maxBuildMemory = 2 << 30
	// Build tools start a compiler for each core, so on a large machine they would not fit in that memory.
	maxBuildCores = 4

	// The first error matters most, and the last lines sum up.
	outputHead = 6 << 10
	outputTail = 2 << 10
)

// runBuild runs a command to its end or its limit, kills all that it started, and
// returns its output. An error that is the bot's completes the words "the build".
func runBuild(ctx context.Context, p sandbox.Program, dir string, limit time.Duration) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("was stopped at its limit of %g seconds", limit.Seconds()))
	defer cancel()
	go watchDisk(ctx, stop, dir)

	var output excerpt
	env := (&exec.Cmd{Env: append(p.Env, "PWD="+dir)}).Environ() // keeps the last value of each variable
	command := proc.Command{Path: p.Path, Args: p.Args, Dir: p.Dir, Env: env, Stderr: output.add, Memory: maxBuildMemory}
	status, err := proc.Run(ctx, command, proc.Rules{Cores: maxBuildCores})
	switch {
	case errors.Is(err, proc.ErrOverMemory):
		err = fmt.Errorf("was stopped at its limit of %d GiB of memory", maxBuildMemory>>30)
	case errors.Is(err, syscall.E2BIG):
		err = errors.New("has too long a command")
	case err != nil && ctx.Err() == nil:
		err = machineError{fmt.Errorf("starting the build: %w", err)}
	case status.Signaled():
		err = fmt.Errorf("failed (signal: %v)", status.Signal())
	case status.ExitStatus() != 0:
		err = fmt.Errorf("failed (exit status %d)", status.ExitStatus())
	}
	return output.String(), err
}

// watchDisk stops a build that writes too much in its folder.
func watchDisk(ctx context.Context, stop context.CancelCauseFunc, dir string) {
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

// excerpt keeps the start and the end of what is added to it.
type excerpt struct {
	head, tail []byte
	omitted    int
}

func (e *excerpt) add(p []byte) {
	room := min(len(p), outputHead-len(e.head))
	e.head, e.tail = append(e.head, p[:room]...), append(e.tail, p[room:]...)
	if extra := len(e.tail) - outputTail; extra > 0 {
		e.tail, e.omitted = e.tail[:copy(e.tail, e.tail[extra:])], e.omitted+extra
	}
}

func (e *excerpt) String() string {
	gap := ""
	if e.omitted > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", e.omitted)
	}
	return strings.TrimRight(string(e.head)+gap+string(e.tail), " \t\r\n")
}
