package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/check"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "find out whether a bot speaks the protocol, or a game of your own behaves",
		UsageText: "referee check [flags] BOT\n   referee check --game PATH",
		Description: `Goes through launch, handshake, moves in each seat against randbot, timing and
exit, and says what to change. It also tells whether the bot repeats its moves
under one REFEREE_SEED, and whether it flushes its answers. The exit status is 1
if a step fails; a note does not count.

With no bot, it plays a game of your own at random, and shows any exchange that is wrong.

Examples:
  referee check ./mybot --game tank
  referee check --game nim/`,
		Flags:  append(settingFlags(allBut("matches", "keep-seats", "jobs"), map[string]string{"seed": "1"}), jsonFlag()),
		Action: checkAction,
	}
}

func checkAction(c *cli.Context) error {
	values := readSettings(c)
	values.Default("seed", "1")
	each := func(step check.Step) {
		if !c.Bool("json") {
			fmt.Print(report.Step(step)) // a closed stdout is noticed below
		}
	}
	var result check.Report
	p, err := values.Resolve()
	switch failure, isGames := errors.AsType[*engine.Error](err); {
	case isGames && c.NArg() == 0:
		result, err = check.Undescribed(failure, each), nil
	case err != nil:
	case c.NArg() == 1:
		result, err = checkBot(c, p, each)
	case c.NArg() == 0 && p.Own != nil:
		result, err = check.Game(c.Context, p, each)
	default:
		err = usageError(c, "name one bot, as in `referee check ./mybot`; a command goes in quotes")
	}
	if err != nil {
		return err
	}
	if c.Bool("json") {
		err = escape.JSON(os.Stdout, result)
	} else {
		_, err = fmt.Printf("\n%s\n", report.Checked(result))
	}
	if err == nil && !result.Passed {
		return errUnmet
	}
	return err
}

func checkBot(c *cli.Context, p *settings.Plan, each func(check.Step)) (check.Report, error) {
	table, opponent := check.Table(p), "randbot"
	if opening, _ := p.Opening(table, p.Maps[0]); p.Own != nil && !strings.Contains(opening, "\nCHOICE ") { // which randbot needs
		opponent = c.Args().First()
	}
	s, err := prepare(c, p, table, append(c.Args().Slice(), slices.Repeat([]string{opponent}, table-1)...), build.Options{})
	if err != nil {
		return check.Report{}, err
	}
	defer s.Close()
	return check.Run(c.Context, s.local, p, s.bots, each)
}
