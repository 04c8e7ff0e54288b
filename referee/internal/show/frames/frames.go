// Package frames turns a record into a picture for each turn.
//
// [Of] gives a [Sequence], which keeps each picture as its changes from the last, so
// that a long match on a large board stays small. A [Cursor] makes whole pictures of
// it again. The terminal's player and the web page both draw from a sequence, and so know no rules.
package frames

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/phrase"
)

// Sequence is a recorded match, frame by frame.
type Sequence struct {
	Match   *record.Match
	Game    *game.Game
	Measure string             // as in [game.Picture]
	Legend  []game.LegendEntry // of all its pictures
	Layers  []Layer
	Frames  []Frame // the opening, and then the end of each turn
}

// Layer is a sprite on top of another layer, so one number names all that is in a cell.
type Layer struct {
	Below int32 // an earlier layer, or noLayer
	game.Sprite
	Heading game.Point
}

const maxLegend = 40

// noLayer is what is below the lowest layer.
const noLayer = -1

// Frame is what one turn did.
type Frame struct {
	Turn          int
	Width, Height int
	Origin        game.Point
	Cells         []Cell // those that changed, in order; all of them when the size has
	Seats         []Seat // likewise
	Line, Changed []game.Point
	Caption, Text string
	Steps         []match.Step
	Stderr        []match.StderrLine
}

// Cell gives the top layer of a cell, counted row by row.
type Cell struct{ Index, Layer int32 }

// Seat gives a seat's status.
type Seat struct {
	Seat int
	game.Status
}

// Of replays a match through the rules, and keeps what a spectator sees.
func Of(ctx context.Context, m *record.Match) (*Sequence, error) {
	b := builder{Sequence: &Sequence{Match: m}, known: map[Layer]int32{}}
	var state engine.State
	var failure error
	take := func() {
		if failure = cmp.Or(failure, context.Cause(ctx)); failure != nil {
			return
		}
		var picture game.Picture
		if picture, failure = state.Picture(engine.Spectator); failure == nil {
			b.take(picture)
		}
	}
	_, err := m.Replay(match.Observer{
		Start: func(g *game.Game, opening engine.State) { b.Game, state = g, opening },
		// A turn is over only when the next is asked for, since a bot may yet be removed in it.
		Message: func(int, bool, []byte) {
			if turn := state.Turn(); turn != b.next.Turn {
				take()
				b.next = Frame{Turn: turn}
			}
		},
		Step: func(step match.Step, _ engine.State) { b.next.Steps = append(b.next.Steps, step) },
	})
	if err != nil {
		return nil, err
	}
	if take(); failure != nil {
		return nil, failure
	}
	for _, line := range m.Stderr {
		if line.Seat >= 0 && line.Seat < len(m.Players) {
			frame := &b.Frames[b.FrameOf(line.Turn)]
			frame.Stderr = append(frame.Stderr, line)
		}
	}
	return b.Sequence, nil
}

// FrameOf returns the index of a turn's frame, or of the nearest.
func (f *Sequence) FrameOf(turn int) int {
	return sort.Search(len(f.Frames)-1, func(i int) bool { return f.Frames[i].Turn >= turn })
}

// Verdict says in one line, safe to print, how a recorded match ended.
func Verdict(g *game.Game, m *record.Match) string {
	switch m.Unfinished {
	case "":
		return report.Verdict(g, &m.Result)
	case record.TooLong:
		return report.Verdict(g, &m.Result) + " (only the first turns were kept)"
	}
	return fmt.Sprintf("the match was interrupted after %s, and has no result", phrase.Count(m.Turns, "turn"))
}

type builder struct {
	*Sequence
	known map[Layer]int32
	next  Frame

	ground     []int32 // by cell, as of the last frame
	top, spare []int32
	seats      []game.Status
}

func (s *builder) layer(l Layer) int32 {
	id, ok := s.known[l]
	if !ok {
		id = int32(len(s.Layers))
		s.known[l], s.Layers = id, append(s.Layers, l)
	}
	return id
}

// take completes the next frame with its picture.
func (s *builder) take(p game.Picture) {
	frame := s.next
	frame.Width, frame.Height, frame.Origin, frame.Line, frame.Caption = p.Width, p.Height, p.Origin, p.Line, p.Caption
	frame.Changed, frame.Text = p.Changed, p.Text
	for _, entry := range p.Legend {
		if len(s.Legend) < maxLegend && !slices.ContainsFunc(s.Legend, func(e game.LegendEntry) bool { return e.Name == entry.Name }) {
			s.Legend = append(s.Legend, entry)
		}
	}
	fresh := len(s.Frames) == 0
	resized := fresh || s.Frames[len(s.Frames)-1].Width != p.Width || len(s.top) != len(p.Cells)
	if resized {
		s.ground = make([]int32, len(p.Cells))
	}
	for i := range p.Cells {
		if resized || s.Layers[s.ground[i]].Sprite != p.Cells[i] {
			s.ground[i] = s.layer(Layer{Below: noLayer, Sprite: p.Cells[i]})
		}
	}
	top := append(s.spare[:0], s.ground...)
	for _, piece := range p.Pieces {
		i := piece.At.Y*p.Width + piece.At.X
		top[i] = s.layer(Layer{Below: top[i], Sprite: piece.Sprite, Heading: piece.Heading})
	}
	for i, layer := range top {
		if resized || layer != s.top[i] {
			frame.Cells = append(frame.Cells, Cell{int32(i), layer})
		}
	}
	for seat, status := range p.Seats {
		if fresh || status != s.seats[seat] {
			frame.Seats = append(frame.Seats, Seat{seat, status})
		}
	}
	s.top, s.spare, s.seats, s.Measure = top, s.top, p.Seats, p.Measure
	s.Frames = append(s.Frames, frame)
}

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
