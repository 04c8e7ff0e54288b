package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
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
	delay, err := settings.ParseDuration(inSeconds(c.String("image_delay")))
	if err != nil {
		return fmt.Errorf("-image_delay: %w", err)
	}
	s, err := prepareTron(c)
	if err != nil {
		return err
	}
	defer s.Close()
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
	r := &series{session: s, screen: screen, last: new(record.LastRun), quiet: several, summed: several}
	return errors.Join(r.play(c.Context), screen.console.Err())
}

// inSeconds gives a bare number the unit that the course's flags have, however large it is.
func inSeconds(value string) string {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		return value + "s"
	}
	return value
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
	values := settings.Values{}
	values.Set("map", c.String("map"))
	if c.IsSet("seed") {
		values.Set("seed", c.String("seed"))
	}
	values.Set("timeout", inSeconds(c.String("max_wait")))
	if c.IsSet("multi_test") {
		values.Set("matches", c.String("multi_test"))
	}
	s, err := prepareTable(c, values, bots)
	if bad, ok := errors.AsType[*settings.Error](err); ok {
		if flag := map[string]string{"timeout": "-max_wait", "matches": "-multi_test"}[bad.Setting.Name]; flag != "" {
			return nil, fmt.Errorf("%s: %w", flag, bad.Err)
		}
	}
	return s, err
}
