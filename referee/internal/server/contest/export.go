package contest

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// WriteMarks writes a CSV with a row for each person in a team. Ranks are among the teams, without the reference bots.
func (c *Contest) WriteMarks(w io.Writer) error {
	standings, err := c.Standings(Viewer{Organiser: true})
	if err != nil {
		return err
	}
	standings.Rows = slices.DeleteFunc(standings.Rows, func(row Standing) bool { return row.Reference })
	rank(standings.Rows, byRank)
	people, err := c.Store.People()
	if err != nil {
		return err
	}
	teams, err := c.Store.TeamsByID()
	if err != nil {
		return err
	}
	rows := [][]string{strings.Fields("id name team status rank elo elo_low elo_high wins draws losses faults version mark max")}
	for _, p := range people {
		if p.Team == 0 {
			continue
		}
		team := teams[p.Team]
		active, err := c.Store.Submission(team.Active)
		if err != nil {
			return err
		}
		row := append([]string{escape.Cell(p.Login), escape.Cell(p.Name), escape.Cell(team.Name)}, markCells(standings, team, active)...)
		rows = append(rows, append(row, make([]string, len(rows[0])-len(row))...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func markCells(standings Standings, team store.Team, active store.Submission) []string {
	row := standings.Of(team.ID)
	switch {
	case team.Disabled:
		return []string{"disabled"}
	case row == nil:
		return []string{"no bot"}
	}
	status := "ladder"
	if standings.Basis == OnFinal {
		status = "final"
	} else if row.Provisional {
		status = "provisional"
	}
	cells := []string{status, strconv.Itoa(row.Rank), phrase.Score(row.Elo), phrase.Score(row.Low), phrase.Score(row.High)}
	for _, n := range []int{row.Wins, row.Draws, row.Losses, row.Faults, row.Number} {
		cells = append(cells, strconv.Itoa(n))
	}
	if total := active.Marks.Total(); active.Marks != nil {
		cells = append(cells, phrase.Score(total.Points), phrase.Score(total.Max))
	}
	return cells
}

// ExportBots writes each team's active bot into a folder of its own in dir, named by its first member's id.
func (c *Contest) ExportBots(ctx context.Context, dir string) error {
	field, err := c.Store.Entrants(0)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, e := range field {
		members, err := c.Store.Members(e.Team)
		if err != nil {
			return err
		}
		if len(members) == 0 { // a reference
			continue
		}
		folder := filepath.Join(dir, plainName(strings.NewReplacer("/", "_", `\`, "_").Replace(members[0].Login)))
		if exists(folder) {
			folder += "-" + Label(e.Team)
		}
		if _, err := c.Unpack(ctx, e.Submission, folder); err != nil {
			return fmt.Errorf("%s: %w", members[0].Login, err)
		}
	}
	return nil
}

// Export writes the marks, the active bots and any final that has ended into a folder.
func (c *Contest) Export(ctx context.Context, dir string) error {
	var marks bytes.Buffer
	if err := c.WriteMarks(&marks); err != nil {
		return err
	}
	if err := c.ExportBots(ctx, filepath.Join(dir, "bots")); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "marks.csv"), marks.Bytes(), 0o666); err != nil {
		return err
	}
	state, err := c.Store.State()
	if err != nil || !state.FinalEnded {
		return err
	}
	var f Final
	if err := c.Store.Value(store.KeyFinalPlan, &f); err != nil {
		return err
	}
	return c.exportFinal(ctx, &f, filepath.Join(dir, finalDir))
}

// exportFinal writes the final's records, its bots, the files that its settings name, and a script that plays it again.
func (c *Contest) exportFinal(ctx context.Context, f *Final, dir string) error {
	copies := map[string]string{f.Folder: "results"}
	for _, name := range f.Files {
		copies[name] = filepath.Join("settings", name)
	}
	if err := os.MkdirAll(filepath.Join(dir, "settings"), 0o777); err != nil {
		return err
	}
	for from, to := range copies {
		if err := copyTree(filepath.Join(c.Dir, from), filepath.Join(dir, to)); err != nil {
			return err
		}
	}
	teams, err := c.Store.TeamsByID()
	if err != nil {
		return err
	}
	words, names := append([]string{"referee", "tournament"}, f.Flags...), [][]string{{"label", "team"}}
	for _, e := range f.Field {
		label := Label(e.Team)
		bot, err := c.Unpack(ctx, e.Submission, filepath.Join(dir, "bots", label))
		if err != nil {
			return err
		}
		if rest, ok := strings.CutPrefix(bot, dir); ok {
			bot = ".." + rest
		}
		words, names = append(words, label+"="+bot), append(names, []string{label, escape.Cell(teams[e.Team].Name)})
	}
	var table bytes.Buffer
	_ = csv.NewWriter(&table).WriteAll(names) // a buffer takes everything
	if err := os.WriteFile(filepath.Join(dir, "teams.csv"), table.Bytes(), 0o666); err != nil {
		return err
	}
	script := fmt.Sprintf("#!/bin/sh\n# Plays the final again. Any arguments are further flags.\ncd \"$(dirname \"$0\")/settings\" || exit\nexec %s \"$@\"\n", escape.Shell(words...))
	return os.WriteFile(filepath.Join(dir, "repeat.sh"), []byte(script), 0o777)
}

func copyTree(from, to string) error {
	tree, err := source.List(from)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o777)
	}
	if err != nil {
		return err
	}
	return tree.Copy(to)
}
