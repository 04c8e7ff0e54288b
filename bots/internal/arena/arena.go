// Package arena plays strategies against each other inside one process, with
// no clock. It is for their tests.
package arena

import (
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

// Play runs one match, players in seat order. Any error or refused move fails the test.
func Play(t testing.TB, g *game.Game, setup game.Setup, players ...botkit.Player) game.Outcome {
	t.Helper()
	setup.Players = len(players)
	state := gametest.Start(t, g, setup)
	for _, ok := state.Next(); ok; _, ok = state.Next() {
		if err := botkit.Step(g, state, players); err != nil {
			t.Fatalf("seed %d, %v", setup.Seed, err)
		}
	}
	return state.Outcome()
}
