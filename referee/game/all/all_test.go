package all

import (
	"math/rand/v2"
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

// A user who wants to study a position pastes it into a file.
func TestEveryBoardThatABotSeesIsAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, g := range Games() {
		if !g.TakesMap {
			continue
		}
		for seed := range uint64(20) {
			setup := game.Setup{Players: 2, Seed: seed}
			if len(g.Maps) > 0 {
				setup.Map = g.Maps[int(seed)%len(g.Maps)]
			}
			state := gametest.Start(t, g, setup)
			for _, ok := state.Next(); ok; _, ok = state.Next() {
				board := strings.Join(gametest.Lines(state), "\n")
				if _, rows, found := strings.Cut(board, "BOARD\n"); found {
					board = rows
				}
				if _, err := g.Start(game.Setup{Players: 2, Map: game.Map{Name: "board", Text: board}}); err != nil {
					t.Fatalf("%s: %v\n%s", g.Name, err, board)
				}
				choices := state.Choices()
				gametest.Answer(t, state, choices[rng.IntN(len(choices))].Move)
			}
		}
	}
}
