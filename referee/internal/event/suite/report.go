package suite

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// reportFormat is the version of what [Report.JSON] writes.
const reportFormat = 1

// Report gathers the outcomes of a session.
type Report struct {
	graded        bool
	severalSuites bool
	outcomes      []*Outcome
	rows          [][]*Outcome // for each bot under test, one for each case
	cases         int
}

// NewReport starts the report of a session.
func NewReport(s *Session) *Report {
	isOther := func(c *Case) bool { return c.Suite != s.Cases[0].Suite }
	return &Report{graded: s.Graded != nil, severalSuites: slices.ContainsFunc(s.Cases, isOther), cases: len(s.Cases)}
}

// Add takes the next outcome, and returns its account for people.
func (r *Report) Add(o *Outcome) string {
	if len(r.outcomes)%r.cases == 0 {
		r.rows = append(r.rows, nil)
	}
	row := &r.rows[len(r.rows)-1]
	explained := r.graded && failed(*row) > 0
	r.outcomes, *row = append(r.outcomes, o), append(*row, o)
	line := fmt.Sprintf("%s (%s)\n", escape.Line(r.title(o)), o.figures())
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
	return "FAIL  " + line + phrase.Indent("      ", details) + "\n"
}

func (r *Report) caseTitle(o *Outcome) string {
	if r.severalSuites {
		return strings.TrimSuffix(o.Suite, extension) + ": " + o.Name
	}
	return o.Name
}

func (r *Report) title(o *Outcome) string {
	if r.graded {
		return o.Bot + ": " + r.caseTitle(o)
	}
	return r.caseTitle(o)
}

func failed(outcomes []*Outcome) (n int) {
	for _, o := range outcomes {
		if !o.Passed {
			n++
		}
	}
	return n
}

// Passed reports whether every case did.
func (r *Report) Passed() bool { return failed(r.outcomes) == 0 }

func (r *Report) totals() string {
	bad := failed(r.outcomes)
	return fmt.Sprintf("%s: %d passed, %d failed", phrase.Count(len(r.outcomes), "case"), len(r.outcomes)-bad, bad)
}

// Summary ends the account for people, with a row for each graded bot.
func (r *Report) Summary() string {
	var out strings.Builder
	if r.graded {
		table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "\nbot\tcases passed\tmatches won\treason")
		for _, row := range r.rows {
			sum := total(row)
			fmt.Fprintf(table, "%s\t%d of %d\t%d of %d\t%s\n", escape.Line(row[0].Bot), len(row)-failed(row), len(row), sum.Wins, sum.Matches, r.reason(row))
		}
		table.Flush()
	}
	return out.String() + "\n" + r.totals() + "\n"
}

// total adds up the counts of a row.
func total(row []*Outcome) (sum Tally) {
	for _, o := range row {
		sum.Matches, sum.Wins, sum.Draws, sum.Losses = sum.Matches+o.Matches, sum.Wins+o.Wins, sum.Draws+o.Draws, sum.Losses+o.Losses
		sum.Faults, sum.Late, sum.Illegal = sum.Faults+o.Faults, sum.Late+o.Late, sum.Illegal+o.Illegal
	}
	return sum
}

// reason says in a line why a bot did not pass: the first thing that a bot did
// wrong, or else the first expectation that it missed.
func (r *Report) reason(row []*Outcome) (missed string) {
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
func (r *Report) JSON(w io.Writer) error {
	bad := failed(r.outcomes)
	return escape.JSON(w, struct {
		Format int        `json:"format"`
		Passed int        `json:"passed"`
		Failed int        `json:"failed"`
		Cases  []*Outcome `json:"cases"`
	}{reportFormat, len(r.outcomes) - bad, bad, r.outcomes})
}
