package suite

import (
	"encoding/csv"
	"io"
	"strconv"

	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

// CSV writes a row for each bot under test. Its column for each case and map
// holds the share of matches won, or in a game of points the mean score.
func (r *Report) CSV(w io.Writer) error {
	header := []string{"bot"}
	for _, o := range r.rows[0] {
		for _, m := range o.Maps {
			name := r.caseTitle(o)
			if m.Map != "" {
				name += " / " + m.Map
			}
			header = append(header, escape.Cell(name))
		}
	}
	table := [][]string{append(header, "cases passed", "cases", "wins", "draws", "losses", "faults", "late", "reason", "path")}
	for _, row := range r.rows {
		cells := []string{escape.Cell(row[0].Bot)}
		for _, o := range row {
			for _, m := range o.Maps {
				mark := m.WinRate
				if o.of.Plan.Game.Points {
					mark = m.MeanScore
				}
				cells = append(cells, report.Score(mark))
			}
		}
		sum := total(row)
		for _, n := range []int{len(row) - failed(row), len(row), sum.Wins, sum.Draws, sum.Losses, sum.Faults, sum.Late} {
			cells = append(cells, strconv.Itoa(n))
		}
		table = append(table, append(cells, escape.Cell(r.reason(row)), escape.Cell(row[0].Arg)))
	}
	return csv.NewWriter(w).WriteAll(table)
}
