package connect4

import (
	"strconv"
	"strings"

	"botmatch/referee/game"
)

// Picture draws the upright board, with the columns' numbers in a row under it.
func (s *state) Picture() game.Picture {
	p := game.Picture{Width: Columns, Height: Rows + 1, Line: s.four.cells(), Seats: make([]game.Status, len(pieces))}
	for y := range s.board {
		for x, cell := range s.board[y] {
			p.Cells = append(p.Cells, game.Sprite{Shape: game.Hole, Glyph: ".", Seat: game.NoSeat})
			if seat := strings.IndexByte(pieces, cell); seat >= 0 {
				disc := game.Sprite{Shape: game.Disc, Glyph: pieces[seat : seat+1], Seat: seat}
				p.Pieces = append(p.Pieces, game.Piece{Sprite: disc, At: game.Point{X: x, Y: y}})
			}
		}
	}
	for column := range Columns {
		p.Cells = append(p.Cells, game.Sprite{Shape: game.Label, Glyph: strconv.Itoa(column + 1), Seat: game.NoSeat})
	}
	for seat := range p.Seats {
		p.Seats[seat] = s.status(seat)
	}
	return p
}

func (s *state) status(seat int) game.Status {
	switch {
	case s.duel.Lost(seat):
		return game.Status{Text: "lost", Out: true}
	case s.duel.Lost(1 - seat):
		return game.Status{Text: "won"}
	case s.duel.Over():
		return game.Status{Text: "drew"}
	case seat == s.mover:
		return game.Status{Text: "to move"}
	}
	return game.Status{}
}
