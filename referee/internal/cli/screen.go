package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/terminal"
)

// screen is what `referee run` shows while matches are played.
type screen struct {
	console *terminal.Console
	echo    terminal.Echo
	pace    terminal.Pace    // nil if no board is drawn
	person  *terminal.Person // nil if no human plays
}

// newScreen also seats the person, and leaves one job where matches are watched or played.
func newScreen(c *cli.Context, s *session) (*screen, error) {
	show, quiet := c.Bool("show"), c.Bool("quiet")
	if show && quiet {
		return nil, usageError(c, "--show and --quiet contradict each other")
	}
	human := s.hasHuman()
	out := os.Stdout
	if c.Bool("json") || human && !show && !terminal.Animates(out) {
		out = os.Stderr
	}
	console := terminal.NewConsole(out)
	pace, err := readPace(c, console.InPlace && !human)
	if err != nil {
		return nil, err
	}
	secrets := human && s.plan.Own != nil // stderr might give away what the person's seat may not see
	sc := &screen{console: console, echo: terminal.Echo{Stderr: !quiet && !secrets, Messages: c.Bool("debug"), Several: s.series().Len() > 1}}
	if show || console.InPlace && (human || !quiet && !c.Bool("json") && s.series().Len() == 1) {
		sc.pace, s.local.Jobs = pace, 1
	}
	if human {
		sc.person = terminal.NewPerson(c.Context, console)
		sc.person.Watching = console.InPlace
		s.local.Person, s.local.Jobs = sc.person, 1
	}
	return sc, nil
}

// readPace reads --delay. Without it, frames wait only if they are animated.
func readPace(c *cli.Context, animated bool) (terminal.Pace, error) {
	switch {
	case c.IsSet("delay"):
		delay, err := settings.ParseDuration(c.String("delay"))
		if err != nil {
			return nil, fmt.Errorf("--delay: %w", err)
		}
		return terminal.Steady(delay), nil
	case animated:
		return terminal.Quickening, nil
	}
	return terminal.Steady(0), nil
}

// watch returns the observers of one match.
func (s *screen) watch(ctx context.Context, spec match.Spec) []match.Observer {
	if s.person != nil {
		s.person.Seat(spec)
	}
	observers := []match.Observer{s.console.Echo(spec, s.echo)}
	if s.pace != nil {
		observers = append(observers, s.console.Live(ctx, spec, s.pace))
	}
	return observers
}

// endMatch makes room for a match's result.
func (s *screen) endMatch() { s.console.Release() }

// close restores the terminal. It may be called twice.
func (s *screen) close() {
	s.console.Release()
	if s.person != nil {
		s.person.Close()
	}
}
