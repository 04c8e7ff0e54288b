package report

import (
	"fmt"

	"botmatch/referee/internal/event/check"
	"botmatch/referee/internal/text/phrase"
)

// Step is one line of a check, with its advice below it.
func Step(s check.Step) string {
	status := string(s.Status)
	if s.Status == check.Failed {
		status = "FAIL"
	}
	line := fmt.Sprintf("%-5s %-11s %s\n", status, s.Name, s.Text)
	if s.Advice != "" {
		line += phrase.Indent("        ", s.Advice) + "\n"
	}
	return line
}

// Checked is the last line of a check.
func Checked(r check.Report) string {
	verdict := "is ready"
	if !r.Passed {
		verdict = "is not ready"
	}
	if r.Bot == "" {
		return fmt.Sprintf("%s %s to be played", r.Game, verdict)
	}
	return fmt.Sprintf("%s %s to play %s", r.Bot, verdict, r.Game)
}
