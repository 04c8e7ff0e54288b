package record

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/game"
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

// WriteInput writes the bytes that a bot was sent, from the handshake to its
// request in a turn, or to the end if that is nil. The bot is named by its
// seat, or else by its label. Notes gets the variables that the bot was started with.
func (m *Match) WriteInput(w, notes io.Writer, name string, turn *int) error {
	seat, err := findSeat(m, name)
	if err != nil {
		return err
	}
	settings := m.Spec.Env(seat, m.Players[seat].Seat).Vars()
	greeting, translate := handshake(&m.Players[seat]), func(view []byte) []byte { return view }
	if d := m.Spec.DialectOf(seat); d != nil {
		if settings = append(settings, d.Env...); d.Args != nil {
			settings = slices.Concat(settings, []string{"and the argument"}, d.Args)
		}
		if !d.Greets {
			greeting, translate = "", d.Open(seat).Request
		}
	}
	fmt.Fprintln(notes, "The bot ran with", strings.Join(settings, " "))
	out := bufio.NewWriter(w) // keeps the first error for Flush
	_, _ = out.WriteString(greeting)
	var state engine.State
	send := func(to int, _ bool, request []byte) {
		if to == seat && (turn == nil || state.Turn() <= *turn) {
			_, _ = out.Write(translate(request))
		}
	}
	if _, err := m.Replay(match.Observer{Start: func(_ *game.Game, s engine.State) { state = s }, Message: send}); err != nil {
		return err
	}
	// The request that an interruption left unanswered is often the one that is wanted.
	last := m.Players[len(m.Players)-1]
	greeted := m.Turns > 0 || last.Name != "" || last.Dialect != ""
	if asked, more := state.Next(); more && greeted && m.Unfinished == Interrupted {
		send(asked, true, state.View())
	}
	return out.Flush()
}

func findSeat(m *Match, name string) (int, error) {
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
func handshake(p *match.Player) string {
	switch fault := p.Fault; {
	case fault != nil && fault.Kind == match.FaultBuild:
		return ""
	case fault != nil && fault.Turn == 0 && p.Name == "" && !strings.HasPrefix(fault.Expected, "OK"):
		return protocol.Hello
	}
	return protocol.Hello + protocol.YouAre(p.Seat)
}
