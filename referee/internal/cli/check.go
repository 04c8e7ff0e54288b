package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/check"
	"botmatch/referee/internal/text/escape"
)

func checkCommand() *cli.Command {
	isForSeveral := func(flag cli.Flag) bool {
		return slices.Contains([]string{"matches", "keep-seats", "jobs"}, flag.Names()[0])
	}
	return &cli.Command{
		Name:      "check",
		Usage:     "find out whether a bot speaks the protocol",
		UsageText: "referee check [flags] BOT",
		Description: `Goes through launch, handshake, moves in each seat against randbot, timing and
exit, and says what to change. It also tells whether the bot repeats its moves
under one REFEREE_SEED, and whether it flushes its answers. The exit status is 1
if a step fails; a note does not count.

Example:
  referee check ./mybot --game tank`,
		Flags:  withSeedOne(slices.DeleteFunc(playFlags(), isForSeveral)),
		Action: checkBot,
	}
}

func checkBot(c *cli.Context) error {
	if c.NArg() != 1 {
		return usageError(c, "name one bot, as in `referee check ./mybot`; a command goes in quotes")
	}
	settings := readSettings(c)
	settings.Seed = cmp.Or(settings.Seed, new(uint64(1)))
	p, err := settings.Resolve()
	if err != nil {
		return err
	}
	table := check.Table(p)
	args := append(c.Args().Slice(), slices.Repeat([]string{"randbot"}, table-1)...)
	s, err := prepare(c, settings, table, args, build.Options{})
	if err != nil {
		return err
	}
	defer s.close()
	if s.bots[0].Human {
		return errors.New("a human can play only in `referee run`")
	}
	station := s.runner.Station(0)
	defer station.Close()
	report, err := check.Run(c.Context, station, s.Plan, s.bots, func(step check.Step) {
		if !c.Bool("json") {
			fmt.Print(step) // a closed stdout is noticed below
		}
	})
	if err != nil {
		return err
	}
	verdict := "is ready to play"
	if !report.Passed {
		verdict = "is not ready to play"
	}
	if c.Bool("json") {
		err = escape.JSON(os.Stdout, report)
	} else {
		_, err = fmt.Printf("\n%s %s %s\n", report.Bot, verdict, report.Game)
	}
	if err == nil && !report.Passed {
		return errUnmet
	}
	return err
}
