package game_test

import (
	"fmt"
	"log"

	"botmatch/referee/game"
	"botmatch/referee/game/connect4"
	"botmatch/referee/game/tron"
)

// A whole match, in which each seat takes the first of its choices.
func Example() {
	state, err := connect4.Game.Start(game.Setup{Players: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, ok := state.Next(); ok; _, ok = state.Next() {
		if err := state.Play(state.Choices()[0].Move); err != nil {
			log.Fatal(err)
		}
	}
	outcome := state.Outcome()
	fmt.Println(outcome.Final)
	fmt.Println(outcome.Turns, "turns; scores", outcome.Scores)
	// Output:
	// YYYOOOO
	// RRROOOO
	// YYYOOOO
	// RRROOOO
	// YYYOOOO
	// RRRROOO
	// 19 turns; scores [1 0]
}

// A match on a map of one's own, and the first request of it.
func ExampleGame_Start() {
	room := game.Map{Name: "room.txt", Text: `
#####
#1 @#
#  2#
#####`}
	state, err := tron.Game.Start(game.Setup{Players: 2, Map: room})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", state.View())
	// Output:
	// TRON
	// TURN 1
	// ARMOR 0 0
	// SPEED 0 0
	// BOARD
	// #####
	// #1 @#
	// #  2#
	// #####
}

// A refused move changes nothing. What it costs the bot is the caller's to report.
func ExampleForfeit() {
	state, err := connect4.Game.Start(game.Setup{Players: 2})
	if err != nil {
		log.Fatal(err)
	}
	seat, _ := state.Next()
	if err := state.Play("8"); err != nil {
		fmt.Println(err)
		state.Forfeit(game.Forfeit{Seat: seat, Asked: true, Cause: "made an illegal move"})
	}
	fmt.Println(state.Outcome().Reason, state.Outcome().Scores)
	// Output:
	// there is no column 8; the columns are 1 to 7
	// R made an illegal move [0 1]
}
