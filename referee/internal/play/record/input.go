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
	fmt.Fprintln(notes, "The bot ran with", strings.Join(m.Spec.Env(seat, m.Players[seat].Seat).Vars(), " "))
	out := bufio.NewWriter(w) // keeps the first error for Flush
	_, _ = out.WriteString(handshake(&m.Players[seat]))
	var state engine.State
	send := func(to int, _ bool, request []byte) {
		if to == seat && (turn == nil || state.Turn() <= *turn) {
			_, _ = out.Write(request)
		}
	}
	if _, err := m.Replay(match.Observer{Start: func(_ *game.Game, s engine.State) { state = s }, Message: send}); err != nil {
		return err
	}
	// The request that an interruption left unanswered is often the one that is wanted.
	greeted := m.Turns > 0 || m.Players[len(m.Players)-1].Name != ""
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
