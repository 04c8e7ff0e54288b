package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/text/escape"
)

// sparkWidth is how many of a curve's latest points are drawn.
const sparkWidth = 24

func readMarks(grid frames.Grid, lines []match.StderrLine) (marks []frames.Mark) {
	for _, line := range lines {
		if mark, ok := grid.Mark(line); ok {
			marks = append(marks, mark)
		}
	}
	return marks
}

// markInk is the look of a marked cell.
func markInk(mark *frames.Mark) ink {
	if mark.Colour != "" {
		return filled(mark.Colour)
	}
	return ink{fg: black, bg: seatColour(mark.Seat), bold: true}
}

// markGlyph stands in a marked cell that has no piece. Without colour, any text could be taken for the game's.
func (b *board) markGlyph(mark *frames.Mark) string {
	if text := escape.Line(mark.Text); b.Colour && text != "" && uniseg.StringWidth(text) <= b.cell.body {
		return text
	}
	return "+"
}

// markNote lists a seat's marks that have a text, since a cell has little room for it. It is empty with none.
func markNote(marks []frames.Mark, seat int) string {
	var all []string
	for _, mark := range marks {
		if mark.Seat == seat && mark.Text != "" {
			all = append(all, fmt.Sprintf("+ %d %d %s", mark.Given.X, mark.Given.Y, mark.Text))
		}
	}
	return strings.Join(all, "  ")
}

// curveNote gives a curve's name, and its way and its value so far.
func curveNote(c *frames.Curve, frame int) string {
	points := c.Until(frame)
	if len(points) == 0 {
		return c.Name
	}
	points = points[max(0, len(points)-sparkWidth):]
	byValue := func(a, b frames.Point) int { return cmp.Compare(a.Value, b.Value) }
	low, high := slices.MinFunc(points, byValue).Value, slices.MaxFunc(points, byValue).Value
	bars, spark := []rune("▁▂▃▄▅▆▇█"), make([]rune, len(points))
	for i, p := range points {
		spark[i] = bars[int(float64(len(bars)-1)*(p.Value-low)/cmp.Or(high-low, 1)+0.5)]
	}
	return c.Name + " " + string(spark) + " " + strconv.FormatFloat(points[len(points)-1].Value, 'g', 7, 64)
}
