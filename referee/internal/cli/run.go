package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/play/record"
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
		Flags: append(settingFlags(allBut(), nil), jsonFlag(),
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
	s, err := prepareTable(c, readSettings(c), c.Args().Slice())
	if err != nil {
		return err
	}
	defer s.Close()
	screen, err := newScreen(c, s)
	if err != nil {
		return err
	}
	defer screen.close()
	r := &series{session: s, screen: screen, json: c.Bool("json"), quiet: c.Bool("quiet"), summed: !c.Bool("json") && s.series().Len() > 1}
	if r.path = c.String("record"); r.path != "" {
		if r.file, err = record.Create(r.path); err != nil {
			return err
		}
		s.Hide(r.path)
	} else if !c.Bool("no-record") {
		r.last = new(record.LastRun)
	}
	if err = r.play(c.Context); err == nil && c.Bool("strict") && !r.sum.Clean() {
		return unmet(errors.New("--strict: a bot had a fault, a late answer or an illegal move"))
	}
	return err
}
