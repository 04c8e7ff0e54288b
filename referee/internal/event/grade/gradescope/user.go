package gradescope

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/play/pool"
)

// The referee starts itself in two stages, each of which leaves root first:
//
//	referee buildStage HOME                 reads an order on stdin, and writes its bots on stdout
//	referee playStage HOME DIR PATH ARG...  becomes the bot
const (
	buildStage = "--build-as-student"
	playStage  = "--play-as-student"
	self       = "/proc/self/exe"

	// student is the usual id of nobody, which even a container with few ids has.
	student = 65534
)

// order is what the build stage is asked for.
type order struct {
	Args   []string
	Memory int64
}

// otherUser is a pool in which the bots that may be broken, which are the student's, are not root.
type otherUser struct {
	pool.Pool
	home string
}

// Confine returns a pool that needs no sandbox, and whose student can neither read nor change the container's
// folders or the suite's files. Work is a folder that holds the student's bot, and is opened to that user.
// Reopen gives the paths their modes back.
func (c Container) Confine(p pool.Pool, work string, course *suite.Course) (_ pool.Pool, reopen func(), err error) {
	if os.Geteuid() != 0 {
		return nil, nil, errors.New("only root can run a bot as another user")
	}
	modes := map[string]fs.FileMode{}
	reopen = func() {
		for path, mode := range modes {
			_ = os.Chmod(path, mode) // root reads them either way
		}
	}
	secret := []string{string(c), course.Name}
	for _, one := range course.Cases {
		secret = append(secret, one.Files...)
	}
	for _, path := range secret {
		info, missing := os.Stat(path)
		if _, seen := modes[path]; missing == nil && !seen {
			modes[path] = info.Mode()
			err = errors.Join(err, os.Chmod(path, info.Mode()&^0o077))
		}
	}
	home := filepath.Join(work, "home")
	if err = errors.Join(err, os.Chmod(work, 0o755), os.Mkdir(home, 0o700), os.Chown(home, student, student)); err != nil {
		reopen()
		return nil, nil, err
	}
	return otherUser{p, home}, reopen, nil
}

// built is as much of a [build.Bot] as the stage answers with.
type built struct {
	Hash, Dialect, Broken, Dir, Path string
	Command                          []string
	Lacks                            bool
}

func (u otherUser) Enter(ctx context.Context, args []string, under pool.Conditions, options build.Options) ([]build.Bot, error) {
	if !options.KeepBroken {
		return u.Pool.Enter(ctx, args, under, options)
	}
	var in, out, complaint bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(order{args, under.Limits.Memory}); err != nil {
		return nil, err
	}
	stage := exec.CommandContext(ctx, self, buildStage, u.home)
	stage.Dir, stage.Stdin, stage.Stdout, stage.Stderr = u.home, &in, &out, &complaint
	if err := stage.Run(); err != nil {
		return nil, fmt.Errorf("building as another user: %w: %s", err, strings.TrimSpace(complaint.String()))
	}
	var answers []built
	if err := gob.NewDecoder(&out).Decode(&answers); err != nil || len(answers) != len(args) {
		return nil, errors.Join(errors.New("building as another user gave no bot"), err)
	}
	// The student's build could have written that answer, so root acts on no path in it.
	bots := make([]build.Bot, len(args))
	for i, bot := range answers {
		label, dir, _ := strings.Cut(args[i], "=")
		bots[i] = build.Bot{
			Label: label, Arg: dir, Hash: bot.Hash, Dialect: bot.Dialect, Broken: bot.Broken, Lacks: bot.Lacks,
			Path: self, Dir: u.home, Command: slices.Concat([]string{"referee", playStage, u.home, bot.Dir, bot.Path}, bot.Command),
		}
	}
	return bots, nil
}

// init does not return if this process was started as a stage.
func init() {
	args := os.Args[1:]
	if len(args) < 2 || args[0] != buildStage && args[0] != playStage {
		return
	}
	err := leaveRoot(args[1])
	switch {
	case err != nil:
	case args[0] == buildStage:
		err = buildOrder()
	case len(args) < 5:
		err = errors.New("no program was given")
	default:
		if err = os.Chdir(args[2]); err == nil {
			err = fmt.Errorf("cannot execute %s: %w", args[3], syscall.Exec(args[3], args[4:], os.Environ()))
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func leaveRoot(home string) error {
	// Only its owner may open a pipe or a pty again, as /dev/stdout does.
	for _, stream := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0 && !isNull(info) {
			_ = stream.Chown(student, student) // the descriptor itself works either way
		}
	}
	for _, name := range []string{"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "GOCACHE", "GOPATH", "TMPDIR"} {
		os.Unsetenv(name)
	}
	return errors.Join(os.Setenv("HOME", home), syscall.Setgroups(nil), syscall.Setgid(student), syscall.Setuid(student))
}

func isNull(info fs.FileInfo) bool {
	null, err := os.Stat(os.DevNull)
	return err == nil && os.SameFile(info, null)
}

func buildOrder() error {
	var o order
	if err := gob.NewDecoder(os.Stdin).Decode(&o); err != nil {
		return err
	}
	bots, err := build.Resolve(context.Background(), o.Args, build.Options{KeepBroken: true, Hash: true, Memory: o.Memory})
	if err != nil {
		return err
	}
	answers := make([]built, len(bots))
	for i, b := range bots {
		answers[i] = built{b.Hash, b.Dialect, b.Broken, b.Dir, b.Path, b.Command, b.Lacks}
	}
	return gob.NewEncoder(os.Stdout).Encode(answers)
}
