package match

import (
	"context"
	"errors"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/engine"
)

// ErrNoPerson refuses a human where nobody is there to play.
var ErrNoPerson = errors.New("a human can play only in `referee run`")

// Host is what one machine brings to a match.
type Host struct {
	Station *proc.Station
	Bots    []build.Bot      // by seat
	Sandbox *sandbox.Sandbox // nil if there is none
	Person  Person           // nil where no human may play
}

// Play plays a match. An error is the referee's own trouble or the end of ctx,
// never a bot's loss; if play had begun, the result then holds what was played.
// No process of the match is left when it returns.
func (h Host) Play(ctx context.Context, spec Spec, watchers ...Observer) (Result, error) {
	began := time.Now()
	m, err := h.open(ctx, spec, watchers)
	if err != nil {
		return Result{}, err
	}
	defer m.processes.Close()
	err = m.run(func() bool { return false })
	result := m.finish()
	result.WallMS = Milliseconds(time.Since(began))
	return result, err
}

// open seats the players. The caller must close the match's processes.
func (h Host) open(ctx context.Context, spec Spec, watchers observers) (*live, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	ledger, err := NewLedger(spec, h.conversation(ctx, spec, watchers))
	if err != nil {
		return nil, err
	}
	m := &live{Ledger: ledger, host: h, observers: watchers}
	for seat, program := range h.Bots {
		if program.Human {
			if h.Person == nil {
				return nil, ErrNoPerson
			}
			m.players = append(m.players, &human{ctx: ctx, game: m.Game, person: h.Person})
			continue
		}
		b := &bot{
			match: m, seat: seat, program: program, limits: spec.LimitsOf(seat),
			stderr: stderrLog{seat: seat, observers: watchers}, moves: map[string]string{},
		}
		d := spec.DialectOf(seat)
		if program.Broken == "" {
			if b.command, err = h.command(program, d, spec.Env(seat, m.Game.Seats[seat]).Vars()); err != nil {
				return nil, err
			}
			b.command.Pipe, b.command.Memory = b.limits.Pipe, b.limits.Memory
		}
		m.players, m.bots = append(m.players, b), append(m.bots, b)
		if d != nil && d.Open != nil {
			m.players[seat] = &foreign{bot: b, dialect: d, wire: d.Open(seat)}
		}
	}
	limits := spec.Limits
	m.processes = h.Station.Open(ctx, proc.Rules{Cores: limits.Cores, FairClock: limits.FairClock})
	return m, nil
}

// command says how to launch a bot that is told these variables. Its dialect may be nil.
func (h Host) command(bot build.Bot, d *dialect.Dialect, told []string) (proc.Command, error) {
	if d != nil {
		bot.Command, told = d.Command(bot.Command), append(told, d.Env...)
	}
	// Stdout is a terminal, where Node and others would colour what they print.
	told = append(told, "PYTHONUNBUFFERED=1", "NO_COLOR=1", "TERM=dumb")
	program := sandbox.Program{Path: bot.Path, Args: bot.Command, Dir: bot.Dir, Files: bot.Files, Env: told}
	var err error
	if h.Sandbox == nil {
		program.Env = proc.Inherit(told)
	} else {
		program, err = h.Sandbox.Wrap(program)
	}
	return proc.Command{Path: program.Path, Args: program.Args, Dir: program.Dir, Env: program.Env}, err
}

// conversation connects a user's game to its program and to the observers.
func (h Host) conversation(ctx context.Context, spec Spec, watchers observers) (c engine.Conversation) {
	if spec.Own == nil {
		return c
	}
	process := &engine.Process{Own: spec.Own, Context: ctx, Station: h.Station, Sandbox: h.Sandbox, Cores: spec.Limits.Cores, Pipe: spec.Limits.Pipe}
	c.Source, c.Pictures = process, h.Person != nil
	for _, o := range watchers {
		c.Pictures = c.Pictures || o.Pictures
		if o.Reply != nil {
			c.Keep = o.Reply
		}
		if o.GameStderr != nil {
			process.Stderr = o.GameStderr
		}
	}
	return c
}
