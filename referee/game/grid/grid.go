// Package grid reads the rectangles of characters that map files draw, and
// blames a mistake on its line and column.
//
// A game calls [Read] with the cells that it allows, then [Walled] if nothing
// may leave its board. What the cells mean is left to the game.
package grid

import (
	"slices"
	"strings"
	"unicode/utf8"

	"botmatch/referee/textfile"
)

const maxSide = 500

// Read returns the rows of a rectangle, at most 500 by 500, that is drawn
// with the given ASCII cells only.
func Read(name, content, cells string) ([]textfile.Line, error) {
	rows := textfile.Lines(name, content)
	if len(rows) == 0 {
		return nil, &textfile.Error{File: name, Cause: "the board is empty"}
	}
	if len(rows) > maxSide {
		return nil, rows[maxSide].Errorf(1, "the board has %d rows; the limit is 500 by 500", len(rows))
	}
	widths := map[int]int{}
	width := len(rows[0].Text) // the commonest, so that the odd row is the one blamed
	for _, row := range rows {
		if err := checkCells(row, cells); err != nil {
			return nil, err
		}
		widths[len(row.Text)]++
		if row.Text != "" && widths[len(row.Text)] > widths[width] {
			width = len(row.Text)
		}
	}
	for _, row := range rows {
		switch n := len(row.Text); {
		case n == 0:
			return nil, row.Errorf(1, "an empty line inside the board")
		case n != width:
			return nil, row.Errorf(min(n, width)+1, "the board is not a rectangle: this row is %d cells wide, not %d", n, width)
		}
	}
	return rows, nil
}

func checkCells(row textfile.Line, cells string) error {
	for i, c := range row.Text {
		switch {
		case i >= maxSide:
			return row.Errorf(i+1, "the board is %d cells wide; the limit is 500 by 500", utf8.RuneCountInString(row.Text))
		case c == '\t':
			return row.Errorf(i+1, "a tab is not a cell; the cells are %q", cells)
		case !strings.ContainsRune(cells, c):
			return row.Errorf(i+1, "%q is not a cell; the cells are %q", c, cells)
		}
	}
	return nil
}

// Walled checks that the rows from [Read] have '#' all round.
func Walled(rows []textfile.Line) error {
	if !slices.ContainsFunc(rows, func(row textfile.Line) bool { return row.Text[0] != ' ' }) {
		return rows[0].Errorf(1, "the board is indented: remove the spaces in front of its rows")
	}
	for y, row := range rows {
		for x := range len(row.Text) {
			onRim := y == 0 || y == len(rows)-1 || x == 0 || x == len(row.Text)-1
			if onRim && row.Text[x] != '#' {
				return row.Errorf(x+1, "the board is open here: it needs a wall of # all round")
			}
		}
	}
	return nil
}
