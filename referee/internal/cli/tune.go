package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/tune"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/show/site"
	"botmatch/referee/internal/text/escape"
)

func tuneCommand() *cli.Command {
	return &cli.Command{
		Name:      "tune",
		Usage:     "find good values for a bot's parameters",
		UsageText: "referee tune [flags] BOT --param NAME=START:LEAST:MOST...",
		Description: `Each {NAME} in the bot's command is replaced by a value. A parameter with no such place
is an environment variable. It is whole if its three numbers are: write 1.0 if it is not.
The result is compared with the start, on fresh seeds.

Examples:
  referee tune "./mybot --greed {greed}" --param greed=0.5:0:2 --out tuned
  referee tune "python3 bot.py" --param DEPTH=3:1:8 --against tronbot wallbot`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "param", Usage: "tune `NAME=START:LEAST:MOST`; may be repeated"},
			listFlag{&cli.StringSliceFlag{Name: "against", Usage: "play each `BOT` up to the next flag, and not itself", KeepSpace: true}},
			&cli.IntFlag{Name: "max-matches", Base: 10, Value: 10_000, Usage: "play at most `N` matches, a fifth of them to compare"},
			&cli.IntFlag{Name: "players", Base: 10, Usage: "two bots fill `N` seats in turn; with 1, each plays alone", DefaultText: "2, or the fewest that the game allows"},
			&cli.StringFlag{Name: "out", Usage: "store the steps and their plot in `DIR`; the same command then resumes"},
			jsonFlag(),
		}, settingFlags(allBut("matches", "keep-seats"), map[string]string{"map": "varied"}), coordinatorFlags()),
		Action: tuneBot,
	}
}

func tuneBot(c *cli.Context) error {
	t, err := readTuning(c)
	if err != nil {
		return err
	}
	s, err := prepare(c, t.Plan, t.Players, append(c.Args().Slice(), c.StringSlice("against")...), build.Options{Hash: true})
	if err != nil {
		return err
	}
	defer s.Close()
	t.Bot, t.Against = s.bots[0], s.bots[1:]
	if err := tune.CheckCommand(t.Bot, t.Params); err != nil {
		return err
	}
	for _, p := range t.Params {
		fmt.Fprintf(os.Stderr, "tuning %s: %s\n", p.Name, report.Range(p))
	}
	started := false
	result, err := t.Run(c.Context, s.Pool, func(matches int) {
		if !started { // only now is it known how many were stored
			s.meter.Start(matches-1, t.MaxMatches)
		}
		started = true
		s.meter.Set(matches, "")
	})
	if started {
		s.meter.Stop()
	}
	if result == nil || err != nil && c.Err() == nil {
		return err
	}
	printErr := printTuned(c, report.NewTuned(result))
	if err != nil {
		fmt.Fprintln(os.Stderr, escape.Line(howToResume(c)))
	}
	return errors.Join(err, printErr)
}

func readTuning(c *cli.Context) (t *tune.Tuning, err error) {
	t = &tune.Tuning{MaxMatches: c.Int("max-matches"), Out: c.String("out")}
	switch {
	case c.NArg() != 1 || !c.IsSet("param"):
		return nil, usageError(c, "name one bot, in quotes, and a --param for each parameter, as in `referee tune \"./mybot --greed {greed}\" --param greed=0.5:0:2`")
	case t.MaxMatches < tune.LeastMatches:
		return nil, usageError(c, "--max-matches must be at least %d", tune.LeastMatches)
	case c.IsSet("out") && t.Out == "":
		return nil, usageError(c, "--out needs a folder's name")
	}
	if t.Params, err = tune.ParseParams(c.StringSlice("param")); err != nil {
		return nil, err
	}
	values := readSettings(c).WithVariedStarts()
	tune.UseStoredSeed(t.Out, values)
	if t.Plan, err = values.Resolve(); err != nil {
		return nil, err
	}
	if t.Players, err = readPlayers(c, t.Plan.Game, 2); t.Players == 1 && c.IsSet("against") {
		return nil, usageError(c, "--against needs opponents' seats, and here each bot plays alone")
	}
	return t, err
}

func printTuned(c *cli.Context, tuned *report.Tuned) error {
	err := printFindings(c, tuned, tuned.Warnings)
	if !c.IsSet("out") {
		return err
	}
	path, pageErr := site.WriteTuning(c.String("out"), tuned)
	if pageErr == nil {
		fmt.Fprintln(os.Stderr, "wrote", escape.Line(path))
	}
	return errors.Join(err, pageErr)
}
