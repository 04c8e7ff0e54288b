package site

import (
	"bytes"
	"fmt"
	"html/template"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"botmatch/referee/internal/event/tune"
	"botmatch/referee/internal/show/page"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

// plot is a parameter's path, in a box of 100 by 100 whose top is the most.
type plot struct {
	tune.Param
	Points     string
	Best, Line float64 // the tuned value, and its height
}

// WriteTuning writes into a tuning's folder a page that stands alone, with each value's path. It returns the page's name.
func WriteTuning(dir string, t *report.Tuned) (string, error) {
	var plots []plot
	for _, p := range t.Ranges {
		height := func(value float64) float64 { return 100 * (p.Most - value) / (p.Most - p.Least) }
		var points strings.Builder
		for step, value := range t.Path[p.Name] {
			fmt.Fprintf(&points, "%.2f,%.2f ", 100*float64(step)/float64(t.Planned), height(value))
		}
		plots = append(plots, plot{p, points.String(), t.Params[p.Name], height(t.Params[p.Name])})
	}
	layout, err := template.New("tuning.html").Funcs(template.FuncMap{"spell": tune.Spell, "line": escape.Line}).ParseFS(templates, "tuning.html")
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	if err := layout.Execute(&out, map[string]any{"Tuned": t, "Plots": plots, "Style": template.CSS(page.SharedFiles()["style.css"])}); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "tuning.html")
	return path, renameio.WriteFile(path, out.Bytes(), 0o666)
}
