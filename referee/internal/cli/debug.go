package cli

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/debug"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/report"
)

func debugCommand() *cli.Command {
	return &cli.Command{
		Name:      "debug",
		Usage:     "stop a bot at a turn of a recorded match, in a debugger",
		UsageText: "referee debug [flags] [RECORD] BOT",
		Description: `The bot is sent what its seat was sent, and is stopped as it reads the request of
that turn. Without a record, the last run is opened.

Examples:
  referee debug lost.jsonl ./mybot --turn 40
  referee debug mybot --no-debugger`,
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "match", Base: 10, Usage: "the match whose index is `K`", DefaultText: "the first"},
			&cli.StringFlag{Name: "seat", Usage: "the `SEAT` to take, or its bot's label", DefaultText: "the bot's own"},
			&cli.IntFlag{Name: "turn", Base: 10, Usage: "stop at turn `N`", DefaultText: "that of its fault, or its last"},
			&cli.StringFlag{Name: "debugger", Usage: "its `NAME`: gdb, lldb, pdb, jdb, dlv or node", DefaultText: "the first that suits"},
			&cli.BoolFlag{Name: "no-debugger", Usage: "only show the bot's answer and stderr at that turn"},
			sanitizeFlag(),
		},
		Action: debugBot,
	}
}

func debugBot(c *cli.Context) (err error) {
	if c.NArg() < 1 || c.NArg() > 2 {
		return usageError(c, "name a record and a bot, as in `referee debug lost.jsonl ./mybot`")
	}
	source := record.Source{Path: c.Args().First(), Index: ifSet(c, "match", c.Int), Notes: os.Stderr}
	if c.NArg() == 1 {
		if source.Path, err = lastRun(); err != nil {
			return err
		}
	}
	s := &debug.Session{In: os.Stdin, Out: os.Stdout}
	if s.Match, err = source.Pick(c.Context); err != nil {
		return err
	}
	s.Bot, err = buildOne(c, c.Args().Get(c.NArg()-1), build.Options{Debug: !c.Bool("no-debugger"), Sanitize: s.Match.Limits.Sanitize})
	if err == nil && c.IsSet("seat") {
		s.Seat, err = s.Match.FindSeat(c.String("seat"))
	} else if err == nil {
		s.Seat, err = debug.UsualSeat(s.Match, s.Bot)
	}
	if s.Turn = c.Int("turn"); err == nil && !c.IsSet("turn") {
		s.Turn, err = debug.UsualTurn(s.Match, s.Seat)
	}
	if err == nil && !c.Bool("no-debugger") {
		s.Debugger, err = debug.Find(c.String("debugger"), s.Bot)
	}
	if err != nil {
		return err
	}
	s.Differs = func(a debug.Answer) { fmt.Println(report.Divergence(s, a)) }
	s.Stops = func(turn int) { fmt.Println(report.Stop(s, turn)) }
	s.Answered = func(a debug.Answer) { fmt.Println(report.Answer(s, a)) }
	return s.Run(c.Context)
}

func sanitizeFlag() cli.Flag {
	return &cli.BoolFlag{Name: "sanitize", Usage: settings.Find("sanitize").Help}
}

func buildOne(c *cli.Context, arg string, options build.Options) (build.Bot, error) {
	options.Progress, options.Sanitize = os.Stderr, options.Sanitize || c.Bool("sanitize")
	bots, err := build.Resolve(c.Context, []string{arg}, options)
	switch {
	case err != nil:
		return build.Bot{}, err
	case bots[0].Human:
		return build.Bot{}, match.ErrNoPerson
	}
	return bots[0], nil
}
