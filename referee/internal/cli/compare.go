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
	"botmatch/referee/internal/text/phrase"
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
  referee compare ./mybot ./mybot-yesterday --out compared
  referee compare new/bot.py base/bot.py --no-worse`,
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "no-worse", Usage: "ask whether NEW has not become weaker: --elo0 -30 --elo1 0"},
			&cli.Float64Flag{Name: "elo0", Usage: "a gain of `ELO` is to be rejected"},
			&cli.Float64Flag{Name: "elo1", Value: 20, Usage: "a gain of `ELO` is to be accepted"},
			&cli.Float64Flag{Name: "alpha", Value: 0.05, Usage: "the `CHANCE` of accepting a gain of --elo0"},
			&cli.Float64Flag{Name: "beta", Value: 0.05, Usage: "the `CHANCE` of rejecting a gain of --elo1"},
			&cli.IntFlag{Name: "max-matches", Aliases: []string{"matches"}, Base: 10, Value: 10_000, Usage: "give up after `N` matches"},
			&cli.IntFlag{Name: "players", Base: 10, Usage: "the bots fill `N` seats in turn; with 1, each plays alone", DefaultText: "2, or the fewest that the game allows"},
			&cli.StringFlag{Name: "out", Usage: "store the matches in `DIR`, to be watched; the same command then resumes"},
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
	compare.UseStoredSeed(test.Out, values)
	p, err := values.Resolve()
	if err != nil {
		return err
	}
	players, err := readPlayers(c, p.Game, 2)
	if err != nil {
		return err
	}
	v, err := prepare(c, p, players, c.Args().Slice(), build.Options{Hash: test.Out != ""})
	if err != nil {
		return err
	}
	defer v.Close()
	test.Plan, test.Bots, test.Players = p, v.bots, players
	started := false
	played, err := test.Run(c.Context, v.Pool, func(r *compare.Result) {
		if !started { // only now is it known how many were stored
			v.meter.Start(r.Recalled, 0)
		}
		started = true
		v.meter.Set(r.Matches, report.ComparisonStatus(r))
	})
	if started {
		v.meter.Stop()
	}
	if played == nil || err != nil && c.Err() == nil {
		return err
	}
	if played.Recalled > 0 {
		fmt.Fprintf(os.Stderr, "%s had %s already\n", escape.Line(test.Out), phrase.Count(played.Recalled, "match"))
	}
	printErr := printComparison(c, report.NewComparison(played))
	if err != nil {
		fmt.Fprintln(os.Stderr, escape.Line(howToResume(c)))
	}
	if err = errors.Join(err, printErr); err == nil && played.Verdict != compare.Accepted {
		return errUnmet
	}
	return err
}

// printFindings prints a report as JSON or as text, and then its warnings.
func printFindings(c *cli.Context, findings interface{ Text() string }, warnings []string) (err error) {
	if c.Bool("json") {
		err = escape.JSON(os.Stdout, findings)
	} else {
		_, err = fmt.Print(findings.Text())
	}
	for _, warning := range warnings {
		warn(warning)
	}
	return err
}

func printComparison(c *cli.Context, result *report.Comparison) error {
	err := printFindings(c, result, result.Warnings)
	if warning := writeReportFile(os.Getenv("GITHUB_STEP_SUMMARY"), os.O_APPEND, result.StepSummary); warning != nil {
		warn("no step summary: " + warning.Error())
	}
	return err
}

func readQuestion(c *cli.Context) (*compare.Test, error) {
	t := &compare.Test{
		SPRT:       stats.SPRT{Elo0: c.Float64("elo0"), Elo1: c.Float64("elo1"), Alpha: c.Float64("alpha"), Beta: c.Float64("beta")},
		MaxMatches: c.Int("max-matches"),
		Out:        c.String("out"),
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
	case c.IsSet("out") && t.Out == "":
		return nil, usageError(c, "--out needs a folder's name")
	case t.MaxMatches < 2:
		return nil, usageError(c, "--max-matches must be at least 2, since matches are played in pairs")
	}
	return t, nil
}
