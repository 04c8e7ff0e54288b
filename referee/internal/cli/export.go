package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/show/export"
	"botmatch/referee/typo"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "print recorded matches as data, with one row a decision",
		UsageText: "referee export [flags] RECORDS...",
		Description: `Each of RECORDS is a record, or the folder of a tournament, a comparison or a suite's records.
A row has match, turn, seat, bot, input, move, time_ms, fault, score, result and record.
In pandas: pd.read_json("moves.jsonl", lines=True)

Examples:
  referee export ladder > moves.jsonl
  referee export ladder --bot mybot --result lost --format csv > losses.csv`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "jsonl", Usage: "the `KIND` of output: jsonl or csv"},
			&cli.StringSliceFlag{Name: "bot", Usage: "only the decisions of the bot with this `LABEL`; may be repeated", KeepSpace: true},
			&cli.StringSliceFlag{Name: "result", Usage: "only those of a bot whose `RESULT` was won, drew, lost or void; may be repeated"},
		},
		Action: exportRecords,
	}
}

func exportRecords(c *cli.Context) error {
	e := export.Exporter{Format: c.String("format"), Bots: c.StringSlice("bot"), Warn: warn}
	if c.NArg() == 0 {
		return usageError(c, "name a record or a tournament's folder, as in `referee export match.jsonl`")
	}
	if !slices.Contains(export.Formats, e.Format) {
		return typo.Unknown("format", e.Format, export.Formats)
	}
	for _, word := range c.StringSlice("result") {
		result := cmp.Or(map[string]string{"win": "won", "draw": "drew", "loss": "lost"}[word], word)
		if !slices.Contains(export.Results, result) {
			return typo.Unknown("result", word, export.Results)
		}
		e.Results = append(e.Results, result)
	}
	return e.Write(c.Context, os.Stdout, c.Args().Slice())
}
