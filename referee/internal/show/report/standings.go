package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

const (
	detailedBots = 6  // up to which a cell of the cross table also has the counts
	crossedBots  = 30 // up to which text and Markdown have a cross table
)

// form is what differs between text and Markdown.
type form struct {
	heading, bullet string
	draw            func(table.Table) string
	words           func(string) string
	drawsBrackets   bool
}

// Text is the standings for a terminal.
func (s *Standings) Text() string {
	return s.layOut(form{draw: table.Table.Text, words: escape.Text, drawsBrackets: true}, nil)
}

// Markdown is the standings for a web page or a CI job's summary.
func (s *Standings) Markdown() string {
	return s.layOut(form{
		heading: "## ", bullet: "- ",
		draw:  func(rows table.Table) string { return "\n" + rows.Markdown() },
		words: func(text string) string { return escape.Markdown(oneLine(text)) },
	}, s.Warnings)
}

func (s *Standings) layOut(f form, warnings []string) string {
	parts := []string{f.heading + f.words(s.Title())}
	if s.System != "" && s.Unranked == nil {
		parts = append(append(parts, f.words(s.Rules)), s.roundParts(f)...)
	}
	if s.Unranked == nil {
		parts = append(parts, strings.Trim(f.draw(s.standingRows()), "\n"))
	}
	if caption, rows := s.crossRows(); caption != "" && s.System == "" {
		parts = append(parts, strings.TrimSpace(caption+"\n"+f.draw(rows)))
	}
	for _, row := range slices.Concat(s.Standings, s.Unranked) {
		if row.Trouble != "" {
			parts = append(parts, f.bullet+f.words(row.Trouble))
		}
	}
	for _, warning := range warnings {
		parts = append(parts, "Warning: "+f.words(warning)+".")
	}
	return strings.Join(append(parts, f.words(s.Verdict)), "\n\n") + "\n"
}

// CSV has a row for each bot, which ends with its shares won against each.
func (s *Standings) CSV() string {
	header := strings.Fields("rank label wins draws losses void mean_score elo elo_low elo_high faults late illegal")
	for _, kind := range match.FaultKinds {
		header = append(header, "faults_"+string(kind))
	}
	header = append(header, "trouble")
	if s.HasKnockout() {
		header = append(header, "seed", "reached")
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	rows := table.Table{header}
	for _, bot := range s.Standings {
		rows[0] = append(rows[0], "vs "+escape.Line(bot.Label))
		row := []any{bot.Rank, escape.Cell(bot.Label), bot.Wins, bot.Draws, bot.Losses, bot.Void,
			number(bot.MeanScore), number(bot.Elo), number(bot.Low), number(bot.High), bot.Faults, bot.Late, bot.Illegal}
		for _, kind := range match.FaultKinds {
			row = append(row, bot.FaultsByKind[kind])
		}
		row = append(row, escape.Cell(oneLine(bot.Trouble)))
		if s.HasKnockout() {
			row = append(row, bot.seed(), bot.Reached)
		}
		for _, other := range s.Standings {
			cell := ""
			if share, met := s.Table[bot.Label][other.Label]; met {
				cell = number(share)
			}
			row = append(row, cell)
		}
		rows.Add(row...)
	}
	return commas(rows)
}

func commas(rows table.Table) string {
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(rows) // a builder takes everything
	return out.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (s *Standings) standingRows() table.Table {
	const voidColumn = 7
	rows := table.Table{{"rank", "bot", "Elo", "95% interval", "wins", "draws", "losses", "void", "mean score", "late", "faults"}}
	elo := func(x float64) string { return fmt.Sprintf("%+.0f", stats.Round(x, 0)) }
	for _, bot := range s.Standings {
		var kinds []string
		for _, kind := range match.FaultKinds {
			if count := bot.FaultsByKind[kind]; count > 0 {
				kinds = append(kinds, fmt.Sprint(count, " ", kind))
			}
		}
		rows.Add(bot.Rank, bot.Label, elo(bot.Elo), elo(bot.Low)+" to "+elo(bot.High),
			bot.Wins, bot.Draws, bot.Losses, bot.Void, phrase.Score(bot.MeanScore), bot.Late, cmp.Or(strings.Join(kinds, ", "), "0"))
	}
	if !slices.ContainsFunc(s.Standings, func(bot Standing) bool { return bot.Void > 0 }) {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], voidColumn, voidColumn+1)
		}
	}
	if s.HasKnockout() {
		rows[0] = slices.Insert(rows[0], 2, "reached", "seed")
		for i, bot := range s.Standings {
			rows[i+1] = slices.Insert(rows[i+1], 2, bot.Reached, bot.seed())
		}
	}
	return rows
}

func (s Standing) seed() string {
	if s.Seed == 0 {
		return ""
	}
	return strconv.Itoa(s.Seed)
}

// crossRows has no caption if there is nothing to show.
func (s *Standings) crossRows() (caption string, rows table.Table) {
	detailed := len(s.Standings) <= detailedBots
	switch {
	case !slices.ContainsFunc(s.Standings, func(bot Standing) bool { return len(s.Pairs[bot.Label]) > 0 }):
		return "", nil
	case len(s.Standings) > crossedBots:
		return "The cross table is too wide to show here. JSON, CSV and the site have it.", nil
	case detailed:
		caption = "Share won by the row against the column (wins-draws-losses):"
	default:
		caption = "Share won by the row against the column:"
	}
	rows = table.Table{{""}}
	for i, bot := range s.Standings {
		heading, row := bot.Label, []string{bot.Label}
		if !detailed {
			heading, row[0] = strconv.Itoa(i+1), fmt.Sprint(i+1, " ", bot.Label)
		}
		for _, other := range s.Standings {
			cell := "-"
			if o, met := s.Pairs[bot.Label][other.Label]; met {
				if cell = fmt.Sprintf("%.0f%%", 100*s.Table[bot.Label][other.Label]); detailed {
					cell += fmt.Sprintf(" (%d-%d-%d)", o.Wins, o.Draws, o.Losses)
				}
			}
			row = append(row, cell)
		}
		rows[0] = append(rows[0], heading)
		rows = append(rows, row)
	}
	return caption, rows
}
