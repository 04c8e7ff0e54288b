package escape

import "strings"

// Markdown is [Line] for a table's cell or a heading: no part of it becomes
// markup, a link, a mention or an emoji.
func Markdown(s string) string {
	var out strings.Builder
	for _, r := range Line(s) {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]|~#!$@:", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Cell is [Line] for a field of a CSV file: no spreadsheet takes it for a formula.
func Cell(s string) string {
	s = Line(s)
	if start := strings.TrimSpace(s); start != "" && strings.ContainsRune("=+-@", rune(start[0])) || strings.HasPrefix(s, "\t") {
		return "'" + s
	}
	return s
}

// Shell writes words as a command line, quoting those that need it.
func Shell(words ...string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%"
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || strings.Trim(word, safe) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
