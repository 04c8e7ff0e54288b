package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/text/escape"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Name:        "build",
		Usage:       "build a bot, and print the path of its program",
		UsageText:   "referee build [flags] BOT",
		Description: "For Java that is the folder of its classes, and for a script the script.\n\nExample:\n  referee build bot.cpp --sanitize",
		Flags:       []cli.Flag{sanitizeFlag(), &cli.BoolFlag{Name: "debug", Usage: "build it unoptimised, as referee debug does"}},
		Action: func(c *cli.Context) error {
			if c.NArg() != 1 {
				return usageError(c, "name one bot, as in `referee build ./mybot`")
			}
			bot, err := buildOne(c, c.Args().First(), build.Options{Debug: c.Bool("debug")})
			if err == nil {
				_, err = fmt.Println(escape.Line(bot.Program))
			}
			return err
		},
	}
}
