//go:build fit

// Tronfit learns the Tron champion's evaluation. As "tronfit play", it is the champion with the pruning
// given in SWING, DOUBT and REDUCTION, for referee tune. scripts/fit-tron runs both; the build tag
// keeps it from being installed with the bots.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai"
	"botmatch/referee/game/tron"
)

func main() {
	if len(os.Args) > 1 && os.Args[1] == "play" {
		os.Args = os.Args[1:]
		play()
	}
	var course tronai.Course
	flag.Uint64Var(&course.Seed, "seed", 1, "of the maps, the random moves and the batches")
	flag.IntVar(&course.Rounds, "rounds", 1300, "of playing and then fitting")
	flag.IntVar(&course.Matches, "matches", 200, "in a round")
	flag.IntVar(&course.Work, "work", 150, "for a move")
	out := flag.String("out", "weights.bin", "the file to write")
	flag.Parse()

	debug.SetGCPercent(60) // the samples take gigabytes
	weights, err := tronai.Fit(course, os.Stderr)
	if err == nil {
		err = os.WriteFile(*out, weights, 0o644)
	}
	botkit.Exit("tronfit", err)
}

func play() {
	setting := func(name string) int {
		n, err := strconv.Atoi(os.Getenv(name))
		if err != nil {
			botkit.Exit("tronfit", fmt.Errorf("%s must be a whole number: %w", name, err))
		}
		return n
	}
	pruning := tronai.Pruning{Swing: setting("SWING"), Doubt: setting("DOUBT"), Reduction: setting("REDUCTION")}
	best := func(c botkit.Config) botkit.Player { return tronai.Best(c.Rand, c.Effort, pruning) }
	botkit.Bot{Name: "tronfit", Game: tron.Game, Strategies: []botkit.Strategy{{Name: "best", New: best}}}.Main()
}
