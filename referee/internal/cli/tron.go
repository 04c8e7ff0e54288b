package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/show/terminal"
)

func tronCommand() *cli.Command {
	return &cli.Command{
		Name:      "tron",
		Usage:     "play Tron with the flags of the CS 1410 course runner",
		UsageText: "referee tron [-bots A B] [-map FILE] [-multi_test N] [-no_image] [-no_color] [-max_wait SECONDS] [-image_delay SECONDS]",
		Description: `The names random, wall, ta1 and ta2 are the course's bots, and student is your own:
the current folder. Any other is a bot as in referee run.

Examples:
  referee tron -bots student wall -map maps/joust.txt
  referee tron -bots student ta2 -multi_test 100 -no_image`,
		Flags: []cli.Flag{
			listFlag{&cli.StringSliceFlag{Name: "bots", KeepSpace: true, Usage: "the two bots, `A B`; A moves first", DefaultText: "random random"}},
			&cli.StringFlag{Name: "map", Aliases: []string{"maps"}, Value: "empty_room", Usage: "a bundled map or a `FILE`"},
			&cli.IntFlag{Name: "multi_test", Base: 10, Usage: "play `N` matches, each bot moving first in half, and count the wins", DefaultText: "one match, drawn"},
			&cli.BoolFlag{Name: "no_image", Usage: "do not print the boards"},
			&cli.BoolFlag{Name: "no_color", Usage: "print without colour"},
			&cli.StringFlag{Name: "max_wait", Value: "0.3", Usage: "the `SECONDS` that a bot has for a move, or 0 for no limit"},
			&cli.StringFlag{Name: "image_delay", Value: "0.2", Usage: "the `SECONDS` between boards"},
			&cli.Uint64Flag{Name: "seed", Base: 10, Usage: "the same `N` gives the same matches", DefaultText: "random"},
		},
		Action: playTron,
	}
}

func playTron(c *cli.Context) error {
	if c.NArg() > 0 {
		return usageError(c, "unexpected %q: the bots follow -bots, and the map follows -map", c.Args().First())
	}
	delay, err := plan.ParseDuration(c.String("image_delay"))
	if err != nil {
		return fmt.Errorf("-image_delay: %w", err)
	}
	s, err := prepareTron(c)
	if err != nil {
		return err
	}
	defer s.close()
	screen, err := newScreen(c, s)
	if err != nil {
		return err
	}
	defer screen.close()
	if c.Bool("no_color") {
		screen.console.Style, screen.echo.NoColour = terminal.Style{}, true
	}
	several := c.IsSet("multi_test")
	if screen.person == nil { // a person needs the board, and sets the pace
		screen.pace = nil
		if !several && !c.Bool("no_image") {
			screen.pace = terminal.Steady(delay)
		}
	}
	store := &record.Store{KeepLast: true}
	if err := store.Open(); err != nil {
		return err
	}
	r := &series{session: s, screen: screen, store: store, quiet: several, tally: report.NewTally(s.Game, s.bots)}
	err = match.InOrder(c.Context, s.runner, s.Series(s.bots), r.play, r.report)
	screen.close()
	if err = errors.Join(err, store.Close()); several {
		_, writeErr := fmt.Print(r.tally.Text(s.Seed))
		err = errors.Join(err, writeErr)
	}
	return errors.Join(err, screen.console.Err())
}

// prepareTron translates the course's flags and its names for bots.
func prepareTron(c *cli.Context) (*session, error) {
	bots := []string{"random", "random"}
	if c.IsSet("bots") {
		bots = slices.Clone(c.StringSlice("bots"))
	}
	if len(bots) != 2 {
		return nil, usageError(c, "-bots takes 2 bots, not %d", len(bots))
	}
	courseBots := map[string]string{
		"random": "randbot", "wall": "wallbot", "student": ".",
		"ta1": "tronbot --strategy reach", "ta2": "tronbot --strategy voronoi",
	}
	twins := bots[0] == bots[1]
	for i, name := range bots {
		if name == "student" {
			if _, err := build.Resolve(c.Context, []string{"."}, build.Options{Progress: os.Stderr}); err != nil {
				return nil, fmt.Errorf("student is the bot in the current folder; `referee new python mybot` writes one, to run from inside mybot\n%w", err)
			}
		}
		if bot, ok := courseBots[name]; ok && twins {
			bots[i] = fmt.Sprintf("%s#%d=%s", name, i+1, bot)
		} else if ok {
			bots[i] = name + "=" + bot
		}
	}
	s, err := prepare(c, plan.Settings{
		Game: "tron", Maps: []string{c.String("map")}, Timeout: c.String("max_wait"),
		Matches: ifSet(c, "multi_test", c.Int), Seed: ifSet(c, "seed", c.Uint64),
	}, len(bots), bots, build.Options{})
	if bad, ok := errors.AsType[*plan.SettingError](err); ok {
		if flag := map[string]string{"timeout": "-max_wait", "matches": "-multi_test"}[bad.Flag]; flag != "" {
			return nil, fmt.Errorf("%s: %w", flag, bad.Err)
		}
	}
	return s, err
}
