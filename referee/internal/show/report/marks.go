package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/event/standings"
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

// Marks writes a row for each student of a class that has been played. A mark that is not given is empty.
func Marks(w io.Writer, c *grade.Class) error {
	header := []string{"id", "name", "alias", "late", "mark", "max"}
	parts := c.Parts()
	for _, part := range parts {
		name := part.Name
		if name == "reason" || slices.Contains(header, name) {
			name += " points"
		}
		header = append(header, escape.Cell(name))
	}
	rows := [][]string{append(header, "reason")}
	for _, s := range c.Students {
		row := make([]string, len(header))
		row[0], row[1], row[3], row[5] = escape.Cell(s.ID), escape.Cell(s.Name), "no", phrase.Score(c.Max())
		if s.DaysLate > 0 {
			row[3] = "yes"
		}
		if m := c.Mark(s); !m.None {
			row[4] = phrase.Score(m.Value)
		}
		if s.Work != nil {
			row[2] = s.Work.Alias
		}
		for i := 0; s.Work != nil && s.Work.Held == nil && i < len(parts); i++ {
			row[6+i] = phrase.Score(s.Work.Parts[i].Points)
		}
		rows = append(rows, append(row, escape.Cell(markReason(c, s))))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// markReason says in a line why a student has this mark, or none.
func markReason(c *grade.Class, s *grade.Student) string {
	m := c.Mark(s)
	var reasons []string
	switch {
	case s.Excused:
		return "excused"
	case m.Given:
		return "set in the overrides"
	case s.Work == nil:
		return "no submission"
	case s.Work.Held != nil:
		reasons = []string{"not marked: " + s.Work.Held.Cause}
	case s.Work.Failed != nil:
		reasons = []string{failedGist(s.Work)}
	default:
		reasons = playedReasons(s.Work)
	}
	if m.Penalty > 0 {
		reasons = append(reasons, "late, which cost "+phrase.Score(m.Penalty))
	} else if s.Extended {
		reasons = append(reasons, "extension")
	}
	if s.Work.IsStarter() {
		reasons = append(reasons, "the unchanged starter")
	}
	if c.Book != nil && s.Row == nil {
		reasons = append(reasons, "not in the gradebook")
	}
	return s.Work.AtHome(strings.Join(reasons, "; "))
}

func failedGist(w *grade.Work) string {
	return w.AtHome(gist(&standings.Trouble{Label: "it", Fault: w.Failed}))
}

// playedReasons gives the first thing that the bot did wrong, or else the first bar that it missed, and its rank.
func playedReasons(w *grade.Work) []string {
	var trouble, missed, rank []string
	for _, part := range w.Parts {
		if part.Trouble != nil && trouble == nil && (part.Points < part.Max || part.Failures != nil) {
			own := *part.Trouble
			own.Label = part.Name + ": it"
			trouble = []string{gist(&own)}
		}
		for _, f := range part.Failures {
			if missed == nil && f.Reached < 1 {
				missed = []string{fmt.Sprintf("%s: %s: expected %s, got %s", part.Name, f.Check, f.Expected, f.Actual)}
			}
		}
		if part.Rank > 0 {
			rank = []string{fmt.Sprintf("rank %d of %d", part.Rank, part.Of)}
		}
	}
	if trouble != nil {
		missed = trouble
	} else if missed == nil && (w.Parts[0].Case != nil || rank == nil) {
		missed = []string{"passed"}
	}
	return append(missed, rank...)
}
