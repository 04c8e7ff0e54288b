// Package arena plays strategies against each other inside one process, with
// no clock. It is for their tests.
package arena

import (
	"strings"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

// Play runs one match, players in seat order. Any error or refused move fails the test.
func Play(t testing.TB, g *game.Game, setup game.Setup, players ...botkit.Player) game.Outcome {
	t.Helper()
	setup.Players = len(players)
	state := gametest.Start(t, g, setup)
	for seat, ok := state.Next(); ok; seat, ok = state.Next() {
		lines := gametest.Lines(state)
		move, err := players[seat](protocol.Request{Game: g.Name, Seat: g.Seats[seat], Lines: lines})
		if err == nil {
			err = state.Play(move)
		}
		if err != nil {
			t.Fatalf("seed %d, seat %s, move %q: %v\n%s", setup.Seed, g.Seats[seat], move, err, strings.Join(lines, "\n"))
		}
	}
	return state.Outcome()
}
