//go:build fit

// Fit tunes tankbot from a fixed seed, and writes the result to a file. scripts/fit-tank runs it.
package main

import (
	"errors"
	"os"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tankai"
)

const (
	starts = 600
	work   = 1000
)

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: fit FILE")
	}
	return os.WriteFile(args[0], tankai.Tune(starts, work, botkit.NewRand(1)), 0o644)
}
