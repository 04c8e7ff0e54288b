package tank

import (
	"fmt"

	"botmatch/referee/game"
)

func (s *state) Picture() game.Picture {
	p := s.position.Picture()
	p.Measure, p.Seats = "lives", []game.Status{s.status(0), s.status(1)}
	return p
}

// Picture shows the map and the Margin round it, and says nothing of the seats.
func (position *Position) Picture() game.Picture {
	const side = Size + 2*Margin
	p := game.Picture{
		Width: side, Height: side,
		Cells:   make([]game.Sprite, side*side),
		Caption: fmt.Sprintf("border %d", position.Border),
		Origin:  game.Point{X: -Margin, Y: -Margin},
	}
	for i := range p.Cells {
		p.Cells[i] = game.Sprite{Shape: game.Outside, Glyph: "-", Seat: game.NoSeat}
		if Inside(game.Point{X: i%side - Margin, Y: i/side - Margin}, position.Border) {
			p.Cells[i].Shape, p.Cells[i].Glyph = game.Floor, " "
		}
	}
	draw := func(pose Pose, sprite game.Sprite) {
		if Inside(pose.At, -Margin) {
			at := game.Point{X: pose.At.X + Margin, Y: pose.At.Y + Margin}
			p.Pieces = append(p.Pieces, game.Piece{Sprite: sprite, At: at, Heading: game.Point{}.Step(pose.Heading)})
		}
	}
	for _, bullet := range position.Bullets {
		draw(bullet, game.Sprite{Shape: game.Bullet, Glyph: "*", Seat: game.NoSeat})
	}
	for seat, t := range position.Tanks {
		draw(t.Pose, game.Sprite{Shape: game.Tank, Glyph: seats[seat], Seat: seat})
	}
	return p
}

func (s *state) status(seat int) game.Status {
	life := s.position.Tanks[seat].Life
	status := game.Status{Value: float64(life), Text: fmt.Sprintf("%d lives", life), Out: life <= 0 || s.duel.Lost(seat)}
	if cause := s.Forfeited(seat); cause != "" {
		status.Text = cause
	} else if life == 1 {
		status.Text = "1 life"
	}
	return status
}
