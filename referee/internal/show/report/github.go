package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

// maxStepSummary leaves room under GitHub's limit of 1 MiB, over which it shows nothing.
const maxStepSummary = 800 << 10

// annotation is the workflow command that marks a failed case on its line in
// GitHub Actions.
func (r *Suite) annotation(o *outcome) string {
	if !r.annotate {
		return ""
	}
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	place := ""
	if o.of.Dir != "" {
		place = fmt.Sprintf("file=%s,line=%d,", property.Replace(escape.Line(inWorkspace(o.Suite))), o.Line)
	}
	// The runner reads one command a line, but a bot's text should not even look like another.
	text := strings.ReplaceAll(o.explain(), "::", ": :")
	return fmt.Sprintf("::error %stitle=%s::%s\n", place, property.Replace(escape.Line(r.title(o))), message.Replace(text))
}

// inWorkspace gives the path from the repository's root, which annotations need.
func inWorkspace(path string) string {
	full, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), full); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// StepSummary writes the report as Markdown, for GitHub Actions.
func (r *Suite) StepSummary(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "### referee test, %s\n\n| Result | Case | Figures |\n|---|---|---|\n", r.totals())
	for _, o := range r.outcomes {
		result := "ok"
		if !o.Passed {
			result = "**FAIL**"
		}
		if out.Len() < maxStepSummary {
			fmt.Fprintf(&out, "| %s | %s | %s |\n", result, escape.Markdown(r.title(o)), o.inBrief())
		}
	}
	for _, o := range r.outcomes {
		// Nothing inside an indented block can end it, as it could a fence.
		if !o.Passed && out.Len() < maxStepSummary {
			fmt.Fprintf(&out, "\n#### %s\n\n%s\n", escape.Markdown(r.title(o)), phrase.Indent("    ", o.explain()))
		}
	}
	if out.Len() >= maxStepSummary {
		out.WriteString("\nThe rest is in the job's log.\n")
	}
	_, err := io.WriteString(w, out.String()+"\n")
	return err
}

// StepSummary writes the comparison as Markdown, for GitHub Actions.
func (c *Comparison) StepSummary(w io.Writer) error {
	rows := table.Table{{"Matches", "Wins", "Draws", "Losses", "Void", "Elo", "95% interval", "LLR"}}
	rows.Add(c.Matches, c.Wins, c.Draws, c.Losses, c.Void, fmt.Sprintf("%+.1f", c.Elo), fmt.Sprintf("%+.1f to %+.1f", c.Low, c.High), fmt.Sprintf("%.2f", c.LLR))
	var out strings.Builder
	fmt.Fprintf(&out, "### referee compare: %s\n\n%s\n\n%s\n", c.Verdict, escape.Markdown(c.meaning()), rows.Markdown())
	fmt.Fprintf(&out, "The game was %s, with seed %d.\n\n", escape.Markdown(c.Game), c.Seed)
	for _, warning := range c.Warnings {
		fmt.Fprintf(&out, "Warning: %s\n\n", escape.Markdown(warning))
	}
	if advice := strings.TrimSpace(c.advice()); advice != "" {
		fmt.Fprintf(&out, "%s\n\n", phrase.Indent("    ", escape.Text(advice)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
