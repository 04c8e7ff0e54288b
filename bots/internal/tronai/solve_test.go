package tronai

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

func solve(t rapid.TB, lines []string) (bool, error) {
	t.Helper()
	position, err := tron.Parse(lines)
	if err != nil {
		t.Fatal(err)
	}
	return Solve(position)
}

func TestSolveAgreesWithTryingEveryLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := drawSmallBoard(t, "    x", 6)
		if got, err := solve(t, lines); err != nil || got != moverWins(loadBoard(t, lines, 0)) {
			t.Fatalf("got %v, %v for\n%s", got, err, strings.Join(lines, "\n"))
		}
	})
}

func TestFromTheCornersTheFirstSeatWinsOnlyTheOddRooms(t *testing.T) {
	for side := 4; side <= 9; side++ {
		if first, err := solve(t, requestLines(emptyRoom(side, game.Point{X: 1, Y: 1}))); err != nil || first != (side%2 == 1) {
			t.Errorf("a side of %d: got %v, %v", side, first, err)
		}
	}
}

func TestSolveRefusesWhatItCannotProve(t *testing.T) {
	const small = "######\n#1  2#\n######"
	for _, c := range []struct {
		lines []string
		want  string
	}{
		{requestLines(emptyRoom(12, game.Point{X: 1, Y: 1})), "larger"},
		{requestLines("######\n#1 ^2#\n######"), "power-ups"},
		{requestLines(small, "ARMOR 0 1"), "power-ups"},
		{requestLines(small, "SPEED 2 0"), "power-ups"},
		{requestLines(small, "RULE simultaneous"), "alternating"},
	} {
		if _, err := solve(t, c.lines); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v for\n%s", err, strings.Join(c.lines, "\n"))
		}
	}
}
