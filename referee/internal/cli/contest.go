package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/table"
	"botmatch/referee/typo"
)

// contestAction is a word after `referee contest`.
type contestAction struct {
	name, arguments, usage string
	flag                   string // the one that it takes, if any
	run                    func(c *cli.Context, args []string, site string) error
}

var contestActions = []contestAction{
	{"new", "DIR", "make a folder with a contest.toml to edit", "game",
		func(c *cli.Context, args []string, _ string) error { return server.New(args[0], c.String("game")) }},
	{"roster", "DIR FILE", "add the people in a CSV file, and print a one-time link for each", "public-url",
		func(c *cli.Context, args []string, site string) error {
			return server.Roster(c.Context, args[0], args[1], site)
		}},
	{"link", "DIR ID", "print a new one-time link for a person", "public-url",
		func(c *cli.Context, args []string, site string) error {
			return server.Link(c.Context, args[0], args[1], site)
		}},
	{"token", "DIR ID", "print a new API token for a person", "",
		func(c *cli.Context, args []string, _ string) error { return server.Token(c.Context, args[0], args[1]) }},
	{"reference", "DIR NAME BOT", "add a reference bot: a bundled one, a file or a folder", "",
		func(c *cli.Context, args []string, _ string) error {
			return server.Reference(c.Context, args[0], args[1], args[2])
		}},
	{"backup", "DIR FILE", "write the whole contest to one file", "",
		func(c *cli.Context, args []string, _ string) error { return server.Backup(c.Context, args[0], args[1]) }},
	{"restore", "FILE DIR", "make a contest from a backup, in a new folder", "",
		func(c *cli.Context, args []string, _ string) error {
			return server.Restore(c.Context, args[0], args[1])
		}},
	{"export", "DIR OUT", "write the marks, the active bots and the final into a new folder", "",
		func(c *cli.Context, args []string, _ string) error { return server.Export(c.Context, args[0], args[1]) }},
}

func contestCommand() *cli.Command {
	var rows table.Table
	for _, a := range contestActions {
		rows.Add("  "+a.name+" "+a.arguments, a.usage)
	}
	return &cli.Command{
		Name:      "contest",
		Usage:     "make and look after a contest's folder",
		UsageText: "referee contest ACTION [flags] ARGUMENT...",
		Description: "Each action works while the contest is being served:\n\n" + rows.Text() + `
Examples:
  referee contest new spring --game tron
  referee contest roster spring students.csv > links.csv`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "game", Value: settings.Find("game").Default, Usage: "for new, the `NAME` of a bundled game, or the path of your own"},
			publicURLFlag("for roster and link, the `URL` of the site, if it is not where it was last served"),
		},
		Action: inServer(manageContest),
	}
}

func manageContest(c *cli.Context) error {
	var names []string
	for _, a := range contestActions {
		names = append(names, a.name)
	}
	if c.NArg() == 0 {
		return usageError(c, "name an action: %s", strings.Join(names, ", "))
	}
	i := slices.Index(names, c.Args().First())
	if i < 0 {
		return typo.Unknown("action", c.Args().First(), names)
	}
	action, args := contestActions[i], c.Args().Tail()
	if len(args) != len(strings.Fields(action.arguments)) || slices.Contains(args, "") {
		return usageError(c, "write `referee contest %s %s`", action.name, action.arguments)
	}
	for _, flag := range c.LocalFlagNames() {
		if flag != action.flag {
			return usageError(c, "%s takes no --%s", action.name, flag)
		}
	}
	site, err := readPublicURL(c)
	if err != nil {
		return err
	}
	return action.run(c, args, site)
}
