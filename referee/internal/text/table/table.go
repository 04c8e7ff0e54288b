// Package table lays rows out, for a terminal or as Markdown. It escapes every cell,
// so a cell may hold a stranger's text.
package table

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"botmatch/referee/internal/text/escape"
)

// Table is rows of cells. The first is usually the header.
type Table [][]string

// Add appends a row, with each value as fmt prints it.
func (t *Table) Add(values ...any) {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = fmt.Sprint(value)
	}
	*t = append(*t, row)
}

// Text aligns the columns by the width that a terminal gives their characters.
func (t Table) Text() string {
	shown := func(cell string) string { return strings.ReplaceAll(escape.Line(cell), "\t", " ") }
	widths := map[int]int{}
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(shown(cell)))
		}
	}
	var out strings.Builder
	for _, row := range t {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(shown(cell) + strings.Repeat(" ", widths[i]-uniseg.StringWidth(shown(cell))+2))
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return out.String()
}

// Markdown takes the first row for the header.
func (t Table) Markdown() string {
	var out strings.Builder
	for i, row := range t {
		for _, cell := range row {
			out.WriteString("| " + escape.Markdown(cell) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String()
}
