package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/match"
	"botmatch/referee/internal/plain"
)

// maxEcho bounds how much of one bot's stderr is shown in one match.
const maxEcho = 1 << 20

// screen is what `referee run` shows while matches are played.
type screen struct {
	debug, quiet bool
	several      bool
	mu           sync.Mutex
}

func newScreen(c *cli.Context, s *session) (*screen, error) {
	return &screen{debug: c.Bool("debug"), quiet: c.Bool("quiet"), several: s.Total() > 1}, nil
}

// watch returns the observers of one match.
func (s *screen) watch(_ context.Context, spec match.Spec) []match.Observer {
	var o match.Observer
	say := func(seat int, text string) {
		label := spec.Seats[seat].Label
		if s.several {
			label = fmt.Sprintf("%s, match %d", label, spec.Index)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		fmt.Fprintln(os.Stderr, plain.Indent("["+label+"] ", text))
	}
	if !s.quiet {
		shown := make([]int, len(spec.Seats))
		o.Stderr = func(line match.StderrLine) {
			if shown[line.Seat] >= maxEcho {
				return
			}
			say(line.Seat, plain.Line(line.Text))
			if shown[line.Seat] += len(line.Text) + 16; shown[line.Seat] >= maxEcho {
				say(line.Seat, "[the rest of its stderr is not shown]")
			}
		}
	}
	if s.debug {
		o.Message = func(seat int, toBot bool, text []byte) {
			arrow := "< "
			if toBot {
				arrow = "> "
			}
			say(seat, plain.Indent(arrow, plain.Text(strings.TrimSuffix(string(text), "\n"))))
		}
	}
	return []match.Observer{o}
}

// endMatch makes room for a match's result.
func (s *screen) endMatch() {}

// close restores the terminal. It may be called twice.
func (s *screen) close() {}
