package record

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/typo"
)

// LastTurn is the last turn in which a bot may have been sent anything.
func (m *Match) LastTurn() int {
	if m.Unfinished == Interrupted {
		return m.Turns + 1
	}
	return m.Turns
}

// Input is a message that a bot was sent, in its own dialect.
type Input struct {
	Turn int // 0 is the handshake
	Text []byte
	Step match.Step // that came of it, unless it is a greeting or was interrupted
}

// Inputs returns all that a seat was sent.
func (m *Match) Inputs(seat int) (inputs []Input, err error) {
	err = m.eachInput(seat, func(in Input) {
		in.Text = slices.Clone(in.Text)
		inputs = append(inputs, in)
	})
	return inputs, err
}

func (m *Match) eachInput(seat int, visit func(Input)) error {
	translate := func(view []byte) []byte { return view }
	if d := m.Spec.DialectOf(seat); d != nil && !d.Greets {
		translate = d.Open(seat).Request
	} else {
		for _, greeting := range handshake(&m.Players[seat]) {
			visit(Input{Text: []byte(greeting)})
		}
	}
	var request []byte
	ledger, err := m.Replay(match.Observer{
		Message: func(to int, _ bool, view []byte) {
			if to == seat {
				request = append(request[:0], translate(view)...)
			}
		},
		Step: func(step match.Step, _ engine.State) {
			if step.Seat == seat && len(request) > 0 {
				visit(Input{step.Turn, request, step})
				request = request[:0]
			}
		},
	})
	if err != nil {
		return err
	}
	// The request that an interruption left unanswered is often the one that is wanted.
	last := m.Players[len(m.Players)-1]
	greeted := m.Turns > 0 || last.Name != "" || last.Dialect != ""
	if asked, more := ledger.State.Next(); more && asked == seat && greeted && m.Unfinished == Interrupted {
		visit(Input{Turn: ledger.State.Turn(), Text: translate(ledger.Request(m.Players[seat].ReadsClock))})
	}
	return nil
}

// WriteInput writes the bytes that a bot was sent, from the handshake to its
// request in a turn, or to the end if that is nil. The bot is named by its
// seat, or else by its label. Notes gets the variables that the bot was started with.
func (m *Match) WriteInput(w, notes io.Writer, name string, turn *int) error {
	seat, err := m.FindSeat(name)
	if err != nil {
		return err
	}
	settings := m.Spec.Env(seat, m.Players[seat].Seat).Vars()
	if d := m.Spec.DialectOf(seat); d != nil && d.Args != nil {
		settings = slices.Concat(settings, []string{"and the argument"}, d.Args)
	}
	fmt.Fprintln(notes, "The bot ran with", strings.Join(settings, " "))
	out := bufio.NewWriter(w) // keeps the first error for Flush
	err = m.eachInput(seat, func(in Input) {
		if turn == nil || in.Turn <= *turn {
			_, _ = out.Write(in.Text)
		}
	})
	return cmp.Or(err, out.Flush())
}

// FindSeat takes a seat's name, or else a bot's label.
func (m *Match) FindSeat(name string) (int, error) {
	var seats []string
	for _, p := range m.Players {
		seats = append(seats, p.Seat)
	}
	if seat := slices.IndexFunc(seats, func(s string) bool { return strings.EqualFold(s, name) }); seat >= 0 {
		return seat, nil
	}
	if seat := slices.IndexFunc(m.Players, func(p match.Player) bool { return p.Label == name }); seat >= 0 {
		return seat, nil
	}
	return 0, typo.Unknown("seat", name, seats)
}

// handshake is as much of the greeting as a bot lived to be sent.
func handshake(p *match.Player) []string {
	switch fault := p.Fault; {
	case fault != nil && fault.Kind == match.FaultBuild:
		return nil
	case fault != nil && fault.Turn == 0 && p.Name == "" && !strings.HasPrefix(fault.Expected, "OK"):
		return []string{protocol.Hello}
	}
	return []string{protocol.Hello, protocol.YouAre(p.Seat)}
}
