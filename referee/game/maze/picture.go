package maze

import (
	"cmp"
	"fmt"

	"botmatch/referee/game"
)

// Picture gives as the Text of a dead bot's status the cause of its death.
func (s *state) Picture() game.Picture {
	p := game.Picture{
		Width: s.width, Height: s.height,
		Cells:   make([]game.Sprite, 0, s.width*s.height),
		Measure: "points",
	}
	if !s.over {
		p.Caption = count(s.loops+1-s.loop, "loop") + " left"
	}
	for y := range s.height {
		for x := range s.width {
			ground := game.Sprite{Shape: game.Floor, Glyph: string(Floor), Seat: game.NoSeat}
			if content := s.view[s.cell(x, y)]; content == Wall {
				ground.Shape, ground.Glyph = game.Wall, string(Wall)
			} else if content != Floor {
				p.Pieces = append(p.Pieces, s.piece(content, game.Point{X: x, Y: y}))
			}
			p.Cells = append(p.Cells, ground)
		}
	}
	for _, r := range s.runners {
		p.Seats = append(p.Seats, r.status())
	}
	return p
}

func (s *state) piece(content byte, at game.Point) game.Piece {
	piece := game.Piece{Sprite: game.Sprite{Glyph: string(content), Seat: game.NoSeat}, At: at}
	switch content {
	case Coin:
		piece.Shape = game.Coin
	case Gem:
		piece.Shape = game.Gem
	default:
		piece.Shape, piece.Seat = game.Runner, int(content-letters[0])
		piece.Heading = s.runners[piece.Seat].heading
	}
	return piece
}

func (r runner) status() game.Status {
	return game.Status{Value: float64(r.score), Text: cmp.Or(r.death, count(r.score, "point")), Out: r.death != ""}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
