// Package mazeai holds the strategies for the maze.
//
// [Best] gives each safe step a cost in steps: for leaving the route to its goal,
// and for the risk of being shut in (danger.go). Alone, the goal is the next
// item of a tour (tour.go), chosen by rollouts in which all candidates see the
// same new coins. Among rivals it is a race that can be won (race.go).
//
// The risk comes from a small network, the instinct, which reads an outlook of the
// cells round the champion. Where it is high, rollouts correct it: in them each
// rival follows a habit (habit.go), drawn from what its steps so far suggest (watch.go).
//
// The Fit functions write the four files of weights. The Report functions measure
// what the game allows anybody: doom.go in a crowd, and optimum.go and ceiling.go alone.
package mazeai

import (
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// player turns a choice of direction into a player.
func player(choose func(p maze.Position, me game.Point) game.Direction) botkit.Player {
	return func(request protocol.Request) (string, error) {
		position, err := maze.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		me, err := position.Find(request.Seat)
		if err != nil {
			return "", err
		}
		return choose(position, me).String(), nil
	}
}

// Random takes a random step that does not kill it.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(p maze.Position, me game.Point) game.Direction { return randomStep(p, me, rng) })
}

// randomStep goes up if every step is fatal.
func randomStep(p maze.Position, me game.Point, rng *rand.Rand) game.Direction {
	safe := make([]game.Direction, 0, game.Directions)
	for d := range game.Directions {
		if maze.Safe(p.At(me.Step(d))) {
			safe = append(safe, d)
		}
	}
	if len(safe) == 0 {
		return game.Up
	}
	return safe[rng.IntN(len(safe))]
}

// Nearest follows a shortest path to the nearest coin of either kind, around
// other bots. When it can reach none, it plays as [Random].
func Nearest(rng *rand.Rand) botkit.Player {
	type visit struct {
		at    game.Point
		first game.Direction
	}
	var queue []visit
	var seen []bool
	return player(func(p maze.Position, me game.Point) game.Direction {
		width := len(p.Rows[0])
		seen = append(seen[:0], make([]bool, width*len(p.Rows))...)
		queue = append(queue[:0], visit{at: me})
		for i := 0; i < len(queue); i++ {
			for d := range game.Directions {
				next := visit{at: queue[i].at.Step(d), first: queue[i].first}
				if i == 0 {
					next.first = d
				}
				switch cell, index := p.At(next.at), next.at.Y*width+next.at.X; {
				case cell == maze.Coin || cell == maze.Gem:
					return next.first
				case cell == maze.Floor && !seen[index]:
					seen[index] = true
					queue = append(queue, next)
				}
			}
		}
		return randomStep(p, me, rng)
	})
}
