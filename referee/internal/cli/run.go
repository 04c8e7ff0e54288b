package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "play a match, or several",
		UsageText: "referee run [flags] BOT...",
		Description: `A bot is a file, a folder, a command in quotes, a bundled bot's name, or "human".
LABEL=BOT names it in the results.

Examples:
  referee run ./mybot wallbot
  referee run bot.py "tronbot --strategy voronoi" --map joust --matches 20`,
		Flags: playFlags(
			&cli.StringFlag{Name: "record", Usage: "store the matches in `FILE`, for referee replay"},
			&cli.BoolFlag{Name: "no-record", Usage: "do not keep this run for a bare referee replay"},
			&cli.BoolFlag{Name: "strict", Usage: "exit with status 1 on any fault, late answer or illegal move"},
			&cli.BoolFlag{Name: "debug", Usage: "show every message, both ways, on stderr"},
			&cli.BoolFlag{Name: "show", Usage: "draw every turn, even off a terminal"},
			&cli.BoolFlag{Name: "quiet", Usage: "print only the result: no board, and no stderr of the bots"},
			&cli.StringFlag{Name: "delay", Usage: "the `TIME` between the turns that are drawn"},
		),
		Action: run,
	}
}

func run(c *cli.Context) error {
	if c.NArg() == 0 {
		return usageError(c, "name the bots, as in `referee run ./mybot wallbot`")
	}
	if c.IsSet("record") && c.Bool("no-record") {
		return usageError(c, "--record and --no-record contradict each other")
	}
	s, err := prepare(c, readSettings(c), c.NArg(), c.Args().Slice(), build.Options{})
	if err != nil {
		return err
	}
	defer s.close()
	screen, err := newScreen(c, s)
	if err != nil {
		return err
	}
	defer screen.close()
	store := &record.Store{Path: c.String("record"), KeepLast: !c.Bool("no-record")}
	if err := store.Open(); err != nil {
		return err
	}
	s.hide(store.Path)
	r := &series{session: s, screen: screen, store: store, json: c.Bool("json"), quiet: c.Bool("quiet"), tally: report.NewTally(s.Game, s.bots)}
	err = match.InOrder(c.Context, s.runner, s.Series(s.bots), r.play, r.report)
	screen.close()
	if err = errors.Join(err, store.Close()); !r.json && s.Total() > 1 {
		_, writeErr := fmt.Print(r.tally.Text(s.Seed))
		err = errors.Join(err, writeErr)
	}
	if err == nil && c.Bool("strict") && !r.tally.Clean() {
		return unmet(errors.New("--strict: a bot had a fault, a late answer or an illegal move"))
	}
	return err
}

// series is the matches of one `referee run`.
type series struct {
	*session
	screen      *screen
	store       *record.Store
	tally       *report.Tally
	json, quiet bool
}

type played struct {
	spec   match.Spec
	result match.Result
	record *record.Match // nil if it is not kept
}

func (r *series) play(ctx context.Context, station *match.Station, spec match.Spec) (played, error) {
	p := played{spec: spec}
	var err error
	p.result, p.record, err = r.store.Play(ctx, station, spec, r.screen.watch(ctx, spec)...)
	return p, err
}

func (r *series) report(p played) error {
	for _, player := range p.result.Players {
		if player.Fault != nil && player.Fault.Kind == match.FaultBuild {
			return fmt.Errorf("%s %s", player.Label, player.Fault.Detail)
		}
	}
	r.tally.Add(p.spec, &p.result)
	r.screen.endMatch()
	var err error
	switch {
	case r.json:
		err = escape.JSON(os.Stdout, p.result)
	case r.Total() == 1:
		_, err = fmt.Print(report.Match(r.Game, &p.result))
	case !r.quiet:
		_, err = fmt.Printf("match %d: %s\n", p.spec.Index, report.Verdict(r.Game, &p.result))
	}
	return errors.Join(err, r.store.Add(p.record))
}
