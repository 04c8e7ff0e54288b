package feedback

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/show/page"
	"botmatch/referee/internal/show/site"
)

// standing is a row of the site that stands in for a tournament's.
type standing struct {
	Rank, Wins int
	Alias      string
	Cells      []cell
}

type cell struct{ Text, Replay string }

// Site replaces the site. It is the tournament's own, unless there is none or it is withheld:
// then it has the wins of each part, with a replay of each that may be shown.
func Site(ctx context.Context, c *grade.Class, warn func(string)) error {
	dir := c.Path(grade.SiteName)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if c.Ranking != nil && !c.Course.Tournament.Withheld {
		_, err := site.Write(ctx, []string{c.TournamentDir()}, warn, site.Options{Site: dir})
		return err
	}
	var rows []*standing
	for _, w := range c.Works {
		if w.Plays() {
			row, err := writeStanding(ctx, c, w, dir)
			if err != nil {
				return err
			}
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b *standing) int {
		return cmp.Or(cmp.Or(a.Rank, len(rows)+1)-cmp.Or(b.Rank, len(rows)+1), b.Wins-a.Wins, cmp.Compare(a.Alias, b.Alias))
	})
	templates, err := parsePages()
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, "standings", map[string]any{"Title": "Standings", "Parts": c.Parts(), "Rows": rows}); err != nil {
		return err
	}
	files := map[string][]byte{"index.html": html.Bytes()}
	for name, content := range page.SharedFiles() {
		files[name] = []byte(content)
	}
	return writeFiles(dir, files)
}

// writeStanding writes a bot's replays, and returns its row.
func writeStanding(ctx context.Context, c *grade.Class, w *grade.Work, dir string) (*standing, error) {
	row, files := &standing{Alias: w.Alias}, map[string][]byte{}
	for i, p := range w.Parts {
		shown := cell{Text: fmt.Sprintf("won %d of %d", p.Wins, p.Matches)}
		if p.Case != nil && len(p.Case.Bots) == 1 {
			shown.Text = fmt.Sprintf("scored %.2f", p.MeanScore())
		} else if p.Rank > 0 {
			shown.Text += fmt.Sprintf(", rank %d", p.Rank)
		}
		if len(p.Examples) > 0 {
			m, err := c.Replay(nil, p.Examples[0])
			if err != nil {
				return nil, err
			}
			shown.Replay = fmt.Sprintf("%s-%d.html", w.Alias, i+1)
			if files[shown.Replay], err = replayPage(ctx, m, page.Options{Shared: "./", Links: []page.Link{{Text: "Standings", URL: "index.html"}}}); err != nil {
				return nil, err
			}
		}
		row.Rank, row.Wins, row.Cells = p.Rank, row.Wins+p.Wins, append(row.Cells, shown)
	}
	return row, writeFiles(dir, files)
}
