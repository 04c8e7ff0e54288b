package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// Replay is the words of the command that opens the record of the matches. It is nil if they are not kept.
type Replay []string

// Fault explains what a bot did wrong. Of a crash it also gives the last input, and the command that prints it.
func Fault(t *standings.Trouble, replay Replay) string {
	heading, detail := t.Label+" ", t.Detail()
	if t.Killed {
		heading += fmt.Sprintf("was killed (%s): it ", t.Kind)
	}
	if t.Input != "" {
		detail += "\nits last input:\n" + phrase.Indent("  ", strings.TrimSpace(t.Input))
	}
	if t.Kind == match.FaultExit && t.Turn > 0 && replay != nil {
		detail += "\nto print all that it was sent:\n  " + escape.Shell(slices.Concat(replay, []string{"--match", strconv.Itoa(t.Match), "--input", t.Seat})...)
	}
	return escape.Text(heading + strings.ReplaceAll(detail, "\n", "\n  "))
}

// FirstFault is [Fault] for a bot's trouble among many matches. It is empty for nil.
func FirstFault(t *standings.Trouble, replay Replay) string {
	if t == nil {
		return ""
	}
	return fmt.Sprintf("In match %d, %s", t.Match, Fault(t, replay))
}
