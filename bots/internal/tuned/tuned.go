// Package tuned reads, writes and fits small tables of weights.
//
// A table is a text file with a row for each feature: its name, and a number for
// each case that has weights of its own. A strategy embeds the file and calls
// [Table.Parse]. Its fitting command finds the numbers, with an [Evolution] if all that can
// be measured is how well they do, and calls [Table.Format].
package tuned

import (
	"fmt"
	"strconv"
	"strings"
)

const header = "weights, format 1"

// Table is the shape of a file. Its weights are listed column after column.
type Table struct {
	Rows    []string
	Columns int
}

// Format writes the weights to three decimal places.
func (t Table) Format(weights []float64) []byte {
	text := []byte(header + "\n")
	for row, name := range t.Rows {
		text = fmt.Appendf(text, "%-18s", name)
		for column := range t.Columns {
			text = fmt.Appendf(text, " %8.3f", weights[column*len(t.Rows)+row])
		}
		text = append(text, '\n')
	}
	return text
}

// Parse reads an embedded file, so it panics if that has another shape.
func (t Table) Parse(text string) []float64 {
	body, ok := strings.CutPrefix(text, header)
	words := strings.Fields(body)
	if !ok || len(words) != len(t.Rows)*(1+t.Columns) {
		panic(fmt.Sprintf("want %q, and %d rows of %d weights", header, len(t.Rows), t.Columns))
	}
	weights := make([]float64, len(t.Rows)*t.Columns)
	for row, name := range t.Rows {
		line := words[row*(1+t.Columns):][:1+t.Columns]
		for column, word := range line[1:] {
			weight, err := strconv.ParseFloat(word, 64)
			if err != nil || line[0] != name {
				panic(fmt.Sprintf("want the weights of %s, not %q", name, line))
			}
			weights[column*len(t.Rows)+row] = weight
		}
	}
	return weights
}
