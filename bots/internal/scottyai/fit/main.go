//go:build fit

// Fit trains scottybot's network from a fixed seed, and writes it to a file. scripts/fit-scotty runs it.
package main

import (
	"errors"
	"os"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/scottyai"
)

const boards = 150_000

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: fit FILE")
	}
	weights, err := scottyai.Train(boards, botkit.NewRand(1))
	if err != nil {
		return err
	}
	return os.WriteFile(args[0], weights, 0o644)
}
