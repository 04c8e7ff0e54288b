package gametest

import (
	"errors"
	"testing"

	"botmatch/referee/game"
)

// Answer gives each move to the seat that is asked next. The word "late" stands
// for a late answer, and "crash" for a forfeit in place of one.
func Answer(t testing.TB, state game.State, moves ...string) {
	t.Helper()
	for _, move := range moves {
		seat, ok := state.Next()
		switch {
		case !ok:
			t.Fatalf("the match is over before %q: %s", move, state.Outcome().Reason)
		case move == "late":
			state.PlayDefault("was late")
		case move == "crash":
			state.Forfeit(game.Forfeit{Seat: seat, Asked: true, Cause: "crashed"})
		default:
			if err := state.Play(move); err != nil {
				t.Fatalf("turn %d, seat %d, move %q: %v", state.Turn(), seat, move, err)
			}
		}
	}
}

// CheckIllegal checks that each move is refused as illegal, and not as malformed.
func CheckIllegal(t testing.TB, state game.State, moves ...string) {
	t.Helper()
	for _, move := range moves {
		if refusal, ok := errors.AsType[*game.MoveError](state.Play(move)); !ok || !refusal.Illegal {
			t.Fatalf("%q is not refused as illegal: %v", move, refusal)
		}
	}
}
