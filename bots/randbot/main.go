// Randbot plays every game at random, avoiding only what is fatal at once. In a user's game it takes any of the choices.
package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"

	"botmatch/bots/internal/betai"
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai"
	"botmatch/bots/internal/mazeai"
	"botmatch/bots/internal/scottyai"
	"botmatch/bots/internal/shipai"
	"botmatch/bots/internal/tankai"
	"botmatch/bots/internal/tronai"
	"botmatch/protocol"
)

var players = map[string]func(*rand.Rand) botkit.Player{
	"tron":       tronai.Random,
	"maze":       mazeai.Random,
	"tank":       tankai.Random,
	"connect4":   c4ai.Random,
	"bet":        betai.Random,
	"scotty":     scottyai.Random,
	"spaceships": shipai.Random,
}

func main() {
	if len(os.Args) > 1 {
		botkit.Exit("randbot", errors.New("it takes no arguments, and plays any game at random: referee run randbot wallbot"))
	}
	var player botkit.Player
	rng := botkit.NewRand(protocol.ReadEnv().Seed)
	botkit.Exit("randbot", protocol.Serve("randbot", func(request protocol.Request) (string, error) {
		if choices := request.Choices(); choices != nil {
			return choices[rng.IntN(len(choices))], nil
		}
		if player == nil {
			newPlayer, ok := players[request.Game]
			if !ok {
				return "", fmt.Errorf("it does not know the game %q, which lists no choices", request.Game)
			}
			player = newPlayer(rng)
		}
		return player(request)
	}))
}
