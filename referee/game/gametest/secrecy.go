package gametest

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"botmatch/referee/game"
)

// CheckSecrecy is for a game with simultaneous moves. Every seat of a turn must
// get the view and the pieces that the first one got, whatever was played since.
func CheckSecrecy(t *testing.T, g *game.Game, setup game.Setup) {
	t.Helper()
	if _, ok := Start(t, g, setup).(interface{ Gathering() bool }); !ok {
		t.Error("the state does not say when a turn is half answered: embed rules.Simultaneous")
	}
	compared := 0
	for seed := range uint64(seeds) {
		setup.Seed = seed
		state, rng := Start(t, g, setup), rand.New(rand.NewPCG(seed, 2))
		var turn int
		var view string
		var pieces []game.Piece
		for seat, ok := state.Next(); ok; seat, ok = state.Next() {
			nowView, nowPieces := string(state.View()), state.Picture().Pieces
			switch {
			case state.Turn() != turn:
				turn, view, pieces = state.Turn(), nowView, nowPieces
			case nowView != view:
				t.Fatalf("seed %d, turn %d: seat %d sees\n%sbut the turn began with\n%s", seed, turn, seat, nowView, view)
			case !reflect.DeepEqual(nowPieces, pieces):
				t.Fatalf("seed %d, turn %d: the picture has changed before seat %d moves", seed, turn, seat)
			default:
				compared++
			}
			choices := state.Choices()
			if g.OnLate != "" && rng.IntN(8) == 0 {
				state.PlayDefault("was late")
			} else if err := state.Play(choices[rng.IntN(len(choices))].Move); err != nil {
				t.Fatal(err)
			}
		}
	}
	if compared == 0 {
		t.Fatal("no turn asked two seats")
	}
}
