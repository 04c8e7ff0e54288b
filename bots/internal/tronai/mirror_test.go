package tronai

import (
	"testing"

	"pgregory.net/rapid"

	"botmatch/bots/internal/arena"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// moverWins tries every line of play.
func moverWins(b *board) bool {
	for _, d := range b.moves(make([]game.Direction, 0, game.Directions)) {
		before := b.play(d)
		wins := moverWins(b) == (b.mover == before.mover)
		b.undo(before)
		if wins {
			return true
		}
	}
	return false
}

func TestAMirrorsWinIsReal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawSmallBoard(t, "            x^", 4), 0)
		if d, ok := new(mirror).winning(b, b.moves(nil)); ok {
			if b.play(d); moverWins(b) {
				t.Fatalf("%v loses", d)
			}
		}
	})
}

func TestWhenAMirrorWins(t *testing.T) {
	for name, c := range map[string]struct {
		drawing, armor string
		want           bool
	}{
		"a half turn":            {"######\n#1   #\n#  2x#\n######", "0", true},
		"unlike halves":          {"######\n#1 2x#\n#    #\n##   #\n######", "0", false},
		"a line between columns": {"######\n#1 2x#\n#    #\n##  ##\n######", "0", true},
		"a diagonal of walls":    {"######\n##1  #\n#x#  #\n#2 # #\n#   ##\n######", "0", true},
		"a cell in the middle":   {"#####\n#1  #\n#   #\n# 2x#\n#####", "0", false},
		"a wall in the middle":   {"#####\n#1  #\n# # #\n# 2x#\n#####", "0", true},
		"the opponent has armor": {"######\n#1   #\n#  2x#\n######", "1", false},
		"power-ups":              {"######\n#1 ^ #\n# ^2x#\n######", "0", false},
	} {
		b := loadBoard(t, requestLines(c.drawing, "ARMOR 0 "+c.armor), 0)
		if _, got := new(mirror).winning(b, b.moves(nil)); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheSecondSeatWinsAnEvenRoomWithoutThinking(t *testing.T) {
	room := game.Map{Name: "room", Text: "##########\n#1       #\n#        #\n#        #\n#        #\n#       2#\n##########"}
	for seed := range uint64(3) {
		if outcome := arena.Play(t, tron.Game, game.Setup{Seed: seed, Map: room}, best(seed, 2000), best(seed, 1)); outcome.Scores[1] != 1 {
			t.Errorf("it lost:\n%s", outcome.Final)
		}
	}
}
