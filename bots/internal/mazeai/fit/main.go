//go:build fit

// Fit computes mazebot's weights from a fixed seed, for scripts/fit-maze, and measures the limits of the game, for scripts/strength.
//
//	fit rule FILE             the rule of thumb
//	fit network FILE          the network for three coins
//	fit instinct FILE         the network for the risk of being shut in
//	fit temper FILE           the weights of play among rivals
//	fit crowds|mixed SEEDS    deaths among 25 nearest, or among 25 mixed rivals
//	fit optimum               the best possible play alone with no gems
//	fit ceiling BOARDS LINES  a bound on any play alone
package main

import (
	"errors"
	"math/rand/v2"
	"os"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/mazeai"
)

var errUsage = errors.New("usage: fit rule|network|instinct|temper FILE, fit crowds|mixed SEEDS, fit optimum, or fit ceiling BOARDS LINES")

func main() { botkit.Exit("fit", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	fitters := map[string]func(*rand.Rand) ([]byte, error){
		"rule": mazeai.FitRule, "network": mazeai.FitNetwork, "instinct": mazeai.FitInstinct, "temper": mazeai.FitTemper,
	}
	fitter := fitters[args[0]]
	if fitter == nil || len(args) != 2 {
		return report(args[0], args[1:])
	}
	weights, err := fitter(botkit.NewRand(1))
	if err != nil {
		return err
	}
	return os.WriteFile(args[1], weights, 0o644)
}

func report(name string, args []string) error {
	var counts []int
	for _, arg := range args {
		count, err := strconv.Atoi(arg)
		if err != nil || count < 2 {
			return errors.Join(errUsage, errors.New("a count is a whole number from 2"))
		}
		counts = append(counts, count)
	}
	switch {
	case (name == "crowds" || name == "mixed") && len(counts) == 1:
		mazeai.ReportCrowds(os.Stdout, counts[0], name == "mixed")
	case name == "optimum" && len(counts) == 0:
		mazeai.ReportOptimum(os.Stdout)
	case name == "ceiling" && len(counts) == 2:
		mazeai.ReportCeiling(os.Stdout, counts[0], counts[1])
	default:
		return errUsage
	}
	return nil
}
