package mazeai

import (
	"strconv"
	"strings"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

func kinds() []string { return []string{"line", "empty", "doors", "columns", "maze"} }

// match is played under the game's own rules inside this process, for fitting and measuring.
// Its options and players are this package's, so it panics if the game refuses one.
type match struct {
	game.State
	players []botkit.Player
}

func newMatch(kind, size string, loops int, seed uint64, players ...botkit.Player) match {
	options := game.Options{"kind": kind, "size": size, "loops": strconv.Itoa(loops)}
	state, err := maze.Game.Start(game.Setup{Seed: seed, Players: len(players), Options: options})
	if err != nil {
		panic(err)
	}
	return match{state, players}
}

func (m match) position() maze.Position {
	return maze.Position{Rows: botkit.Lines(m.State)}
}

// step plays one move of a match that is not over.
func (m match) step() {
	if err := botkit.Step(maze.Game, m.State, m.players); err != nil {
		panic(err)
	}
}

// playOn plays to the end of the match, or of the given seat's life.
func (m match) playOn(seat int) game.Outcome {
	for m.InPlay(seat) {
		m.step()
	}
	return m.Outcome()
}

// generated returns the whole terrain of a board that the game makes.
func generated(kind, size string, seed uint64) *terrain {
	var board grid
	board.load(newMatch(kind, size, usualLoops, seed, nil).position())
	land := newTerrain(&board, strings.IndexByte(string(board.cells), 'A'), botkit.NewRand(seed))
	for len(land.pending) > 0 {
		land.survey()
	}
	return land
}
