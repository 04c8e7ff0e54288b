//go:build fit

// Tronfit learns the Tron champion's evaluation. As "tronfit play", it is the champion with any pruning given in
// SWING, DOUBT, REDUCTION and RUN, for referee tune. scripts/fit-tron runs both. As "tronfit solve", it prints the
// seat that wins the map on its standard input with best play. The build tag keeps it from being installed with the bots.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

func main() {
	if len(os.Args) > 1 && os.Args[1] == "play" {
		os.Args = os.Args[1:]
		play()
	}
	if len(os.Args) > 1 && os.Args[1] == "solve" {
		botkit.Exit("tronfit", solve())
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
	pruning := tronai.TunedPruning()
	for name, setting := range map[string]*int{"SWING": &pruning.Swing, "DOUBT": &pruning.Doubt, "REDUCTION": &pruning.Reduction, "RUN": &pruning.Run} {
		var err error
		if *setting, err = strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(*setting))); err != nil {
			botkit.Exit("tronfit", fmt.Errorf("%s must be a whole number: %w", name, err))
		}
	}
	best := func(c botkit.Config) botkit.Player { return tronai.Best(c.Rand, c.Effort, pruning) }
	botkit.Bot{Name: "tronfit", Game: tron.Game, Strategies: []botkit.Strategy{{Name: "best", New: best}}}.Main()
}

func solve() error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	state, err := tron.Game.Start(game.Setup{Players: 2, Map: game.Map{Name: "the map", Text: string(text)}})
	if err != nil {
		return err
	}
	position, err := tron.Parse(botkit.Lines(state))
	if err != nil {
		return err
	}
	first, err := tronai.Solve(position)
	if err != nil {
		return err
	}
	winner := tron.Game.Seats[1]
	if first {
		winner = tron.Game.Seats[0]
	}
	_, err = fmt.Println(winner)
	return err
}
