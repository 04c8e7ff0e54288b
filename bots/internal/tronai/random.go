// Package tronai holds the Tron strategies: the baselines and the champion.
//
// [Best] judges a position by a survey (survey.go). Ripples from both heads divide the
// board, many cells at a time (plane.go, scout.go). Further ripples show what each
// player could take with its power-ups (raids.go), and each territory is split into
// chambers at its cut cells to bound the longest path (paths.go, chambers.go). Territories
// and chambers come from the winner of the 2010 Google AI Challenge. A sketch (sketch.go)
// adds the race for each cell (chart.go, races.go) and what lies around the heads (sight.go).
// A network turns survey and sketch into the odds of winning (evaluate.go), and [Fit] learns
// its weights from matches of the champion against itself (fit.go, selfplay.go, rooms.go).
//
// The champion first looks for a win by imitation (mirror.go). Otherwise it runs a
// two-player search while the players can affect each other (duel.go, pruning.go,
// runs.go, traps.go), and after that a one-player search (solo.go). [Solve] says who wins
// a small room with best play (solve.go).
//
// The one-player search, the [Chambers] baseline and the survey of the largest
// boards (vast.go) measure territories a cell at a time (wave.go, territory.go).
package tronai

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// Random plays uniformly among the safe moves, or UP if there is none.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(position tron.Position, seat int) game.Direction {
		safe := make([]game.Direction, 0, game.Directions)
		for d := range game.Directions {
			if position.Safe(position.Heads[seat].Step(d)) {
				safe = append(safe, d)
			}
		}
		if len(safe) == 0 {
			return game.Up
		}
		return safe[rng.IntN(len(safe))]
	})
}

// player reads each request for a strategy.
func player(choose func(position tron.Position, seat int) game.Direction) botkit.Player {
	return func(request protocol.Request) (string, error) {
		seat := slices.Index(tron.Game.Seats, request.Seat)
		if seat < 0 {
			return "", fmt.Errorf("tron has no seat %q", request.Seat)
		}
		position, err := tron.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		return choose(position, seat).String(), nil
	}
}
