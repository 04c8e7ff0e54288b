package classic

import (
	"bufio"
	"fmt"
	"math"
	"strconv"

	"botmatch/bots/internal/c4ai/board"
)

// printer writes the output, and is the searches' Tracer. Flush reports any failure to write.
type printer struct{ *bufio.Writer }

func (p printer) Passed(wi, ni int)  { fmt.Fprintf(p, "wi: %d\nni: %d\n", wi, ni) }
func (p printer) Moved(column int)   { fmt.Fprintf(p, "Move selected: %d\n", column+1) }
func (p printer) NodeAdded()         { fmt.Fprintln(p, "NODE ADDED") }
func (p printer) Ended(value int)    { fmt.Fprintf(p, "TERMINAL NODE VALUE: %d\n", value) }
func (p printer) Updated(wi, ni int) { fmt.Fprintf(p, "Updated values:\nwi: %d\nni: %d\n", wi, ni) }

func (p printer) Bounds(bounds [board.Columns]float64, moves uint64) { p.columns("V", bounds, moves) }

// columns prints a line for each column, with Null for those that are not among the moves.
func (p printer) columns(label string, values [board.Columns]float64, moves uint64) {
	for column, value := range values {
		shown := "Null"
		if moves&board.Column(column) != 0 {
			shown = twoDecimals(value)
		}
		fmt.Fprintf(p, "%s%d: %s\n", label, column+1, shown)
	}
}

// twoDecimals has no trailing zeros, and no sign on a zero.
func twoDecimals(value float64) string {
	hundredths := int(math.Round(value * 100))
	return strconv.FormatFloat(float64(hundredths)/100, 'f', -1, 64)
}
