package connect4

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
	"botmatch/referee/textfile"
)

// Position is what a bot sees. The seat that it was given is the one to move.
type Position struct {
	Turn  int
	Board Board
}

// Parse reads a request's lines, from the one after CONNECT4.
func Parse(lines []string) (Position, error) {
	var p Position
	rows, err := rules.ReadPosition(lines, map[string]func(string) error{
		"TURN": func(values string) error { return rules.Ints(values, &p.Turn) },
	})
	if err != nil {
		return Position{}, err
	}
	if rows == nil {
		return Position{}, errors.New("the position has no BOARD")
	}
	p.Board, err = ReadBoard("BOARD", textfile.Lines("BOARD", strings.Join(rows, "\n")))
	return p, err
}

// ReadBoard reads six rows of the named file as people type them: in either
// letter case, with zeros for O, and with any spaces. It refuses a board with a
// floating piece, and one on which the game is over. An error is a [*textfile.Error].
func ReadBoard(name string, lines []textfile.Line) (Board, error) {
	var b Board
	var rows []textfile.Line
	for _, row := range lines {
		if row.Text == "" {
			continue
		}
		cells, err := readRow(row)
		if err != nil {
			return Board{}, err
		}
		if len(rows) == Rows {
			return Board{}, row.Errorf(0, "the board is the wrong size: it has more than %d rows", Rows)
		}
		b[len(rows)], rows = cells, append(rows, row)
	}
	if len(rows) < Rows {
		err := &textfile.Error{File: name, Cause: fmt.Sprintf("the board is the wrong size: it needs %d rows, not %d", Rows, len(rows))}
		if len(rows) > 0 {
			err.Line = rows[len(rows)-1].Number
		}
		return Board{}, err
	}
	if err := b.checkPlayable(rows); err != nil {
		return Board{}, err
	}
	return b, nil
}

func readRow(row textfile.Line) (cells [Columns]byte, err error) {
	width := 0
	for i, c := range []rune(row.Text) {
		cell := unicode.ToUpper(c)
		switch {
		case unicode.IsSpace(c):
			continue
		case c == '0':
			cell = Open
		case cell != Open && cell != Red && cell != Yellow:
			return cells, row.Errorf(i+1, "%q is not a cell; the cells are O (open), R and Y", c)
		}
		if width < Columns {
			cells[width] = byte(cell)
		}
		width++
	}
	if width != Columns {
		return cells, row.Errorf(textColumn(row, min(width, Columns)), "the board is the wrong size: a row needs %d cells, not %d", Columns, width)
	}
	return cells, nil
}

// textColumn finds a cell in its line, counting from 1. One past the last cell is at the line's end.
func textColumn(row textfile.Line, x int) int {
	characters := []rune(row.Text)
	for i, c := range characters {
		if unicode.IsSpace(c) {
			continue
		}
		x--
		if x < 0 {
			return i + 1
		}
	}
	return len(characters) + 1
}

func (b *Board) checkPlayable(rows []textfile.Line) error {
	for y := range Rows - 1 {
		for x, cell := range b[y] {
			if cell != Open && b[y+1][x] == Open {
				return rows[y].Errorf(textColumn(rows[y], x), "a floating piece: the cell under this %c in column %d is open", cell, x+1)
			}
		}
	}
	for y := range b {
		for x, cell := range b[y] {
			if cell == Open {
				continue
			}
			if four, won := b.lineThrough(game.Point{X: x, Y: y}, cell); won {
				return rows[y].Errorf(textColumn(rows[y], x), "the game is already won: %c has four %s", cell, four.direction())
			}
		}
	}
	if b.full() {
		return rows[0].Errorf(0, "the board is full, so there is no move to make")
	}
	return nil
}
