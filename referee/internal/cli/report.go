package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/show/site"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/typo"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "show the standings of stored tournaments",
		UsageText: "referee report [flags] DIR...",
		Description: `Several folders are merged as shards of one tournament. They may still be being written.
A folder from referee test --records is taken too.

Examples:
  referee report results --html site
  referee report shard-* --format csv`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "the `KIND` of output: text, csv, markdown or json", DefaultText: "text"},
			&cli.BoolFlag{Name: "json", Usage: "the same as --format json"},
			&cli.BoolFlag{Name: "rounds", Usage: "show every round of a Swiss tournament or a knockout, however large"},
			&cli.StringFlag{Name: "html", Usage: "write a static site to `DIR`"},
			&cli.BoolFlag{Name: "with-stderr", Usage: "show the bots' stderr and build output in the site"},
			&cli.StringFlag{Name: "per-bot", Usage: "write a folder for each author in `DIR`"},
		},
		Action: showReport,
	}
}

func showReport(c *cli.Context) error {
	format, formats := cmp.Or(c.String("format"), "text"), []string{"text", "csv", "markdown", "json"}
	switch {
	case c.NArg() == 0:
		return usageError(c, "name a folder that `referee tournament --out DIR` wrote")
	case !slices.Contains(formats, format):
		return typo.Unknown("format", format, formats)
	case c.Bool("json") && c.IsSet("format") && format != "json":
		return usageError(c, "--json and --format %s contradict each other", format)
	case c.IsSet("html") && c.String("html") == "", c.IsSet("per-bot") && c.String("per-bot") == "":
		return usageError(c, "--html and --per-bot need a folder's name")
	case c.Bool("with-stderr") && !c.IsSet("html"):
		return usageError(c, "--with-stderr says what the site shows, so it needs --html")
	case c.Bool("json"):
		format = "json"
	}
	r, err := loadAndPublish(c)
	if err != nil {
		return err
	}
	r.EveryRound = c.Bool("rounds")
	return printReport(r, format)
}

func loadAndPublish(c *cli.Context) (*report.Standings, error) {
	options := site.Options{Site: c.String("html"), PerBot: c.String("per-bot"), Stderr: c.Bool("with-stderr")}
	if options == (site.Options{}) {
		result, err := tournament.Load(c.Args().Slice(), warn, nil)
		if err != nil {
			return nil, err
		}
		return report.NewStandings(result, nil), nil
	}
	r, err := site.Write(c.Context, c.Args().Slice(), warn, options)
	if err == nil && options.Site != "" {
		fmt.Fprintln(os.Stderr, "wrote", escape.Line(filepath.Join(options.Site, "index.html")))
	}
	if err == nil && options.PerBot != "" {
		fmt.Fprintln(os.Stderr, "wrote", escape.Line(options.PerBot))
	}
	return r, err
}

func printReport(r *report.Standings, format string) (err error) {
	switch format {
	case "json":
		err = escape.JSON(os.Stdout, r)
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
