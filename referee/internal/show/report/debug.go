package report

import (
	"cmp"
	"fmt"
	"strings"

	"botmatch/referee/internal/event/debug"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// Divergence says that a bot under debugging has not played as the record did.
func Divergence(s *debug.Session, a debug.Answer) string {
	return escape.Line(fmt.Sprintf("warning: its moves differ from the record's, first on turn %d: %s plays %s, and the record has %s. It is sent the recorded input all the same.",
		a.Turn, s.Bot.Label, cmp.Or(a.Move, a.Text), a.Recorded.Move))
}

// Stop says where a bot has been brought to.
func Stop(s *debug.Session, turn int) string {
	text := fmt.Sprintf("%s is in seat %s of match %d, at turn %d.", s.Bot.Label, s.Match.Players[s.Seat].Seat, s.Match.Index, turn)
	if d := s.Debugger; d != nil {
		text += fmt.Sprintf(" %s stops it as it reads that request: step on, or set a breakpoint and %s.", d.Name, d.Continue)
	}
	return escape.Line(text)
}

// Answer shows what it did with a request, beside what the record has.
func Answer(s *debug.Session, a debug.Answer) string {
	var lines []string
	block := func(heading, text string) {
		if text = strings.TrimRight(text, "\n"); text != "" {
			lines = append(lines, heading, phrase.Indent("  ", text))
		}
	}
	if s.Debugger == nil {
		block("its input:", a.Request)
	}
	block("its stderr:", a.Stderr)
	if a.Trouble == "" {
		lines = append(lines, fmt.Sprintf("on turn %d it answers: %s", a.Turn, strings.TrimSpace(a.Text)))
	} else {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("on turn %d it %s, at %s", a.Turn, a.Trouble, a.Where), ", at "))
		block("its stdout:", a.Text)
	}
	switch step := a.Recorded; {
	case step.Fault != nil:
		lines = append(lines, "in the record it "+step.Fault.Cause)
	case step.Kind == match.Moved && step.Move != "":
		lines = append(lines, "in the record it played "+step.Move)
	}
	return escape.Text(strings.Join(lines, "\n"))
}
