// Wallbot plays Tron by hugging walls. It is also a whole bot in one page, to copy from.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

func main() {
	log.SetFlags(0)
	if err := protocol.Serve("wallbot", newPlayer(protocol.ReadEnv().Seed)); err != nil {
		log.Fatal("wallbot: ", err)
	}
}

// newPlayer shuffles the directions once, and prefers them in that order all match.
func newPlayer(seed uint64) func(protocol.Request) (string, error) {
	order := []game.Direction{game.Up, game.Down, game.Left, game.Right}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })

	return func(request protocol.Request) (string, error) {
		if request.Game != "tron" {
			return "", fmt.Errorf("this bot plays tron, not %s", request.Game)
		}
		position, err := tron.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		head := position.Heads[0]
		if request.Seat == "2" {
			head = position.Heads[1]
		}
		return hugWall(position, head, order).String(), nil
	}
}

// hugWall picks the first safe step that ends beside an obstacle, or else the first safe one.
func hugWall(position tron.Position, head game.Point, order []game.Direction) game.Direction {
	safe := safeSteps(position, head, order)
	for _, d := range safe {
		if len(safeSteps(position, head.Step(d), order)) < 3 {
			return d
		}
	}
	if len(safe) > 0 {
		return safe[0]
	}
	return game.Up
}

func safeSteps(position tron.Position, from game.Point, order []game.Direction) (safe []game.Direction) {
	for _, d := range order {
		if position.Safe(from.Step(d)) {
			safe = append(safe, d)
		}
	}
	return safe
}
