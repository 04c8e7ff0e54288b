//go:build fit

// Tronfit learns the Tron champion's evaluation. scripts/fit-tron runs it; the
// build tag keeps it from being installed with the bots.
package main

import (
	"flag"
	"os"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai"
)

func main() {
	var course tronai.Course
	flag.Uint64Var(&course.Seed, "seed", 1, "of the maps, the random moves and the batches")
	flag.IntVar(&course.Rounds, "rounds", 12, "of playing and then fitting")
	flag.IntVar(&course.Growth, "growth", 55, "how many more matches each round plays than the last")
	flag.IntVar(&course.Work, "work", 600, "for a move")
	out := flag.String("out", "weights.bin", "the file to write")
	flag.Parse()

	weights, err := tronai.Fit(course, os.Stderr)
	if err == nil {
		err = os.WriteFile(*out, weights, 0o644)
	}
	botkit.Exit("tronfit", err)
}
