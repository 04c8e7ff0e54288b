package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game/text"
	"botmatch/referee/internal/plain"
	"botmatch/referee/internal/tournament"
)

func init() { register(reportCommand) }

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "show the standings of stored tournaments",
		UsageText: "referee report [flags] DIR...",
		Description: `Several folders are merged as shards of one tournament. They may still be being written.

Examples:
  referee report results
  referee report shard-* --format csv`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "the `KIND` of output: text, csv, markdown or json", DefaultText: "text"},
			&cli.BoolFlag{Name: "json", DisableDefaultText: true, Usage: "the same as --format json"},
		},
		Action: report,
	}
}

func report(c *cli.Context) error {
	format, formats := cmp.Or(c.String("format"), "text"), []string{"text", "csv", "markdown", "json"}
	switch {
	case c.NArg() == 0:
		return usageError(c, "name a folder that `referee tournament --out DIR` wrote")
	case !slices.Contains(formats, format):
		return text.Unknown("format", format, formats)
	case c.Bool("json") && c.IsSet("format") && format != "json":
		return usageError(c, "--json and --format %s contradict each other", format)
	case c.Bool("json"):
		format = "json"
	}
	r, err := tournament.Load(c.Args().Slice(), warn, nil)
	if err != nil {
		return err
	}
	return printReport(r, format)
}

func printReport(r *tournament.Report, format string) (err error) {
	switch format {
	case "json":
		err = plain.JSON(os.Stdout, r)
	case "csv":
		_, err = fmt.Print(r.CSV())
	case "markdown":
		_, err = fmt.Print(r.Markdown())
	default:
		_, err = fmt.Print(r.Text())
	}
	for _, warning := range r.Warnings {
		warn(warning)
	}
	return err
}
