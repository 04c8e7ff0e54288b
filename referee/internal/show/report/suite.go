package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

// Suite gathers the outcomes of a session of suites.
type Suite struct {
	graded, class bool // a class is several graded bots
	severalSuites bool
	annotate      bool
	outcomes      []*outcome
	rows          [][]*outcome // for each bot under test, one for each case
	cases         int
}

// NewSuite starts a session's report. With annotate, GitHub Actions is told the line of each failed case.
func NewSuite(s *suite.Session, annotate bool) *Suite {
	isOther := func(c *suite.Case) bool { return c.Suite != s.Cases[0].Suite }
	return &Suite{graded: s.Graded != nil, class: len(s.Graded) > 1, severalSuites: slices.ContainsFunc(s.Cases, isOther), annotate: annotate, cases: len(s.Cases)}
}

// Add takes the next outcome, and returns its account for people.
func (r *Suite) Add(played *suite.Outcome) string {
	o := newOutcome(played)
	if len(r.outcomes)%r.cases == 0 {
		r.rows = append(r.rows, nil)
	}
	row := &r.rows[len(r.rows)-1]
	explained := r.graded && failed(*row) > 0 && (r.class || !o.of.Plan.Game.ShowsFinal)
	r.outcomes, *row = append(r.outcomes, o), append(*row, o)
	line := fmt.Sprintf("%s (%s)\n", escape.Line(r.title(o)), o.inBrief())
	if o.Updated != "" {
		line += "      wrote " + escape.Line(o.Updated) + "\n"
	}
	if o.Passed {
		return "ok    " + line
	}
	details := fmt.Sprintf("%s:%d\n%s", escape.Line(o.Suite), o.Line, o.explain())
	if explained { // a class is long, and a bot tends to fail every case alike
		details = strings.TrimSpace(o.Failures[0].headline() + "\n" + o.Failures[0].Command)
	}
	return "FAIL  " + line + phrase.Indent("      ", details) + "\n" + r.annotation(o)
}

func (r *Suite) caseTitle(o *outcome) string {
	if r.severalSuites {
		return strings.TrimSuffix(o.Suite, suite.Extension) + ": " + o.Name
	}
	return o.Name
}

func (r *Suite) title(o *outcome) string {
	if r.graded {
		return o.Bot + ": " + r.caseTitle(o)
	}
	return r.caseTitle(o)
}

func failed(outcomes []*outcome) (n int) {
	for _, o := range outcomes {
		if !o.Passed {
			n++
		}
	}
	return n
}

// Passed reports whether every case did.
func (r *Suite) Passed() bool { return failed(r.outcomes) == 0 }

func (r *Suite) totals() string {
	bad := failed(r.outcomes)
	return fmt.Sprintf("%s: %d passed, %d failed", phrase.Count(len(r.outcomes), "case"), len(r.outcomes)-bad, bad)
}

// Summary ends the account for people, with a row for each graded bot.
func (r *Suite) Summary() string {
	_, worth := mark(r.outcomes)
	if !r.graded && worth > 0 {
		return "\n" + r.totals() + "; " + points(r.outcomes) + " points\n"
	} else if !r.graded {
		return "\n" + r.totals() + "\n"
	}
	rows := table.Table{{"bot", "cases passed", "matches won", "points", "reason"}}
	for _, row := range r.rows {
		sum := total(row)
		rows.Add(row[0].Bot, fmt.Sprint(len(row)-failed(row), " of ", len(row)), fmt.Sprint(sum.Wins, " of ", sum.Matches), points(row), r.reason(row))
	}
	for i := 0; worth == 0 && i < len(rows); i++ {
		rows[i] = slices.Delete(rows[i], 3, 4)
	}
	return fmt.Sprintf("\n%s\nseed %s\n%s\n", rows.Text(), r.seeds(), r.totals())
}

// mark adds up the points that some cases gave, and those that they are worth.
func mark(outcomes []*outcome) (earned, worth float64) {
	for _, o := range outcomes {
		earned, worth = earned+o.Points, worth+o.MaxPoints
	}
	return earned, worth
}

func points(outcomes []*outcome) string {
	earned, worth := mark(outcomes)
	return phrase.Score(earned) + " of " + phrase.Score(worth)
}

// seeds lists those that the cases were played from, which are mostly one.
func (r *Suite) seeds() string {
	var seeds []string
	for _, o := range r.rows[0] {
		if seed := fmt.Sprint(o.Seed); !slices.Contains(seeds, seed) {
			seeds = append(seeds, seed)
		}
	}
	return strings.Join(seeds, " ")
}

// total adds up the counts of a row.
func total(row []*outcome) (sum figures) {
	for _, o := range row {
		sum.Matches, sum.Wins, sum.Draws, sum.Losses = sum.Matches+o.Matches, sum.Wins+o.Wins, sum.Draws+o.Draws, sum.Losses+o.Losses
		sum.Faults, sum.Late, sum.Illegal = sum.Faults+o.Faults, sum.Late+o.Late, sum.Illegal+o.Illegal
	}
	return sum
}

// reason says in a line why a bot did not pass: the first thing that a bot did
// wrong, or else the first expectation that it missed.
func (r *Suite) reason(row []*outcome) (missed string) {
	for _, o := range row {
		for _, f := range o.Failures {
			if f.cause != "" {
				return f.cause
			}
			missed = cmp.Or(missed, escape.Line(r.caseTitle(o)+": "+f.headline()))
		}
	}
	return cmp.Or(missed, "passed")
}

// JSON writes the report as one line.
func (r *Suite) JSON(w io.Writer) error {
	bad := failed(r.outcomes)
	return escape.JSON(w, struct {
		Format int        `json:"format"`
		Passed int        `json:"passed"`
		Failed int        `json:"failed"`
		Cases  []*outcome `json:"cases"`
	}{1, len(r.outcomes) - bad, bad, r.outcomes})
}
