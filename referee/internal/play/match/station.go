package match

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
)

// Station plays one match at a time, on its job's cores.
type Station struct {
	runner    *Runner
	processes *proc.Station
}

// Close ends the helper processes that the station keeps between matches.
func (s *Station) Close() { s.processes.Close() }

func (s *Station) seatPlayers(ctx context.Context, m *live) (err error) {
	if m.sandbox, err = s.runner.Sandbox(m.spec.Limits); err != nil {
		return err
	}
	for i, seat := range m.spec.Seats {
		if seat.Human {
			if s.runner.Person == nil {
				return errors.New("a human can play only in `referee run`")
			}
			m.players = append(m.players, &human{ctx: ctx, game: m.Game, person: s.runner.Person})
			continue
		}
		b := &bot{match: m, seat: i, stderr: stderrLog{seat: i, observers: m.observers}, moves: map[string]string{}}
		if seat.Broken == "" {
			if b.command, err = command(m.spec, i, m.Game.Seats[i], m.sandbox); err != nil {
				return err
			}
		}
		m.players, m.bots = append(m.players, b), append(m.bots, b)
	}
	return nil
}

// command says how to launch a seat's bot, inside box if that is not nil.
func command(spec Spec, seat int, seatName string, box *sandbox.Sandbox) (proc.Command, error) {
	entry := spec.Seats[seat]
	// Stdout is a terminal, where Node and others would colour what they print.
	added := append(spec.Env(seat, seatName).Vars(), "PYTHONUNBUFFERED=1", "NO_COLOR=1", "TERM=dumb")
	program := sandbox.Program{Path: entry.Path, Args: entry.Command, Dir: entry.Dir, Files: entry.Files, Env: added}
	var err error
	if box == nil {
		program.Env = append(inherited(added), added...)
	} else {
		program, err = box.Wrap(program)
	}
	return proc.Command{Path: program.Path, Args: program.Args, Dir: program.Dir, Env: program.Env}, err
}

// inherited is the referee's environment, less the variables that are replaced
// and those that a bot must not see: forced colour, and a cluster's credentials.
func inherited(replaced []string) []string {
	return slices.DeleteFunc(os.Environ(), func(pair string) bool {
		prefix := pair[:strings.IndexByte(pair, '=')+1]
		return prefix == "FORCE_COLOR=" || strings.HasPrefix(prefix, "NATS_") ||
			slices.ContainsFunc(replaced, func(other string) bool { return strings.HasPrefix(other, prefix) })
	})
}
