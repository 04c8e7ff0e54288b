package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/check"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

func checkCommand() *cli.Command {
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
		Flags:  append(settingFlags(allBut("matches", "keep-seats", "jobs"), map[string]string{"seed": "1"}), jsonFlag()),
		Action: checkBot,
	}
}

func checkBot(c *cli.Context) error {
	if c.NArg() != 1 {
		return usageError(c, "name one bot, as in `referee check ./mybot`; a command goes in quotes")
	}
	values := readSettings(c)
	values.Default("seed", "1")
	p, err := values.Resolve()
	if err != nil {
		return err
	}
	table := check.Table(p)
	args := append(c.Args().Slice(), slices.Repeat([]string{"randbot"}, table-1)...)
	s, err := prepare(c, p, table, args, build.Options{})
	if err != nil {
		return err
	}
	defer s.Close()
	result, err := check.Run(c.Context, s.local, p, s.bots, func(step check.Step) {
		if !c.Bool("json") {
			fmt.Print(report.Step(step)) // a closed stdout is noticed below
		}
	})
	if err != nil {
		return err
	}
	verdict := "is ready to play"
	if !result.Passed {
		verdict = "is not ready to play"
	}
	if c.Bool("json") {
		err = escape.JSON(os.Stdout, result)
	} else {
		_, err = fmt.Printf("\n%s %s %s\n", result.Bot, verdict, result.Game)
	}
	if err == nil && !result.Passed {
		return errUnmet
	}
	return err
}
