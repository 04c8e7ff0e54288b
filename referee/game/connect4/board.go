package connect4

import (
	"strings"

	"botmatch/referee/game"
)

// The size of the board.
const (
	Columns = 7
	Rows    = 6
)

// The cells, as messages spell them. A seat is named after its pieces.
const (
	Open   = 'O'
	Red    = 'R'
	Yellow = 'Y'
)

// Board holds the cells, top row first. Columns count from 0 here, and from 1 in moves.
type Board [Rows][Columns]byte

func emptyBoard() (b Board) {
	for y := range b {
		for x := range b[y] {
			b[y][x] = Open
		}
	}
	return b
}

// String returns the rows, joined by newlines.
func (b Board) String() string {
	rows := make([]string, Rows)
	for y := range b {
		rows[y] = string(b[y][:])
	}
	return strings.Join(rows, "\n")
}

// landing returns the cell where a piece dropped in the column comes to rest.
func (b *Board) landing(column int) (at game.Point, ok bool) {
	for y := Rows - 1; y >= 0; y-- {
		if b[y][column] == Open {
			return game.Point{X: column, Y: y}, true
		}
	}
	return game.Point{}, false
}

func (b *Board) full() bool {
	for _, cell := range b[0] {
		if cell == Open {
			return false
		}
	}
	return true
}

func (b *Board) holds(at game.Point, piece byte) bool {
	return at.X >= 0 && at.X < Columns && at.Y >= 0 && at.Y < Rows && b[at.Y][at.X] == piece
}

// line is an unbroken run of one seat's pieces. The zero value is none.
type line struct {
	start, step game.Point
	length      int
}

// lineThrough returns the run of four or more that the piece makes on the
// cell, whether or not it is there yet.
func (b *Board) lineThrough(at game.Point, piece byte) (line, bool) {
	for _, step := range [...]game.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
		behind, ahead := 0, 0
		for b.holds(along(at, step, -behind-1), piece) {
			behind++
		}
		for b.holds(along(at, step, ahead+1), piece) {
			ahead++
		}
		if length := behind + 1 + ahead; length >= 4 {
			return line{start: along(at, step, -behind), step: step, length: length}, true
		}
	}
	return line{}, false
}

func along(from, step game.Point, steps int) game.Point {
	return game.Point{X: from.X + steps*step.X, Y: from.Y + steps*step.Y}
}

func (l line) cells() (cells []game.Point) {
	for i := range l.length {
		cells = append(cells, along(l.start, l.step, i))
	}
	return cells
}

// direction reads on from "four".
func (l line) direction() string {
	switch {
	case l.step.Y == 0:
		return "in a row"
	case l.step.X == 0:
		return "in a column"
	}
	return "on a diagonal"
}
