package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/starter"
	"botmatch/referee/internal/text/escape"
)

func newCommand() *cli.Command {
	return &cli.Command{
		Name:      "new",
		Usage:     "write a working starter bot, as a folder",
		UsageText: "referee new LANGUAGE DIR [--game NAME]",
		Description: `LANGUAGE is python, javascript, cpp, java or go. The folder gets a bot that plays
any safe move, and a suite for referee test. No file is ever overwritten.
In its place, vg101, tron41 or cmimc writes a bot in the form of that contest's handout.

Example:
  referee new python mybot
  referee run mybot wallbot`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "game", DefaultText: "tron, or the dialect's", Usage: "the `NAME` of the game"}},
		Action: newBot,
	}
}

func newBot(c *cli.Context) error {
	dir := c.Args().Get(1)
	if c.NArg() != 2 || dir == "" {
		return usageError(c, "name a language (python, javascript, cpp, java or go) and a folder, as in `referee new python mybot`")
	}
	language, err := starter.Find(c.Args().First())
	if err != nil {
		return err
	}
	g, err := all.Find(cmp.Or(c.String("game"), language.UsualGame()))
	if err != nil {
		return err
	}
	files, err := language.Files(g)
	if err == nil {
		err = starter.Write(dir, files)
	}
	if err != nil {
		return err
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.Join(dir, file.Name))
	}
	gameFlag, opponents := []string{"--game", g.Name}, starter.Opponents(g)
	if g.Name == "tron" {
		gameFlag, opponents = nil, []string{"wallbot"}
	}
	_, err = fmt.Print(escape.Text(fmt.Sprintf("Wrote %s.\n\n  %s\n  %s\n  %s\n\nThen improve %s.\n",
		strings.Join(paths, ", "),
		escape.Shell(slices.Concat([]string{"referee", "run", dir}, opponents, gameFlag)...),
		escape.Shell(append([]string{"referee", "check", dir}, gameFlag...)...),
		escape.Shell("referee", "test", dir), paths[0])))
	return err
}
