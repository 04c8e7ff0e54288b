package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/starter"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/text/escape"
)

func newCommand() *cli.Command {
	return &cli.Command{
		Name:      "new",
		Usage:     "write a working starter bot or game, as a folder",
		UsageText: "referee new LANGUAGE DIR [--game GAME]\n   referee new game LANGUAGE DIR",
		Description: `LANGUAGE is python, javascript, cpp, java or go. The folder gets a bot that plays
any safe move, and a suite for referee test. No file is ever overwritten.
In its place, vg101, tron41 or cmimc writes a bot in the form of that contest's handout.

Examples:
  referee new python mybot
  referee new game python nim
  referee new python nimbot --game nim/`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "game", DefaultText: "tron, or the dialect's", Usage: "the `NAME` of a bundled game, or the path of your own"}},
		Action: newBot,
	}
}

func newBot(c *cli.Context) error {
	if c.Args().First() == "game" {
		return newGame(c)
	}
	dir := c.Args().Get(1)
	if c.NArg() != 2 || dir == "" {
		return usageError(c, "name a language (python, javascript, cpp, java or go) and a folder, as in `referee new python mybot`")
	}
	language, err := starter.Find(c.Args().First())
	if err != nil {
		return err
	}
	g, own, err := engine.Find(cmp.Or(c.String("game"), language.UsualGame()), "")
	if err != nil {
		return err
	}
	gameFlag, opponents, ownPath := []string{"--game", g.Name}, starter.Opponents(g), ""
	if own != nil {
		gameFlag[1], ownPath = own.Arg, pathFrom(dir, own.Arg)
	}
	files, err := language.Files(g, ownPath)
	if err != nil {
		return err
	}
	if g.Name == "tron" && own == nil {
		gameFlag, opponents = nil, []string{"wallbot"}
	}
	return writeStarter(dir, files, slices.Concat([]string{"run", dir}, opponents, gameFlag), append([]string{"check", dir}, gameFlag...), []string{"test", dir})
}

func newGame(c *cli.Context) error {
	dir := c.Args().Get(2)
	if c.NArg() != 3 || dir == "" || c.IsSet("game") {
		return usageError(c, "name a language and a folder, as in `referee new game python nim`")
	}
	language, err := starter.Find(c.Args().Get(1))
	if err != nil {
		return err
	}
	files, err := language.GameFiles(dir)
	if err != nil {
		return err
	}
	path := filepath.Clean(dir) + "/"
	return writeStarter(dir, files,
		[]string{"check", "--game", path}, []string{"run", "--game", path, "human", "randbot"}, []string{"new", language.Name, "mybot", "--game", path})
}

// pathFrom names a file as seen from a folder that need not exist. A command stays as it is.
func pathFrom(dir, path string) string {
	from, dirErr := filepath.Abs(dir)
	to, pathErr := filepath.Abs(path)
	relative, relErr := filepath.Rel(from, to)
	if _, err := os.Stat(path); errors.Join(err, dirErr, pathErr, relErr) != nil || filepath.IsAbs(path) {
		return path
	}
	return strings.Replace("./"+relative, "./../", "../", 1)
}

// writeStarter also prints the referee's commands to try next.
func writeStarter(dir string, files []starter.File, next ...[]string) error {
	if err := starter.Write(dir, files); err != nil {
		return err
	}
	var paths, commands []string
	for _, file := range files {
		paths = append(paths, filepath.Join(dir, file.Name))
	}
	for _, words := range next {
		commands = append(commands, "  referee "+escape.Shell(words...))
	}
	_, err := fmt.Print(escape.Text(fmt.Sprintf("Wrote %s.\n\n%s\n\nThen make %s your own.\n", strings.Join(paths, ", "), strings.Join(commands, "\n"), paths[0])))
	return err
}
