// Package book is the champion's opening book. Each of its moves keeps the best
// result that the position allows.
package book

import (
	_ "embed"
	"strings"

	"botmatch/bots/internal/c4ai/board"
)

// Header is the first line of book.txt. Each of the others is a string of
// columns from 1, whose last is the move to play after the ones before it.
const Header = "connect4 book, format 1"

// embedded is written by scripts/fit-connect4.
//
//go:embed book.txt
var embedded string

// Column returns the book's move.
func Column(b board.Board) (column int, ok bool) { return Find(embedded, b) }

// Find looks a position, or its mirror image, up in the text of a book.
// A scan takes a fraction of a millisecond, which is less than an index takes to build.
func Find(book string, b board.Board) (column int, ok bool) {
	played, key := board.Cells-b.Empty(), b.Key()
	for line := range strings.Lines(strings.TrimPrefix(book, Header)) {
		line = strings.TrimSpace(line)
		if len(line) != played+1 {
			continue
		}
		var listed board.Board
		for i := range played {
			listed = listed.Play(listed.Move(int(line[i] - '1')))
		}
		switch column := int(line[played] - '1'); listed.Key() {
		case key:
			return column, true
		case board.Mirror(key):
			return board.Columns - 1 - column, true
		}
	}
	return 0, false
}
