//go:build fit

// Fit tunes shipbot from a fixed seed, and writes the result to a file. scripts/fit-spaceships runs it.
package main

import (
	"errors"
	"os"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/shipai"
)

const (
	tables = 700
	work   = 30
)

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: fit FILE")
	}
	weights, err := shipai.Tune(tables, work, botkit.NewRand(1))
	if err != nil {
		return err
	}
	return os.WriteFile(args[0], weights, 0o644)
}
