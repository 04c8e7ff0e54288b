package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/typo"
)

// excused is what Canvas has in the cell of a student who needs no mark.
const excused = "EX"

var (
	// decoration is what Canvas, Blackboard and Moodle put around an assignment's title.
	decoration   = regexp.MustCompile(`^Assignment: | \((\d+|Real)\)$| \[Total Pts:.*$| ?\|\d+$`)
	totalPoints  = regexp.MustCompile(`\[Total Pts: (?:up to )?([\d.,]+)`)
	decimalComma = regexp.MustCompile(`^\d+,\d\d?$`)
	decimalPoint = regexp.MustCompile(`^\d+\.\d\d?$`)
)

// Column is where marks go.
type Column struct {
	Title string
	OutOf float64 // 0 if the file does not say

	book  *Book
	index int
}

// Column finds the one column with this title, which may lack what the system adds to it.
// With no title it is the Grade of a Moodle worksheet, or the only one called Mark or Score.
func (b *Book) Column(title string) (*Column, error) {
	headings := b.sheet.rows[b.header].texts()
	same := func(a, b string) bool {
		return strings.EqualFold(strings.Join(strings.Fields(a), " "), strings.Join(strings.Fields(b), " "))
	}
	var exact, plain []int
	var titles []string
	for i, heading := range headings {
		bare := decoration.ReplaceAllString(heading, "")
		switch {
		case heading == "" || slices.Contains(slices.Concat(idHeadings, nameHeadings, firstHeadings, lastHeadings), fold(heading)):
			continue
		case same(heading, title), title == "" && slices.Contains([]string{"grade", "mark", "score"}, fold(heading)):
			exact = append(exact, i)
		case same(bare, title):
			plain = append(plain, i)
		}
		titles = append(titles, bare)
	}
	found := exact
	if found == nil {
		found = plain
	}
	switch {
	case titles == nil:
		return nil, fmt.Errorf("%s has no column for marks: add one, with a heading such as Mark", b.Path)
	case len(found) == 0 && title == "":
		return nil, fmt.Errorf("%s: say with --column which to fill in: %s", b.Path, strings.Join(titles, ", "))
	case len(found) == 0:
		return nil, fmt.Errorf("%s: %w", b.Path, typo.Unknown("column", title, titles))
	case len(found) > 1:
		return nil, fmt.Errorf("%s: the marks could go under %q or %q: give --column a whole heading that no other column has", b.Path, headings[found[0]], headings[found[1]])
	}
	c := &Column{Title: headings[found[0]], book: b, index: found[0]}
	c.OutOf, _ = strconv.ParseFloat(strings.Replace(c.maximum(), ",", ".", 1), 64) // anything else says nothing
	return c, nil
}

func (c *Column) maximum() string {
	if found := totalPoints.FindStringSubmatch(c.Title); found != nil {
		return found[1]
	}
	for _, r := range c.book.sheet.rows[c.book.header:] {
		if fold(r.text(0)) == "pointspossible" {
			return r.text(c.index)
		}
	}
	if len(c.book.Students) > 0 && fold(c.Title) == "grade" {
		return c.book.Students[0].Cell("Maximum Grade")
	}
	return ""
}

// Excuses reports whether the student's cell says that no mark is due.
func (c *Column) Excuses(s *Student) bool {
	return slices.Contains([]string{"ex", "excused", "exempt"}, strings.ToLower(s.row.text(c.index)))
}

// Fill returns the file with these marks, spelled as its other numbers are. Only Canvas has a
// word for the excused; elsewhere their cells stay as they are, as do all that are not named.
func (c *Column) Fill(marks map[*Student]float64, excuse []*Student) []byte {
	texts := map[*row]string{}
	point := c.book.decimalSign()
	for s, mark := range marks {
		texts[s.row] = strings.Replace(phrase.Score(mark), ".", point, 1)
	}
	for _, s := range excuse {
		if c.book.IsCanvas() && !c.Excuses(s) {
			texts[s.row] = excused
		}
	}
	return c.book.sheet.with(c.index, texts)
}

// decimalSign follows the file's own numbers. With none, semicolons are the sign of a decimal comma.
func (b *Book) decimalSign() string {
	lead := 0
	for _, r := range b.sheet.rows[b.header:] {
		for _, c := range r.cells {
			if decimalComma.MatchString(c.text) {
				lead++
			} else if decimalPoint.MatchString(c.text) {
				lead--
			}
		}
	}
	if lead > 0 || lead == 0 && b.sheet.separator == ';' {
		return ","
	}
	return "."
}
