//go:build fit

// Fit computes one of scottybot's files of weights from a fixed seed. scripts/fit-scotty runs it.
package main

import (
	"errors"
	"os"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/scottyai"
)

const (
	trainingBoards = 150_000
	tuningBoards   = 8000
	tuningWork     = 1500
)

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "network":
		return os.WriteFile(args[1], scottyai.Train(trainingBoards, botkit.NewRand(1)), 0o644)
	case len(args) == 2 && args[0] == "temper":
		return os.WriteFile(args[1], scottyai.Tune(tuningBoards, tuningWork, botkit.NewRand(2)), 0o644)
	}
	return errors.New("usage: fit network|temper FILE")
}
