package tronai

import (
	"math/rand/v2"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
)

func ask(t *testing.T, play botkit.Player, lines []string) string {
	t.Helper()
	move, err := play(protocol.Request{Game: "tron", Seat: "1", Lines: lines})
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func TestBaselines(t *testing.T) {
	const (
		boxedIn = "#####\n#x1x#\n#2x##\n#####"
		oneWay  = "#####\n#x1x#\n#2!##\n#####"
		// LEFT leads to the more cells, but the opponent is nearer to most of them.
		choice = `
			###############
			#        1    #
			#     #####   #
			#    2#####   #
			###############`
	)
	for _, c := range []struct {
		name          string
		strategy      func(*rand.Rand) botkit.Player
		drawing, want string
	}{
		{"random", Random, boxedIn, "UP"},
		{"reach", Reach, boxedIn, "UP"},
		{"voronoi", Voronoi, boxedIn, "UP"},
		{"random", Random, oneWay, "DOWN"},
		{"reach", Reach, oneWay, "DOWN"},
		{"voronoi", Voronoi, oneWay, "DOWN"},
		{"reach", Reach, choice, "LEFT"},
		{"voronoi", Voronoi, choice, "RIGHT"},
	} {
		for seed := range uint64(8) {
			// Armor makes no difference, since a step onto a barrier is not a safe move.
			if got := ask(t, c.strategy(botkit.NewRand(seed)), requestLines(c.drawing, "ARMOR 1 0")); got != c.want {
				t.Fatalf("%s plays %s, not %s, on\n%s", c.name, got, c.want, c.drawing)
			}
		}
	}
}
