package scotty

import (
	"fmt"

	"botmatch/referee/game"
)

// The picture has a ring of cells round the board, for Scotty to step off onto.
const pictureSize = Size + 2

func inPicture(at game.Point) game.Point { return game.Point{X: at.X + 1, Y: at.Y + 1} }

func (s *state) Choices() []game.Choice {
	p := &s.position
	var choices []game.Choice
	offer := func(move, at game.Point) {
		choices = append(choices, game.Choice{Move: fmt.Sprint(move.X, move.Y), At: inPicture(at)})
	}
	if s.next == dog {
		for step := range steps {
			if to := add(p.Scotty, step); !p.Blocked(to) {
				offer(step, to)
			}
		}
		return choices
	}
	for i := range Size * Size {
		if at := (game.Point{X: i % Size, Y: i / Size}); p.at(at) == Empty {
			offer(at, at)
		}
	}
	if choices == nil {
		// Scotty has waited on the rim until the board was full. The Trapper can
		// only pass, which it does by naming a cell that is taken.
		offer(p.Scotty, p.Scotty)
	}
	return choices
}

func (s *state) Picture() game.Picture {
	p := &s.position
	picture := game.Picture{
		Width: pictureSize, Height: pictureSize,
		Cells:  make([]game.Sprite, pictureSize*pictureSize),
		Pieces: []game.Piece{{Sprite: game.Sprite{Shape: game.Dog, Glyph: "S", Seat: dog}, At: inPicture(p.Scotty), Heading: s.heading}},
		Origin: game.Point{X: -1, Y: -1},
	}
	placed := 0
	for i := range picture.Cells {
		sprite := game.Sprite{Shape: game.Floor, Glyph: ".", Seat: game.NoSeat}
		switch at := add(picture.Origin, game.Point{X: i % pictureSize, Y: i / pictureSize}); {
		case !OnBoard(at):
			sprite.Shape, sprite.Glyph = game.Outside, " "
		case p.at(at) == Barrier:
			sprite.Shape, sprite.Glyph = game.Barrier, "#"
		case p.at(at) == Placed:
			sprite = game.Sprite{Shape: game.Trail, Glyph: "x", Seat: trapper}
			placed++
		}
		picture.Cells[i] = sprite
	}
	for _, at := range s.newest {
		picture.Line = append(picture.Line, inPicture(at))
	}
	where := fmt.Sprintf("at %d %d", p.Scotty.X, p.Scotty.Y)
	if !OnBoard(p.Scotty) {
		where = "escaped"
	} else if s.duel.Over() && p.surrounded() {
		where = "trapped"
	}
	picture.Seats = []game.Status{
		dog:     {Text: where, Out: s.duel.Lost(dog)},
		trapper: {Text: fmt.Sprintf("%d placed", placed), Out: s.duel.Lost(trapper)},
	}
	return picture
}
