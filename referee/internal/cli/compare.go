package cli

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/compare"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

const (
	noWorseMargin = 30   // Elo
	largestElo    = 2000 // beyond which an expected score is as good as 0 or 1
)

func compareCommand() *cli.Command {
	flags := append(settingFlags(allBut("matches", "keep-seats"), map[string]string{"map": "varied"}), jsonFlag())
	return &cli.Command{
		Name:      "compare",
		Usage:     "play until it is known whether a new bot is stronger than an old one",
		UsageText: "referee compare [flags] NEW OLD",
		Description: `A sequential test on pairs of matches, from varied starts unless --map or --set
says which to use. The exit status is 0 only if the verdict is "accepted".

Examples:
  referee compare ./mybot ./mybot-yesterday
  referee compare new/bot.py base/bot.py --no-worse`,
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "no-worse", Usage: "ask whether NEW has not become weaker: --elo0 -30 --elo1 0"},
			&cli.Float64Flag{Name: "elo0", Usage: "a gain of `ELO` is to be rejected"},
			&cli.Float64Flag{Name: "elo1", Value: 20, Usage: "a gain of `ELO` is to be accepted"},
			&cli.Float64Flag{Name: "alpha", Value: 0.05, Usage: "the `CHANCE` of accepting a gain of --elo0"},
			&cli.Float64Flag{Name: "beta", Value: 0.05, Usage: "the `CHANCE` of rejecting a gain of --elo1"},
			&cli.IntFlag{Name: "max-matches", Aliases: []string{"matches"}, Base: 10, Value: 10_000, Usage: "give up after `N` matches"},
			&cli.IntFlag{Name: "players", Base: 10, Usage: "the bots fill `N` seats in turn; with 1, each plays alone", DefaultText: "2, or the fewest that the game allows"},
		}, append(flags, coordinatorFlags()...)...),
		Action: compareBots,
	}
}

func compareBots(c *cli.Context) error {
	test, err := readQuestion(c)
	if err != nil {
		return err
	}
	values := readSettings(c).WithVariedStarts()
	delete(values, "matches") // here it is another name for --max-matches
	p, err := values.Resolve()
	if err != nil {
		return err
	}
	players, err := readPlayers(c, p.Game, 2)
	if err != nil {
		return err
	}
	v, err := prepare(c, p, players, c.Args().Slice(), build.Options{})
	if err != nil {
		return err
	}
	defer v.Close()
	test.Plan, test.Bots, test.Players = p, v.bots, players
	v.meter.Start(0, 0)
	played, err := test.Run(c.Context, v.Pool, func(r *compare.Result) { v.meter.Set(r.Matches, report.ComparisonStatus(r)) })
	if v.meter.Stop(); err != nil && c.Err() == nil {
		return err
	}
	result := report.NewComparison(played)
	var printErr error
	if c.Bool("json") {
		printErr = escape.JSON(os.Stdout, result)
	} else {
		_, printErr = fmt.Print(result.Text())
	}
	for _, warning := range result.Warnings {
		warn(warning)
	}
	if err = errors.Join(err, printErr); err == nil && result.Verdict != compare.Accepted {
		return errUnmet
	}
	return err
}

func readQuestion(c *cli.Context) (*compare.Test, error) {
	t := &compare.Test{
		SPRT:       stats.SPRT{Elo0: c.Float64("elo0"), Elo1: c.Float64("elo1"), Alpha: c.Float64("alpha"), Beta: c.Float64("beta")},
		MaxMatches: c.Int("max-matches"),
	}
	if c.Bool("no-worse") && !c.IsSet("elo0") {
		t.Elo0 = -noWorseMargin
	}
	if c.Bool("no-worse") && !c.IsSet("elo1") {
		t.Elo1 = 0
	}
	switch {
	case c.NArg() != 2:
		return nil, usageError(c, "name two bots, the new one and then the old, as in `referee compare ./mybot ./mybot-yesterday`")
	case !(math.Abs(t.Elo0) <= largestElo && math.Abs(t.Elo1) <= largestElo):
		return nil, usageError(c, "--elo0 and --elo1 must lie between -%d and %[1]d", largestElo)
	case t.Elo0 >= t.Elo1:
		return nil, usageError(c, "--elo0 (%g) must be less than --elo1 (%g)", t.Elo0, t.Elo1)
	case !(t.Alpha > 1e-100 && t.Beta > 1e-100 && t.Alpha+t.Beta < 1):
		return nil, usageError(c, "--alpha and --beta are chances above 0, such as 0.05, whose sum is less than 1")
	case t.MaxMatches < 2:
		return nil, usageError(c, "--max-matches must be at least 2, since matches are played in pairs")
	}
	return t, nil
}
