package record

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/play/match"
)

// upgrade fills in what the first records lack: the limits in the result, and the
// fields of each fault, which they hold only as its detail.
func (m *Match) upgrade(line []byte) error {
	if m.Limits == (match.Limits{}) {
		m.Limits = m.Spec.Limits
	}
	if !slices.ContainsFunc(m.Players, func(p match.Player) bool { return p.Trouble() != nil && p.Trouble().Cause == "" }) {
		return nil
	}
	type fault struct{ Detail string }
	var stored struct {
		Players []struct {
			Fault    fault
			Warnings []fault
		}
	}
	if err := json.Unmarshal(line, &stored); err != nil {
		return err
	}
	for i, p := range stored.Players[:min(len(stored.Players), len(m.Players))] {
		if killed := m.Players[i].Fault; killed != nil {
			killed.Evidence = evidenceIn(p.Fault.Detail)
		}
		for j, warning := range p.Warnings[:min(len(p.Warnings), len(m.Players[i].Warnings))] {
			m.Players[i].Warnings[j].Evidence = evidenceIn(warning.Detail)
		}
	}
	return nil
}

// evidenceIn reads a detail as the first records wrote it. All that follows the
// first heading of a bot's own output is that output, and so stays private.
func evidenceIn(detail string) match.Evidence {
	var e match.Evidence
	var when string
	labels := map[string]*string{"when:": &when, "expected:": &e.Expected, "got:": &e.Got, "wrong:": &e.Wrong, "so it:": &e.Consequence, "hint:": &e.Hint}
	headings := map[string]*string{"its stderr ends:": &e.Stderr, "output:": &e.BuildOutput}
	lines := strings.Split(detail, "\n")
	e.Cause = lines[0]
	field := &e.Cause
	for i, line := range lines[1:] {
		if private := headings[line]; private != nil {
			*private = strings.TrimPrefix(strings.ReplaceAll(strings.Join(lines[i+2:], "\n"), "\n  ", "\n"), "  ")
			break
		}
		if label, text, _ := strings.Cut(line, ":"); labels[label+":"] != nil {
			field = labels[label+":"]
			*field = strings.TrimLeft(text, " ")
		} else {
			*field += "\n" + line
		}
	}
	quoted, more := strings.CutSuffix(e.Got, " and more")
	if got, err := strconv.Unquote(quoted); err == nil || quoted == "nothing" {
		e.Got, e.GotMore = got, more
	}
	return e
}
