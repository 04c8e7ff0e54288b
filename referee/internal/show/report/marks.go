package report

import (
	"encoding/csv"
	"io"
	"strconv"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// CSV writes a row for each bot under test. Its column for each case and map
// holds the share of matches won, or in a game of points the mean score.
func (r *Suite) CSV(w io.Writer) error {
	header := []string{"label"}
	for _, o := range r.rows[0] {
		for _, m := range o.Maps {
			name := r.caseTitle(o)
			if m.Map != "" {
				name += " / " + m.Map
			}
			header = append(header, escape.Cell(name))
		}
	}
	rows := [][]string{append(header, "cases passed", "cases", "wins", "draws", "losses", "faults", "late", "reason", "path", "seed")}
	if _, worth := mark(r.outcomes); worth > 0 {
		rows[0] = append(rows[0], "points", "max points")
	}
	for _, row := range r.rows {
		cells := []string{escape.Cell(row[0].Bot)}
		for _, o := range row {
			for _, m := range o.Maps {
				share := m.WinRate
				if o.of.Plan.Game.Points {
					share = m.MeanScore
				}
				cells = append(cells, phrase.Score(share))
			}
		}
		sum := total(row)
		for _, n := range []int{len(row) - failed(row), len(row), sum.Wins, sum.Draws, sum.Losses, sum.Faults, sum.Late} {
			cells = append(cells, strconv.Itoa(n))
		}
		cells = append(cells, escape.Cell(r.reason(row)), escape.Cell(row[0].Arg), r.seeds())
		if earned, worth := mark(row); worth > 0 {
			cells = append(cells, phrase.Score(earned), phrase.Score(worth))
		}
		rows = append(rows, cells)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
