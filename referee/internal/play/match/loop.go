package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
)

// player fills a seat: a process or a person. An error is never the player's
// doing; what it does wrong comes back as a mishap.
type player interface {
	// greet starts the player and makes the handshake.
	greet() (*mishap, error)
	// ask gets the move of the seat that the state names.
	ask(state game.State) (answer, error)
	// refused says what comes of a move that the rules did not take. With no mishap it is asked again.
	refused(move string, why *game.MoveError) *mishap
	// discardLate waits for an answer that was late, and throws it away.
	discardLate() (*mishap, error)
	// explain writes out a mishap of this player.
	explain(m *mishap, consequence string) string
}

type answer struct {
	move   string
	time   time.Duration
	mishap *mishap
}

// live is a match being played.
type live struct {
	*Ledger
	table     *proc.Table
	sandbox   *sandbox.Sandbox // nil if there is none
	observers observers
	players   []player
	bots      []*bot // the players that are processes
	overdue   []Step // the removals of late bots that never answered, not yet applied
}

// Play plays a match. An error is the referee's own trouble or the end of ctx,
// never a bot's loss; if play had begun, the result then holds what was played.
// No process of the match is left when it returns.
func (s *Station) Play(ctx context.Context, spec Spec, watchers ...Observer) (Result, error) {
	began := time.Now()
	m, err := s.open(ctx, spec, watchers)
	if err != nil {
		return Result{}, err
	}
	defer m.table.Close()
	err = m.run(func() bool { return false })
	result := m.finish()
	result.WallMS = Milliseconds(time.Since(began))
	return result, err
}

// open seats the players. The caller must close the match's table.
func (s *Station) open(ctx context.Context, spec Spec, watchers observers) (*live, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	ledger, err := NewLedger(spec)
	if err != nil {
		return nil, err
	}
	m := &live{Ledger: ledger, observers: watchers}
	if err := s.seatPlayers(ctx, m); err != nil {
		return nil, err
	}
	limits := spec.Limits
	m.table = s.processes.Open(ctx, proc.Rules{Cores: limits.Cores, FairClock: limits.FairClock, Pipe: limits.Pipe, Memory: limits.Memory})
	return m, nil
}

// finish kills the bots that are still there, and returns the result.
func (m *live) finish() Result {
	m.dismiss(0, m.bots...)
	result := m.Result()
	for _, b := range m.bots {
		result.Players[b.seat].Name, result.Players[b.seat].Usage = b.name, b.usage()
	}
	return result
}

// run plays to the end, or until a step after which enough says so.
func (m *live) run(enough func() bool) error {
	for _, o := range m.observers {
		if o.Start != nil {
			o.Start(m.Game, m.State)
		}
	}
	if err := m.greetAll(); err != nil {
		return err
	}
	for !enough() {
		if err := m.review(); err != nil {
			return err
		}
		seat, ok := m.State.Next()
		if !ok {
			return nil
		}
		if err := m.playSeat(seat); err != nil {
			return err
		}
	}
	return m.removeOverdue()
}

// greetAll greets every player before any forfeits, so that seat order decides nothing.
func (m *live) greetAll() error {
	var forfeits []Step
	for seat, p := range m.players {
		trouble, err := p.greet()
		if err != nil {
			return err
		}
		if trouble != nil && m.sandbox != nil && m.sandbox.Err() != nil {
			return m.sandbox.Err()
		}
		if trouble != nil {
			forfeits = append(forfeits, m.kill(Step{Seat: seat, Kind: Removed}, trouble))
		}
	}
	for i := range forfeits {
		if err := m.apply(&forfeits[i]); err != nil {
			return err
		}
	}
	return nil
}

func (m *live) playSeat(seat int) error {
	p := m.players[seat]
	step := Step{Turn: m.State.Turn(), Seat: seat}
	got, err := p.ask(m.State)
	if errors.Is(err, ErrResigned) {
		step.Kind, step.Cause = Resigned, "resigned"
		return m.apply(&step)
	} else if err != nil {
		return err
	}
	step.Move, step.Time = got.move, got.time.Truncate(time.Microsecond)
	if got.mishap == nil {
		err := m.apply(&step)
		refusal, isRefusal := errors.AsType[*game.MoveError](err)
		if !isRefusal {
			return err
		}
		if got.mishap = p.refused(got.move, refusal); got.mishap == nil {
			return nil
		}
	}
	return m.punish(step, got.mishap)
}

// punish plays the game's default move where it has one for the mishap, and otherwise kills the bot.
func (m *live) punish(step Step, trouble *mishap) error {
	p := m.players[step.Seat]
	var consequence string
	switch {
	case trouble.kind == FaultTimeout && m.Game.OnLate != "" && !m.spec.Limits.KillLate:
		step.Kind, consequence = Late, m.Game.OnLate
	case trouble.kind == FaultIllegal && m.Game.OnIllegal != "":
		step.Kind, consequence = Illegal, m.Game.OnIllegal
	default:
		step.Kind = Killed
		return m.apply(new(m.kill(step, trouble)))
	}
	step.Cause, step.Detail = trouble.cause, p.explain(trouble, consequence)
	if err := m.apply(&step); err != nil || step.Kind != Late || !m.State.InPlay(step.Seat) {
		return err
	}
	trouble, err := p.discardLate()
	if trouble == nil {
		return err
	}
	m.overdue = append(m.overdue, m.kill(Step{Turn: step.Turn, Seat: step.Seat, Kind: Removed}, trouble))
	return nil
}

// removeOverdue faults the overdue bots that are still in play. The last seat of a simultaneous
// turn is not waited for if the turn puts it out, so the seats before it are spared too.
func (m *live) removeOverdue() error {
	overdue := m.overdue
	m.overdue = nil
	for i := range overdue {
		if !m.State.InPlay(overdue[i].Seat) {
			continue
		}
		if err := m.apply(&overdue[i]); err != nil {
			return err
		}
	}
	return nil
}

// kill ends a bot at once, and completes the step that says why.
func (m *live) kill(step Step, trouble *mishap) Step {
	for _, b := range m.bots {
		if b.seat == step.Seat {
			m.dismiss(0, b) // first, so that the explanation has the last of its stderr
		}
	}
	step.Fault, step.Cause, step.Detail = trouble.kind, trouble.cause, m.players[step.Seat].explain(trouble, "")
	return step
}

// review removes the bots that outgrew their memory while waiting, and the overdue
// ones once their turn has been played. It lets go those that are out of play.
func (m *live) review() error {
	var leaving []*bot
	for _, b := range m.bots {
		if trouble := b.outgrown(); trouble != nil && m.State.InPlay(b.seat) {
			if err := m.apply(new(m.kill(Step{Turn: b.turn, Seat: b.seat, Kind: Removed}, trouble))); err != nil {
				return err
			}
		}
	}
	if m.overdue != nil && (!m.Game.Simultaneous || m.State.Turn() != m.overdue[0].Turn) {
		if err := m.removeOverdue(); err != nil {
			return err
		}
	}
	for _, b := range m.bots {
		if !b.left && !m.State.InPlay(b.seat) {
			leaving = append(leaving, b)
		}
	}
	if leaving != nil {
		m.dismiss(m.spec.Limits.Grace, leaving...)
	}
	return nil
}

func (m *live) dismiss(grace time.Duration, leaving ...*bot) {
	var processes []*proc.Process
	for _, b := range leaving {
		if b.left = true; b.process != nil {
			processes = append(processes, b.process)
		}
	}
	m.table.Dismiss(grace, processes...)
	for _, b := range leaving {
		b.stderr.flush(b.turn, true)
	}
}

func (m *live) apply(step *Step) error {
	if err := m.Apply(step); err != nil {
		return fmt.Errorf("turn %d: %w", step.Turn, err)
	}
	for i := range m.observers {
		if o := &m.observers[i]; o.Step != nil {
			o.Step(*step, m.State)
		}
	}
	return nil
}
