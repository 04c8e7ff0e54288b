package match

import (
	"errors"
	"fmt"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/engine"
)

// player fills a seat: a process or a person. An error is never the player's
// doing; what it does wrong comes back as a fault.
type player interface {
	// greet starts the player and makes the handshake.
	greet() (*Fault, error)
	// ask gets the move of the seat that the state names.
	ask(state engine.State) (answer, error)
	// refused says what comes of a move that the rules did not take. With no fault it is asked again.
	refused(move string, why *game.MoveError) *Fault
	// discardLate waits for an answer that was late, and throws it away.
	discardLate() (*Fault, error)
}

type answer struct {
	move  string
	time  time.Duration
	fault *Fault
}

// live is a match being played.
type live struct {
	*Ledger
	processes *proc.Group
	host      Host
	observers observers
	players   []player
	bots      []*bot // the players that are processes
	overdue   []Step // the removals of late bots that never answered, not yet applied
}

// finish kills the bots that are still there, and returns the result.
func (m *live) finish() Result {
	m.dismiss(0, m.bots...)
	result := m.Result()
	for _, b := range m.bots {
		p := &result.Players[b.seat]
		p.Name, p.ReadsClock, p.Command, p.Usage = b.name, b.readsClock, b.program.Command, b.usage()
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
		fault, err := p.greet()
		if err != nil {
			return err
		}
		if fault != nil && m.host.Sandbox != nil && m.host.Sandbox.Err() != nil {
			return m.host.Sandbox.Err()
		}
		if fault != nil {
			forfeits = append(forfeits, m.kill(Step{Seat: seat, Kind: Removed}, fault))
		}
		if b, isNative := p.(*bot); isNative && fault != nil {
			b.suggestDialect(fault)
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
	if refusal := m.State.Refused(); refusal != nil {
		if fault := p.refused(refusal.Move, refusal.Why); fault != nil {
			step.Move = refusal.Move
			return m.punish(step, fault)
		}
	}
	got, err := p.ask(m.State)
	if errors.Is(err, ErrResigned) {
		step.Kind = Resigned
		return m.apply(&step)
	} else if err != nil {
		return err
	}
	step.Move, step.Time = got.move, got.time.Truncate(time.Microsecond)
	if got.fault == nil {
		err := m.apply(&step)
		refusal, isRefusal := errors.AsType[*game.MoveError](err)
		if !isRefusal {
			return err
		}
		if got.fault = p.refused(got.move, refusal); got.fault == nil {
			return nil
		}
	}
	return m.punish(step, got.fault)
}

// punish plays the game's default move where it has one for the fault, and otherwise kills the bot.
func (m *live) punish(step Step, fault *Fault) error {
	p := m.players[step.Seat]
	switch {
	case fault.Kind == FaultTimeout && m.Game.OnLate != "" && !m.spec.LimitsOf(step.Seat).KillLate:
		step.Kind, fault.Consequence = Late, m.Game.OnLate
	case fault.Kind == FaultIllegal && m.onIllegal(step.Seat) != "":
		step.Kind, fault.Consequence = Illegal, m.onIllegal(step.Seat)
	default:
		step.Kind = Killed
		return m.apply(new(m.kill(step, fault)))
	}
	step.Fault = fault
	if err := m.apply(&step); err != nil || step.Kind != Late || !m.State.InPlay(step.Seat) {
		return err
	}
	fault, err := p.discardLate()
	if fault == nil {
		return err
	}
	m.overdue = append(m.overdue, m.kill(Step{Turn: step.Turn, Seat: step.Seat, Kind: Removed}, fault))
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
func (m *live) kill(step Step, fault *Fault) Step {
	for _, b := range m.bots {
		if b.seat == step.Seat {
			m.dismiss(0, b)
			fault.Stderr = b.stderr.tail() // only now is the last of it in
		}
	}
	step.Fault = fault
	return step
}

// review removes the bots that outgrew their memory while waiting, and the overdue
// ones once their turn has been played. It lets go those that are out of play.
func (m *live) review() error {
	for _, b := range m.bots {
		if fault := b.outgrown(); fault != nil && m.State.InPlay(b.seat) {
			if err := m.apply(new(m.kill(Step{Turn: b.turn, Seat: b.seat, Kind: Removed}, fault))); err != nil {
				return err
			}
		}
	}
	if m.overdue != nil && !m.State.Gathering() {
		if err := m.removeOverdue(); err != nil {
			return err
		}
	}
	var leaving []*bot
	var grace time.Duration // they leave together, so the longest holds
	for _, b := range m.bots {
		if !b.left && !m.State.InPlay(b.seat) {
			leaving, grace = append(leaving, b), max(grace, b.limits.Grace)
			if b.program.Wrapper != nil && b.turn > 0 {
				b.program.Wrapper.Observe(b.process)
			}
		}
	}
	if leaving != nil {
		m.dismiss(grace, leaving...)
	}
	return nil
}

func (m *live) dismiss(grace time.Duration, leaving ...*bot) {
	var processes []*proc.Process
	for _, b := range leaving {
		b.left = true
		if b.process != nil {
			processes = append(processes, b.process)
		}
	}
	m.processes.Dismiss(grace, processes...)
	for _, b := range leaving {
		b.stderr.flush(b.turn, true)
	}
}

func (m *live) apply(step *Step) error {
	err := m.Apply(step)
	if _, namesTurn := errors.AsType[*engine.Error](err); namesTurn {
		return err
	} else if err != nil {
		return fmt.Errorf("turn %d: %w", step.Turn, err)
	}
	for i := range m.observers {
		if o := &m.observers[i]; o.Step != nil {
			o.Step(*step, m.State)
		}
	}
	return nil
}
