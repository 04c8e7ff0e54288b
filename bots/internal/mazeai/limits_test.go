package mazeai

import (
	"math"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/game/maze"
)

func TestLongestLife(t *testing.T) {
	for name, c := range map[string]struct {
		row  string
		want int
	}{
		"shut in":              {"#AB    o#", 0},
		"driven to the end":    {"#  AB   #", 2},
		"never in its own way": {"#  A B o#", 8},
	} {
		begin := func(own botkit.Player) match {
			board := game.Map{Name: name, Text: "#########\n" + c.row + "\n#########"}
			pusher := player(func(p maze.Position, me game.Point) game.Direction {
				if maze.Safe(p.At(me.Step(game.Left))) {
					return game.Left
				}
				return game.Right
			})
			return match{gametest.Start(t, maze.Game, game.Setup{Players: 2, Map: board}), []botkit.Player{own, pusher}}
		}
		if got := longestLife(begin, 0, 8); got != c.want {
			t.Errorf("%s: %d steps, want %d", name, got, c.want)
		}
	}
}

func TestCoinCeilingOfASquare(t *testing.T) {
	// On four cells every other one holds a coin, so each step eats.
	var board grid
	board.load(maze.Position{Rows: []string{"  ", "  "}})
	land := newTerrain(&board, board.cell(game.Point{}), botkit.NewRand(0))
	land.survey()
	if got := coinCeiling(land, 1e-3); math.Abs(got-1) > 1e-3 {
		t.Errorf("%v coins a step, want 1", got)
	}
}

func TestCeilingsLieJustAboveRealPlay(t *testing.T) {
	land := generated("line", "m", 0)
	coins := coinRate("line", 0, 30_000, Nearest(botkit.NewRand(0)))
	if gain := coinCeiling(land, 1e-2) / coins; gain < 1.01 || gain > 1.1 {
		t.Errorf("with no gems, the best play eats %.3f times as much as nearest", gain)
	}
	points := newPractice(land, trainedNetwork(), networkCoins, 0).pointsPerStep(20_000)
	if gain := pointCeiling(land, points, 200, 8, 0) / points; gain < 0.99 || gain > 1.05 {
		t.Errorf("the seer earns %.3f times as much as the network", gain)
	}
}
