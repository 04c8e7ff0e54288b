package main

import (
	"strings"
	"testing"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

func TestHugWall(t *testing.T) {
	for rows, want := range map[string]game.Direction{
		"#####\n#   #\n#   #\n# 1 #\n#2  #\n#####": game.Right, // UP is open on all sides
		"#####\n#   #\n#x  #\n# 1 #\n#2  #\n#####": game.Up,
		"#####\n#   #\n#   #\n#x1x#\n#2x #\n#####": game.Up, // open, but the only safe move
		"#####\n# x #\n#x1x#\n#2!x#\n#####":        game.Down,
		"####\n#12#\n####":                         game.Up,
	} {
		position, err := tron.Parse(strings.Split("BOARD\n"+rows, "\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := hugWall(position, position.Heads[0], []game.Direction{game.Up, game.Right, game.Left, game.Down}); got != want {
			t.Errorf("got %v, want %v on\n%s", got, want, rows)
		}
	}
}

func TestBeatsRandomFourTimesInFive(t *testing.T) {
	const matches = 1000
	wins := 0.0
	for seed := range uint64(matches) {
		seat := seed % 2
		var players [2]botkit.Player
		players[seat], players[1-seat] = newPlayer(seed), tronai.Random(botkit.NewRand(seed))
		wins += arena.Play(t, tron.Game, game.Setup{Seed: seed}, players[:]...).Scores[seat]
	}
	t.Logf("%v of %d", wins, matches)
	if wins < 0.74*matches || wins > 0.86*matches {
		t.Error("want about 80%")
	}
}
