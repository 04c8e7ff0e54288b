// Package debug puts a bot back into a recorded match.
//
// A [Session] starts the bot as the match did, and sends it what that seat was sent, whatever
// it answers. Just before the chosen turn it lets a debugger attach, so the bot's stdin and
// stdout stay the protocol's, and the terminal is the person's.
package debug

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

const (
	// patience is how long a bot has for any message while no debugger holds it, or ten times its limit if that is more.
	patience  = 20 * time.Second
	maxStderr = 1 << 20
)

// Session is one seat of a record, and the bot to put there.
type Session struct {
	Match *record.Match
	Seat  int
	Bot   build.Bot
	Turn  int // the bot stops before its first request from this turn on

	Debugger *Debugger // nil for none
	In       io.Reader
	Out      io.Writer

	Differs  func(Answer) // is told the first earlier answer that is not the record's
	Stops    func(turn int)
	Answered func(Answer) // is told that of the chosen turn

	wire   dialect.Wire // nil for the referee's own protocol
	stderr []byte
}

// Answer is what the bot did with one message.
type Answer struct {
	Turn     int
	Request  string
	Recorded match.Step
	Text     string // what came on stdout
	Move     string // the words after MOVE, or ""
	Trouble  string // reads on from its name, if no answer came
	Where    string // in its source, if it crashed
	Stderr   string // since its previous answer; a stranger's text
	Time     time.Duration
}

// UsualSeat picks the seat that a bot had, or else the only one with a fault.
func UsualSeat(m *record.Match, bot build.Bot) (int, error) {
	for _, fits := range []func(seat int) bool{
		func(seat int) bool { return m.Spec.Seats[seat].Arg == bot.Arg || m.Players[seat].Label == bot.Label },
		func(seat int) bool { return m.Players[seat].Trouble() != nil },
		func(int) bool { return true },
	} {
		var seats []int
		for seat := range m.Players {
			if fits(seat) {
				seats = append(seats, seat)
			}
		}
		if len(seats) == 1 {
			return seats[0], nil
		}
	}
	var choices []string
	for _, p := range m.Players {
		choices = append(choices, p.Seat+" ("+p.Label+")")
	}
	return 0, fmt.Errorf("say which seat the bot is to take, with --seat: %s", strings.Join(choices, ", "))
}

// UsualTurn is that of the seat's fault, or else of its last request.
func UsualTurn(m *record.Match, seat int) (int, error) {
	if fault := m.Players[seat].Fault; fault != nil {
		return fault.Turn, nil
	}
	inputs, err := m.Inputs(seat)
	if len(inputs) == 0 {
		return 0, err
	}
	return inputs[len(inputs)-1].Turn, err
}

// Run returns when the chosen turn is answered, or with a debugger, when the person leaves it.
func (s *Session) Run(ctx context.Context) error {
	inputs, err := s.Match.Inputs(s.Seat)
	if err != nil {
		return err
	}
	stop := slices.IndexFunc(inputs, func(in record.Input) bool { return in.Turn >= s.Turn })
	if stop < 0 {
		return fmt.Errorf("seat %s was sent nothing from turn %d on", s.Match.Players[s.Seat].Seat, s.Turn)
	}
	command, err := s.command()
	if err != nil {
		return err
	}
	var meeting *meeting
	if s.Debugger != nil {
		if meeting, err = s.Debugger.prepare(&command, s.Bot); err != nil {
			return err
		}
		defer meeting.close()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	station := proc.NewStation(0)
	defer station.Close()
	group := station.Open(ctx, proc.Rules{FairClock: proc.SeesTrees})
	defer group.Close()
	process, err := group.Launch(command)
	if err != nil {
		return err
	}
	if err := s.catchUp(process, inputs[:stop]); err != nil {
		return err
	}
	if s.Stops(inputs[stop].Turn); s.Debugger == nil {
		answer, err := s.ask(process, inputs[stop], s.limit())
		if err == nil {
			s.Answered(answer)
		}
		return err
	}
	left, err := meeting.attach(ctx, process.Pid(), s.In, s.Out)
	if err != nil {
		return err
	}
	go func() { <-left; cancel(errLeft) }()
	err = s.goOn(ctx, process, inputs[stop:])
	group.Dismiss(time.Second, process)
	<-ctx.Done()
	if err = cmp.Or(err, context.Cause(ctx)); errors.Is(err, errLeft) {
		return nil
	}
	return err
}

var errLeft = errors.New("the person left the debugger")

func (s *Session) limit() time.Duration {
	limits := s.Match.Spec.LimitsOf(s.Seat)
	return max(patience, 10*limits.Timeout, 10*limits.Total)
}

func (s *Session) command() (proc.Command, error) {
	spec := &s.Match.Spec
	if was := spec.Seats[s.Seat].Dialect; was != s.Bot.Dialect {
		return proc.Command{}, fmt.Errorf("that seat spoke %s, and %s speaks %s", cmp.Or(was, "native"), s.Bot.Label, cmp.Or(s.Bot.Dialect, "native"))
	}
	d, env := spec.DialectOf(s.Seat), spec.Env(s.Seat, s.Match.Players[s.Seat].Seat)
	if d != nil && d.Overrun > 0 { // its host would interrupt it
		env.Timeout = 0
	}
	command, err := match.Host{}.Command(s.Bot, d, env.Vars(), spec.LimitsOf(s.Seat))
	if d != nil && d.Open != nil {
		s.wire = d.Open(s.Seat)
		command.Answers = s.wire
	}
	command.Warm, command.Memory = nil, 0
	command.Stderr = func(p []byte) { s.stderr = append(s.stderr, p[:min(len(p), maxStderr-len(s.stderr))]...) }
	return command, err
}

func (s *Session) catchUp(process *proc.Process, inputs []record.Input) error {
	differed := false
	for _, in := range inputs {
		answer, err := s.ask(process, in, s.limit())
		switch {
		case err != nil:
			return err
		case answer.Trouble != "":
			s.Answered(answer)
			return fmt.Errorf("%s did not get as far as turn %d; to stop where it failed, give --turn %d", s.Bot.Label, s.Turn, in.Turn)
		case in.Turn > 0 && in.Step.Kind == match.Moved && answer.Move != in.Step.Move && !differed:
			differed = true
			s.Differs(answer)
		}
	}
	return nil
}

// goOn sends the rest of the match as the person lets the bot run, and passes on its stderr as it comes.
func (s *Session) goOn(ctx context.Context, process *proc.Process, inputs []record.Input) error {
	process.Listen(func(p []byte) { _, _ = s.Out.Write(p) })
	for i, in := range inputs {
		answer, err := s.ask(process, in, 0)
		if err != nil {
			return err
		}
		if answer.Trouble != "" {
			select {
			case <-ctx.Done(): // the debugger has taken the bot with it
			case <-time.After(time.Second):
				s.Answered(answer)
			}
			break
		} else if i == 0 {
			s.Answered(answer)
		}
	}
	return nil
}

func (s *Session) ask(process *proc.Process, in record.Input, limit time.Duration) (Answer, error) {
	s.stderr = s.stderr[:0]
	reply, err := process.Ask(in.Text, limit)
	answer := Answer{Turn: in.Turn, Request: string(in.Text), Recorded: in.Step, Text: string(reply.Text), Time: reply.Time}
	switch {
	case err != nil:
		return answer, err
	case reply.Status == proc.Late:
		answer.Trouble = "did not answer"
	case reply.Status == proc.Ended:
		answer.Trouble = process.Ending()
	case reply.Status != proc.Answered:
		answer.Trouble = "sent a malformed answer"
	case s.wire != nil:
		answer.Move, _ = s.wire.Move(reply.Text) // what is no move is shown as it came
	default:
		words, _ := protocol.CutWords(reply.Text, "MOVE")
		answer.Move = strings.Join(strings.Fields(string(words)), " ")
	}
	process.DrainStderr()
	answer.Stderr = string(s.stderr)
	answer.Where, _ = s.Bot.Crash(s.stderr)
	return answer, nil
}
