package main

import (
	"testing"

	"botmatch/protocol"
)

func TestPlaysItsListAndThenSaysSo(t *testing.T) {
	play := newPlayer("moves.txt", "\n  UP \n\n3\t 4\nsideways")
	for _, want := range []string{"UP", "3 4", "sideways"} {
		if got, err := play(protocol.Request{}); got != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
	const want = "moves.txt has run out of moves: asked for move 4, but it lists 3"
	if _, err := play(protocol.Request{}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
