// C4bot plays Connect Four, chooses one move for a position file, or solves positions exactly.
package main

import (
	"math/rand/v2"
	"os"
	"strings"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai"
	"botmatch/bots/internal/c4ai/classic"
	"botmatch/protocol"
	"botmatch/referee/game/connect4"
)

const (
	name  = "c4bot"
	usage = "Only best heeds --time, --work and the referee's limit; the others do the work that their number says.\n\n" +
		"Without the referee:\n" +
		"  " + classic.Usage + "  choose one move; FILE is the algorithm, N, R or Y to move, and six rows\n" +
		"  " + solveUsage + "    print the exact score of each line's string of columns, such as 4453"
)

func main() {
	switch args := os.Args[1:]; {
	case len(args) == 0 || strings.HasPrefix(args[0], "-"):
		botkit.Bot{Name: name, Game: connect4.Game, Strategies: c4ai.Strategies(), Usage: usage}.Main()
	case args[0] == "solve":
		botkit.Exit(name, solve(args[1:], os.Stdin, os.Stdout, os.Stderr))
	default:
		botkit.Exit(name, classic.Run(args, botkit.NewRand(classicSeed()), os.Stdout))
	}
}

// classicSeed differs from run to run, unless REFEREE_SEED is set.
func classicSeed() uint64 {
	if os.Getenv("REFEREE_SEED") != "" {
		return protocol.ReadEnv().Seed
	}
	return rand.Uint64()
}
