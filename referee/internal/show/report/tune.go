package report

import (
	"fmt"
	"strings"

	"botmatch/referee/internal/event/compare"
	"botmatch/referee/internal/event/tune"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

// sparkWidth is how many points of a path a terminal shows.
const sparkWidth = 32

// Tuned is a tuning's result, as --json prints it.
type Tuned struct {
	Format  int                  `json:"format"`
	Params  map[string]float64   `json:"params"`
	Command string               `json:"command"` // the bot with those values
	Path    map[string][]float64 `json:"path"`    // the start, and the value after each step

	Game       string      `json:"game"`
	Seed       uint64      `json:"seed"`
	Matches    int         `json:"matches"`
	Steps      int         `json:"steps"`
	Planned    int         `json:"planned_steps"`
	Comparison *Comparison `json:"comparison,omitempty"`
	Verdict    string      `json:"verdict"`
	Warnings   []string    `json:"warnings,omitempty"`

	Ranges []tune.Param `json:"-"`
}

// NewTuned reports a tuning as far as it has gone.
func NewTuned(r *tune.Result) *Tuned {
	t := &Tuned{
		Format: 1, Params: map[string]float64{}, Command: r.Command(r.Best), Path: map[string][]float64{}, Ranges: r.Params,
		Game: r.Plan.Game.Name, Seed: r.Plan.Seed, Matches: r.Matches, Steps: len(r.Path) - 1, Planned: r.Steps,
		Verdict: "The tuning is not over, and these values are untested.",
	}
	for i, p := range r.Params {
		t.Params[p.Name] = r.Best[i]
		for _, values := range r.Path {
			t.Path[p.Name] = append(t.Path[p.Name], values[i])
		}
	}
	if !r.Moved && t.Steps > 0 {
		t.Warnings = append(t.Warnings, "no values did better than any others: see that the bot reads them")
	}
	if r.Faults > 0 {
		t.Warnings = append(t.Warnings, "the bot was killed "+phrase.Count(r.Faults, "time")+" in the steps, which counted against those values")
	}
	if r.Trouble != nil {
		t.Warnings = append(t.Warnings, oneLine(FirstFault(r.Trouble, nil)))
	}
	if r.Comparison != nil {
		t.Comparison = NewComparison(r.Comparison)
		t.Warnings = append(t.Warnings, t.Comparison.Warnings...)
		t.Verdict = "These values are not shown to be stronger than the start."
		switch {
		case t.Comparison.Verdict == compare.Accepted:
			t.Verdict = "These values are stronger than the start."
		case t.Comparison.Low > 0:
			t.Verdict = "These values are probably stronger than the start, though the test could not finish."
		case t.Comparison.High < 0:
			t.Verdict = "These values are weaker than the start: keep that."
		}
		if len(r.Against) > 0 && t.Comparison.Verdict != compare.Accepted {
			t.Verdict += " That is between the two alone: a tournament shows how each does against the other bots."
		}
	}
	return t
}

// Title says in one line what was played.
func (t *Tuned) Title() string {
	return fmt.Sprintf("%d of %s, in %s of %s, seed %d", t.Steps, phrase.Count(t.Planned, "step"), phrase.Count(t.Matches, "match"), t.Game, t.Seed)
}

// Text gives the values with their paths, and then what they are worth.
func (t *Tuned) Text() string {
	rows := table.Table{{"parameter", "start", "tuned", "range", "path"}}
	for _, p := range t.Ranges {
		rows.Add(p.Name, tune.Spell(p.Start), tune.Spell(t.Params[p.Name]), Range(p), spark(p, t.Path[p.Name]))
	}
	parts := []string{t.Title() + "\n", rows.Text()}
	if t.Comparison != nil {
		parts = append(parts, "Against the start, on fresh seeds:\n"+t.Comparison.Text())
	}
	return strings.Join(append(parts, t.Verdict+"\n  "+escape.Line(escape.Shell(t.Command))+"\n"), "\n")
}

// Range says which values a parameter takes.
func Range(p tune.Param) string {
	span := tune.Spell(p.Least) + " to " + tune.Spell(p.Most)
	if p.Whole {
		return span + ", whole"
	}
	return span
}

func spark(p tune.Param, path []float64) string {
	bars, points := []rune("▁▂▃▄▅▆▇█"), min(sparkWidth, len(path))
	line := make([]rune, points)
	for i := range line {
		value := path[i*(len(path)-1)/max(1, points-1)]
		line[i] = bars[min(len(bars)-1, int(float64(len(bars))*(value-p.Least)/(p.Most-p.Least)))]
	}
	return string(line)
}
