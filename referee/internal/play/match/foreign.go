package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/text/phrase"
)

// foreign is a bot that is talked to through a dialect's wire.
type foreign struct {
	*bot
	dialect *dialect.Dialect
	wire    dialect.Wire

	asked       bool
	answer      []byte // the latest
	interrupted bool   // its host has stopped the latest move, so no late answer is to come
}

func (f *foreign) greet() (*Fault, error) {
	f.command.Answers = f.wire
	if !f.dialect.Greets {
		return f.launch()
	}
	fault, err := f.bot.greet()
	if fault != nil && fault.Kind == FaultExit {
		fault.Expected, fault.Input = "", "" // the handshake is its host's business
	}
	return fault, cmp.Or(err, f.machineTrouble(fault))
}

// machineTrouble is what this machine lacks, if that is why the bot exited.
func (f *foreign) machineTrouble(fault *Fault) error {
	switch {
	case fault == nil || fault.Kind != FaultExit:
	case fault.ExitStatus != nil && *fault.ExitStatus == harness.LacksNumpy && f.program.MayLack != nil:
		return fmt.Errorf("%s: %w", f.program.Label, f.program.MayLack)
	case f.match.host.Sandbox != nil: // with no handshake, a failure of that shows only now
		return f.match.host.Sandbox.Err()
	}
	return nil
}

func (f *foreign) ask(state engine.State) (answer, error) {
	f.turn, f.request, f.interrupted = state.Turn(), f.wire.Request(state.View()), false
	f.match.observers.message(f.seat, true, f.request)
	limit, within := f.limits.Timeout, ""
	if !f.asked {
		limit = cmp.Or(f.limits.FirstTimeout, limit)
	}
	wait := limit
	if limit > 0 {
		wait += f.dialect.Overrun
	}
	reply, unsent, err := proc.Reply{Status: proc.Reading}, f.request, error(nil)
	if !f.asked && !f.dialect.Greets { // its start-up is not its first move
		reply, unsent, err = f.process.Introduce(f.request, f.limits.StartTimeout)
		within = "or read its input within " + phrase.Span(f.limits.StartTimeout) + " of its launch"
	}
	if f.asked = true; err == nil && reply.Status == proc.Reading {
		reply, err = f.process.Ask(unsent, wait)
		within = ""
	}
	if err != nil {
		return answer{}, err
	}
	f.wall += reply.Wall
	got := answer{time: reply.Time}
	got.move, got.fault = f.read(reply, func() string { return cmp.Or(within, "within "+phrase.Span(limit)) })
	return got, f.machineTrouble(got.fault)
}

func (f *foreign) discardLate() (*Fault, error) {
	if f.interrupted {
		return nil, nil
	}
	reply, err := f.process.AwaitLate(lateWait)
	if err != nil {
		return nil, err
	}
	f.wall += reply.Wall
	fault := f.reword(f.receive(reply, f.norAfter))
	return fault, f.machineTrouble(fault)
}

// read returns the move that a reply stands for, or its fault.
func (f *foreign) read(reply proc.Reply, within func() string) (string, *Fault) {
	if fault := f.receive(reply, within); fault != nil {
		return "", f.reword(fault)
	}
	f.answer = reply.Text
	move, err := f.wire.Move(reply.Text)
	switch {
	case err == nil:
		return move, nil
	case errors.Is(err, dialect.ErrInterrupted):
		f.interrupted = true
		fault := f.reword(f.fault(FaultTimeout, "did not answer "+within(), ""))
		fault.Slow, fault.Hint = true, "it was interrupted, as in its course; --timeout sets the limit"
		return "", fault
	}
	return "", f.refused("", &game.MoveError{Why: err.Error()})
}

func (f *foreign) refused(_ string, why *game.MoveError) *Fault {
	got := string(bytes.TrimRight(f.answer, "\r\n"))
	fault := f.fault(FaultIllegal, "made an illegal move ("+why.Why+")", got)
	if !why.Illegal && !f.dialect.Forgives {
		fault = f.fault(FaultProtocol, "sent a malformed answer", got)
		fault.Wrong, fault.Hint = why.Why, f.dialect.Hint
	}
	return f.reword(fault)
}

// reword puts a fault in the terms of the bot's own contest.
func (f *foreign) reword(fault *Fault) *Fault {
	if fault == nil || fault.Kind == FaultMemory {
		return fault
	}
	fault.Expected = f.dialect.Expected
	switch {
	case fault.Kind == FaultExit && fault.ExitStatus != nil && *fault.ExitStatus == 0 && f.dialect.Name == harness.Tank:
		fault.Hint = "its own Game says that the match is over, and it is not: `referee test tank-course` finds the rule that differs"
	case fault.Kind != FaultTimeout || fault.Slow:
	case f.process.Activity() == proc.AwaitingInput:
		fault.Hint = "it is waiting for input, so it has not flushed its answer, or has sent something else, or reads more than it is sent"
	case f.process.Activity() == proc.Computing:
		fault.Slow, fault.Hint = true, "it was still computing; --timeout sets the limit"
	default:
		fault.Hint = ""
	}
	return fault
}
