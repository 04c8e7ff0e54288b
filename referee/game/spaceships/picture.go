package spaceships

import (
	"fmt"
	"math"
	"strconv"

	"botmatch/referee/game"
)

// window is the half width of the picture, which is centred on the sun and
// keeps its size all match. Its outermost ring stands for all the space beyond.
type window int

const widestWindow = 16

func (s *state) window() window {
	return window(min(max(leastRadius, len(s.flights))+2, widestWindow))
}

func distance(at game.Point) int { return max(at.X, -at.X, at.Y, -at.Y) }

func (w window) shows(at game.Point) bool { return distance(at) < int(w) }

// cell places a point with y upward, so that clockwise looks clockwise.
// A point out of sight goes on the ring, at its bearing from the sun.
func (w window) cell(at game.Point) game.Point {
	if !w.shows(at) {
		scale := float64(w) / float64(distance(at))
		at = game.Point{X: int(math.Round(float64(at.X) * scale)), Y: int(math.Round(float64(at.Y) * scale))}
	}
	return game.Point{X: int(w) + at.X, Y: int(w) - at.Y}
}

func (s *state) Choices() []game.Choice {
	// Near the edge the eight cells are shifted inward, to keep them in the picture.
	w := s.window()
	from := w.cell(s.position.Ships[s.Asked()].At)
	from.X, from.Y = min(max(from.X, 2), 2*int(w)-2), min(max(from.Y, 2), 2*int(w)-2)
	var choices []game.Choice
	for _, move := range Moves() {
		choices = append(choices, game.Choice{Move: fmt.Sprint(move.X, move.Y), At: game.Point{X: from.X + move.X, Y: from.Y - move.Y}})
	}
	return choices
}

func (s *state) Picture() game.Picture {
	w := s.window()
	side := 2*int(w) + 1
	picture := game.Picture{
		Width: side, Height: side,
		Cells:   make([]game.Sprite, side*side),
		Measure: "laps",
		Origin:  game.Point{X: -int(w), Y: -int(w)},
	}
	for i := range picture.Cells {
		sprite := game.Sprite{Shape: game.Space, Glyph: ".", Seat: game.NoSeat}
		if at := add(picture.Origin, game.Point{X: i % side, Y: i / side}); InSun(at) {
			sprite.Shape, sprite.Glyph = game.Sun, "O"
		} else if !w.shows(at) {
			sprite.Shape, sprite.Glyph = game.Outside, " "
		}
		picture.Cells[i] = sprite
	}
	var flying []game.Piece
	far := 0
	for seat, ship := range s.position.Ships {
		picture.Seats = append(picture.Seats, s.status(seat))
		piece := game.Piece{Sprite: game.Sprite{Shape: game.Wreck, Glyph: "*", Seat: seat}, At: w.cell(ship.At)}
		if ship.Crashed() {
			if w.shows(ship.At) {
				picture.Pieces = append(picture.Pieces, piece)
			}
			continue
		}
		heading := s.flights[seat].heading
		piece.Shape, piece.Glyph, piece.Heading = game.Ship, strconv.Itoa(seat+1), game.Point{X: heading.X, Y: -heading.Y}
		flying = append(flying, piece)
		if !w.shows(ship.At) {
			far++
		}
	}
	picture.Pieces = append(picture.Pieces, flying...)
	picture.Caption = fmt.Sprintf("%d of %d flying", len(flying), len(s.flights))
	if far > 0 {
		picture.Caption += fmt.Sprintf(", %d beyond the edge", far)
	}
	return picture
}

func (s *state) status(seat int) game.Status {
	ship := s.position.Ships[seat]
	where := s.flights[seat].fate
	if !ship.Crashed() {
		where = fmt.Sprintf("at %d %d", ship.At.X, ship.At.Y)
	}
	return game.Status{Value: ship.Score, Text: fmt.Sprintf("%.2f laps, %s", ship.Score, where), Out: ship.Crashed() || s.Forfeited(seat) != ""}
}
