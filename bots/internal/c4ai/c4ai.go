// Package c4ai holds the Connect Four strategies.
//
// [Best] plays from package book. Beyond it, package solver looks for a win. It asks
// only for win, draw or loss, which is much cheaper than a score. If there is none,
// package trap picks the move that is hardest to answer. If there is no time to tell,
// it plays the best move of package mcts that is not proved to lose.
//
// The baselines are in packages minimax and mcts. The command in fit computes the book and all weights.
package c4ai

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/protocol"
	"botmatch/referee/game/connect4"
)

// Strategies lists every way to play, the strongest first.
func Strategies() []botkit.Strategy {
	strategies := []botkit.Strategy{{
		Name: "best",
		Help: "an opening book, an exact solver that sets traps, and uct-plus where time is too short to solve",
		New:  Best,
	}}
	for _, algorithm := range Algorithms() {
		strategies = append(strategies, botkit.Strategy{Name: algorithm.Name, Help: algorithm.help, DefaultN: algorithm.DefaultN, New: algorithm.Player})
	}
	return strategies
}

// Random plays a uniformly random legal column.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(b board.Board, _ bool) int { return randomColumn(b, rng) })
}

func randomColumn(b board.Board, rng *rand.Rand) int {
	return board.ColumnOf(board.Pick(b.Moves(), rng.Uint32()))
}

// player answers requests with the columns that choose returns. It is given only games that are not over.
func player(choose func(b board.Board, yellowMoves bool) int) botkit.Player {
	return func(request protocol.Request) (string, error) {
		if request.Seat != "R" && request.Seat != "Y" {
			return "", fmt.Errorf("the seat must be R or Y, not %q", request.Seat)
		}
		position, err := connect4.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		return strconv.Itoa(choose(board.From(position.Board, request.Seat[0]), request.Seat == "Y") + 1), nil
	}
}
