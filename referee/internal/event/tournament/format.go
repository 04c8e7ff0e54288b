package tournament

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

const (
	detailedBots = 6  // up to which a cell of the cross table also has the counts
	crossedBots  = 30 // up to which text and Markdown have a cross table
)

// Text is the report for a terminal.
func (r *Report) Text() string {
	var out strings.Builder
	table := func(rows [][]string) {
		w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		for _, row := range rows {
			fmt.Fprintln(w, escape.Line(strings.Join(row, "\t")))
		}
		w.Flush()
		out.WriteString("\n")
	}
	out.WriteString(escape.Line(r.Title()) + "\n\n")
	table(r.standingRows())
	if caption, rows := r.crossRows(); caption != "" {
		out.WriteString(caption + "\n")
		table(rows)
	}
	for _, s := range r.Standings {
		if s.Trouble != "" {
			out.WriteString(escape.Text(s.Trouble) + "\n\n")
		}
	}
	return out.String() + escape.Line(r.Verdict) + "\n"
}

// Markdown is the report for a web page or a CI job's summary.
func (r *Report) Markdown() string {
	var out strings.Builder
	table := func(rows [][]string) {
		for i, row := range rows {
			for _, cell := range row {
				out.WriteString("| " + escape.Markdown(cell) + " ")
			}
			if out.WriteString("|\n"); i == 0 {
				out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
			}
		}
		out.WriteString("\n")
	}
	out.WriteString("## " + escape.Markdown(r.Title()) + "\n\n")
	table(r.standingRows())
	if caption, rows := r.crossRows(); caption != "" {
		out.WriteString(caption + "\n\n")
		table(rows)
	}
	for _, s := range r.Standings {
		if s.Trouble != "" {
			out.WriteString("- " + escape.Markdown(oneLine(s.Trouble)) + "\n\n")
		}
	}
	for _, warning := range r.Warnings {
		out.WriteString("Warning: " + escape.Markdown(warning) + ".\n\n")
	}
	return out.String() + escape.Markdown(r.Verdict) + "\n"
}

// CSV has a row for each bot, which ends with its shares won against each.
func (r *Report) CSV() string {
	header := strings.Fields("rank label wins draws losses void mean_score elo elo_low elo_high faults late illegal")
	for _, kind := range match.FaultKinds {
		header = append(header, "faults_"+string(kind))
	}
	header = append(header, "trouble")
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	rows := [][]string{header}
	for _, s := range r.Standings {
		rows[0] = append(rows[0], "vs "+escape.Line(s.Label))
		row := append(cells(s.Rank, escape.Cell(s.Label), s.Wins, s.Draws, s.Losses, s.Void),
			cells(number(s.MeanScore), number(s.Elo), number(s.EloLow), number(s.EloHigh), s.Faults, s.Late, s.Illegal)...)
		for _, kind := range match.FaultKinds {
			row = append(row, strconv.Itoa(s.FaultsByKind[kind]))
		}
		row = append(row, escape.Cell(oneLine(s.Trouble)))
		for _, other := range r.Standings {
			cell := ""
			if share, met := r.Table[s.Label][other.Label]; met {
				cell = number(share)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(rows) // a builder takes everything
	return out.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func cells(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = strings.ReplaceAll(escape.Line(fmt.Sprint(value)), "\t", " ")
	}
	return row
}

func (r *Report) standingRows() [][]string {
	const voidColumn = 7
	rows := [][]string{{"rank", "bot", "Elo", "95% interval", "wins", "draws", "losses", "void", "mean score", "late", "faults"}}
	elo := func(x float64) string { return fmt.Sprintf("%+.0f", stats.Round(x, 0)) }
	for _, s := range r.Standings {
		var kinds []string
		for _, kind := range match.FaultKinds {
			if count := s.FaultsByKind[kind]; count > 0 {
				kinds = append(kinds, fmt.Sprint(count, " ", kind))
			}
		}
		if kinds == nil {
			kinds = []string{"0"}
		}
		rows = append(rows, cells(s.Rank, s.Label, elo(s.Elo), elo(s.EloLow)+" to "+elo(s.EloHigh),
			s.Wins, s.Draws, s.Losses, s.Void, report.Score(s.MeanScore), s.Late, strings.Join(kinds, ", ")))
	}
	if !slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.Void > 0 }) {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], voidColumn, voidColumn+1)
		}
	}
	return rows
}

// crossRows has no caption if there is nothing to show.
func (r *Report) crossRows() (caption string, rows [][]string) {
	detailed := len(r.Standings) <= detailedBots
	switch {
	case !slices.ContainsFunc(r.Standings, func(s Standing) bool { return len(r.Pairs[s.Label]) > 0 }):
		return "", nil
	case len(r.Standings) > crossedBots:
		return "The cross table is too wide to show here. JSON, CSV and the site have it.", nil
	case detailed:
		caption = "Share won by the row against the column (wins-draws-losses):"
	default:
		caption = "Share won by the row against the column:"
	}
	rows = [][]string{{""}}
	for i, s := range r.Standings {
		heading, row := cells(s.Label), cells(s.Label)
		if !detailed {
			heading, row = cells(i+1), cells(fmt.Sprint(i+1, " ", s.Label))
		}
		for _, other := range r.Standings {
			cell := "-"
			if o, met := r.Pairs[s.Label][other.Label]; met {
				if cell = fmt.Sprintf("%.0f%%", 100*r.Table[s.Label][other.Label]); detailed {
					cell += fmt.Sprintf(" (%d-%d-%d)", o.Wins, o.Draws, o.Losses)
				}
			}
			row = append(row, cell)
		}
		rows[0] = append(rows[0], heading...)
		rows = append(rows, row)
	}
	return caption, rows
}
