package frames

import (
	"slices"

	"botmatch/referee/game"
)

// Cursor turns a sequence's frames back into pictures. It is quickest going forward.
type Cursor struct {
	Sequence *Sequence

	shown int // frames applied
	top   []int32
	seats []game.Status
}

// Picture returns a frame's picture, with its pieces in the order of their cells.
func (p *Cursor) Picture(index int) game.Picture {
	if index+1 < p.shown {
		p.shown = 0
	}
	for ; p.shown <= index; p.shown++ {
		p.apply(&p.Sequence.Frames[p.shown])
	}
	frame, layers := &p.Sequence.Frames[index], p.Sequence.Layers
	picture := game.Picture{
		Width: frame.Width, Height: frame.Height, Origin: frame.Origin, Line: frame.Line, Caption: frame.Caption,
		Changed: frame.Changed, Text: frame.Text, Legend: p.Sequence.Legend,
		Cells: make([]game.Sprite, len(p.top)), Seats: slices.Clone(p.seats), Measure: p.Sequence.Measure,
	}
	for i, id := range p.top {
		first := len(picture.Pieces)
		for ; layers[id].Below != noLayer; id = layers[id].Below {
			at := game.Point{X: i % frame.Width, Y: i / frame.Width}
			picture.Pieces = slices.Insert(picture.Pieces, first, game.Piece{Sprite: layers[id].Sprite, At: at, Heading: layers[id].Heading})
		}
		picture.Cells[i] = layers[id].Sprite
	}
	return picture
}

func (p *Cursor) apply(frame *Frame) {
	if cells := frame.Width * frame.Height; len(p.top) != cells {
		p.top = make([]int32, cells)
	}
	if p.seats == nil {
		p.seats = make([]game.Status, len(frame.Seats))
	}
	for _, cell := range frame.Cells {
		p.top[cell.Index] = cell.Layer
	}
	for _, seat := range frame.Seats {
		p.seats[seat.Seat] = seat.Status
	}
}
