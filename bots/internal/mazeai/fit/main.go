//go:build fit

// Fit computes mazebot's weights from a fixed seed, and writes them to a file. scripts/fit-maze runs it.
//
//	fit rule FILE     the rule of thumb
//	fit network FILE  the network for three coins
package main

import (
	"errors"
	"math/rand/v2"
	"os"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/mazeai"
)

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	fitters := map[string]func(*rand.Rand) ([]byte, error){"rule": mazeai.FitRule, "network": mazeai.FitNetwork}
	if len(args) != 2 || fitters[args[0]] == nil {
		return errors.New("usage: fit rule|network FILE")
	}
	weights, err := fitters[args[0]](botkit.NewRand(1))
	if err != nil {
		return err
	}
	return os.WriteFile(args[1], weights, 0o644)
}
