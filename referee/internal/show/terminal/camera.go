package terminal

import (
	"image"
	"slices"

	"botmatch/referee/game"
)

// camera chooses the part of a large picture that is shown. It moves only when
// its subject nears an edge, so that the board does not shake.
type camera struct {
	corner image.Point // in the game's own coordinates
	aimed  bool
}

func (c *camera) frame(scene *Scene, room image.Point) image.Rectangle {
	p := &scene.Picture
	room = image.Pt(min(max(room.X, 1), p.Width), min(max(room.Y, 1), p.Height))
	corner := c.corner.Sub(image.Point(p.Origin))
	if subject, ok := scene.subject(); ok {
		if !c.aimed {
			corner, c.aimed = image.Point(subject).Sub(room.Div(2)), true
		}
		all := scene.company(subject)
		corner.X = keepInSight(corner.X, room.X, subject.X, all.Min.X, all.Max.X)
		corner.Y = keepInSight(corner.Y, room.Y, subject.Y, all.Min.Y, all.Max.Y)
	}
	corner = image.Pt(min(max(corner.X, 0), p.Width-room.X), min(max(corner.Y, 0), p.Height-room.Y))
	c.corner = corner.Add(image.Point(p.Origin))
	return image.Rectangle{Min: corner, Max: corner.Add(room)}
}

// keepInSight moves a view along one axis, as little as it can. It takes in the
// company from low up to high if that fits, and otherwise the subject.
func keepInSight(start, length, subject, low, high int) int {
	if high-low > length {
		low, high = subject, subject+1
	}
	margin := min(length/4, (length-(high-low))/2)
	return min(max(start, high+margin-length), low-margin)
}

// company bounds a cell and the pieces of every seat in play.
func (s *Scene) company(cell game.Point) image.Rectangle {
	around := func(at game.Point) image.Rectangle { return image.Rect(at.X, at.Y, at.X+1, at.Y+1) }
	all := around(cell)
	for _, piece := range s.Picture.Pieces {
		if piece.Seat != game.NoSeat && !s.Picture.Seats[piece.Seat].Out {
			all = all.Union(around(piece.At))
		}
	}
	return all
}

// followed is the seat to follow or, once that is out, the next that is not.
func (s *Scene) followed() int {
	seats := s.Picture.Seats
	for i := range seats {
		if seat := (s.Follow + i) % len(seats); !seats[seat].Out {
			return seat
		}
	}
	return s.Follow
}

func (s *Scene) subject() (game.Point, bool) {
	if s.Cursor != nil {
		return *s.Cursor, true
	}
	seat := s.followed()
	for _, piece := range slices.Backward(s.Picture.Pieces) {
		if piece.Seat == seat {
			return piece.At, true
		}
	}
	return game.Point{}, false
}
