package maze

import (
	"fmt"

	"botmatch/referee/game"
)

// Picture gives as the Text of a dead bot's status the cause of its death.
func (s *state) Picture() game.Picture {
	p := game.Picture{
		Width: s.width, Height: s.height,
		Cells:   make([]game.Sprite, 0, s.width*s.height),
		Caption: fmt.Sprintf("loop %d of %d", s.loop, s.loops),
		Measure: "points",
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
	status := game.Status{Value: float64(r.score), Text: fmt.Sprintf("%d points", r.score), Out: r.death != ""}
	if status.Out {
		status.Text = r.death
	} else if r.score == 1 {
		status.Text = "1 point"
	}
	return status
}
