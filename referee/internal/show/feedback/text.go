package feedback

import (
	"strings"

	"botmatch/referee/internal/text/phrase"
)

// text lays the account out for a reader with no browser.
func (a *account) text() string {
	blocks := []string{a.Title + "\n" + a.Headline, a.summary()}
	for _, p := range a.Parts {
		blocks = append(blocks, p.Name+": "+p.Score+"\n"+phrase.Indent("  ", p.text()))
	}
	return strings.ReplaceAll(strings.Join(blocks, "\n\n"), "\n  \n", "\n\n") + "\n"
}

func (a *account) summary() string {
	return strings.TrimSpace(strings.Join(a.Lines, "\n") + "\n\n" + a.Fault)
}

func (p *part) text() string {
	text := strings.Join(p.Lines, "\n")
	for _, e := range p.Examples {
		text += "\n\n" + e.Verdict
		for _, detail := range [][2]string{{"", e.Fault}, {"To watch it, open ", e.Page}, {e.How + ":\n  ", e.Command}} {
			if detail[1] != "" {
				text += "\n" + phrase.Indent("  ", detail[0]+detail[1])
			}
		}
	}
	return text
}
