//go:build fit

// Fit computes the data of the Connect Four strategies from fixed seeds, and
// writes it to a file. scripts/fit-connect4 runs it.
//
//	fit order FILE    the weights of the solver's order of moves
//	fit threats FILE  the weights by which dlmm-plus judges a position
//	fit book FILE     the opening book
package main

import (
	"errors"
	"os"

	"botmatch/bots/internal/botkit"
)

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) == 2 {
		switch path := args[1]; args[0] {
		case "order":
			return os.WriteFile(path, fitOrder(), 0o644)
		case "threats":
			return os.WriteFile(path, fitThreats(), 0o644)
		case "book":
			return writeBook(path)
		}
	}
	return errors.New("usage: fit order|threats|book FILE")
}
