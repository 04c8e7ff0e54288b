// Package cli is the referee's commands, one a file: flags in, one call, output out.
//
// A command that plays takes its flags from the table of settings, opens a pool, which
// is this machine's or a cluster's, hands that to a package under event, and prints
// what package report makes of the result.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/text/escape"
)

const (
	statusUnmet       = 1
	statusError       = 2
	statusInterrupted = 130

	// windDown bounds how long an interrupted command may take to finish its output.
	windDown = 20 * time.Second
)

var (
	// errUnmet gives status 1. Returned bare it prints nothing, for a command
	// whose output has said why; see also [unmet].
	errUnmet       = errors.New("an expectation was not met")
	errInterrupted = errors.New("interrupted")
)

type unmetError struct{ error }

// unmet gives status 1 with a message.
func unmet(err error) error { return unmetError{err} }

// commands are in the order of the help: a first bot's, a class's, then the courses' own front ends.
func commands() []*cli.Command {
	return []*cli.Command{
		runCommand(),
		newCommand(),
		checkCommand(),
		replayCommand(),
		debugCommand(),
		buildCommand(),
		testCommand(),
		compareCommand(),
		tuneCommand(),
		gradeCommand(),
		tournamentCommand(),
		reportCommand(),
		exportCommand(),
		workerCommand(),
		serveCommand(),
		contestCommand(),
		submitCommand(),
		gamesCommand(),
		tronCommand(),
		mazeCommand(),
		tankCommand(),
		completionCommand(),
	}
}

// Main runs the command line, without the program's name, and returns the exit status.
func Main(args []string) int {
	ctx := interruptible()
	err := dispatch(ctx, args)
	status := statusError
	switch _, isUnmet := errors.AsType[unmetError](err); {
	case err == nil:
		return 0
	case ctx.Err() != nil, errors.Is(err, errInterrupted):
		err, status = errInterrupted, statusInterrupted
	case errors.Is(err, errUnmet):
		return statusUnmet
	case errors.Is(err, syscall.EPIPE): // whoever was reading has had enough
		return statusError
	case isUnmet:
		status = statusUnmet
	}
	fmt.Fprintln(os.Stderr, "referee:", escape.Text(err.Error()))
	return status
}

func dispatch(ctx context.Context, args []string) (err error) {
	defer bug.Catch(&err)
	app := &cli.App{
		Name:                      "referee",
		Usage:                     "runs game bots against each other",
		UsageText:                 "referee COMMAND [flags] [arguments]",
		Description:               "`referee COMMAND --help` explains a command.\n\nExample:\n  referee run randbot wallbot --map joust",
		Version:                   version(),
		Commands:                  commands(),
		HideHelpCommand:           true, // arrange turns it into --help
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.HideHelpCommand = true
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return err }
		command.Before = refuseOpposites
		showDefaultsPlainly(command.Flags)
	}
	if args, err = arrange(app.Commands, args); err != nil {
		return err
	}
	return app.RunContext(ctx, append([]string{app.Name}, args...))
}

// showDefaultsPlainly keeps quotes, and the default of a switch that is off, out of the help.
func showDefaultsPlainly(flags []cli.Flag) {
	for _, flag := range flags {
		switch f := flag.(type) {
		case *cli.StringFlag:
			f.DefaultText = cmp.Or(f.DefaultText, f.Value)
		case *cli.BoolFlag:
			f.DisableDefaultText = !f.Value && f.DefaultText == ""
		}
	}
}

// interruptible returns a context that the first INT, TERM or HUP ends.
// A second one exits at once, which the keepers make safe.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // makes a closed stdout an error, so that clean-up runs
	go func() {
		<-signals
		cancel(errInterrupted)
		time.Sleep(time.Second) // a wrapper and the terminal may each pass on the same Ctrl-C
		for len(signals) > 0 {
			<-signals
		}
		select {
		case <-signals:
		case <-time.After(windDown):
		}
		os.Exit(statusInterrupted)
	}()
	return ctx
}

// usageError points to the command's help.
func usageError(c *cli.Context, format string, args ...any) error {
	return fmt.Errorf("%s; see `referee %s --help`", fmt.Sprintf(format, args...), c.Command.Name)
}
