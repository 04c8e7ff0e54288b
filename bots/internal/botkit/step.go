package botkit

import (
	"fmt"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/game"
)

// Lines is the position as a bot gets it: the view, less its heading and its empty line.
func Lines(state game.State) []string {
	return strings.Split(strings.TrimSuffix(string(state.View()), "\n\n"), "\n")[1:]
}

// Step plays the next move of a match that is not over, inside this process and with no clock. Players are in seat order.
func Step(g *game.Game, state game.State, players []Player) error {
	seat, _ := state.Next()
	lines := Lines(state)
	move, err := players[seat](protocol.Request{Game: g.Name, Seat: g.Seats[seat], Lines: lines})
	if err == nil {
		err = state.Play(move)
	}
	if err != nil {
		return fmt.Errorf("seat %s, move %q: %w\n%s", g.Seats[seat], move, err, strings.Join(lines, "\n"))
	}
	return nil
}
