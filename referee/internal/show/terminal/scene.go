package terminal

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

const (
	longestLabel    = 24
	narrowestLegend = 30 // beside the board
	shortestStatus  = 11 // with its padding
)

// size is the room for a frame, in columns and rows.
type size struct{ Width, Height int }

// unbounded is the room off a terminal.
var unbounded = size{math.MaxInt32, math.MaxInt32}

// Scene is a picture with the words round it. Its text must be safe to print.
type Scene struct {
	Heading string
	Picture game.Picture
	Names   []string    // by seat, from [Names]
	Follow  int         // the seat to keep in sight, for as long as it plays
	Cursor  *game.Point // kept in sight in place of any seat
	Footer  []string

	moves []string // by seat, what it has just played; or nil
}

// Names returns each seat with its bot's label, all of one width.
func Names(g *game.Game, spec match.Spec) []string {
	names := make([]string, len(spec.Seats))
	seatWidth, width := 0, 0
	for _, seat := range g.Seats[:len(names)] {
		seatWidth = max(seatWidth, len(seat))
	}
	for i, seat := range spec.Seats {
		names[i] = fmt.Sprintf("%-*s %s", seatWidth, g.Seats[i], shorten(escape.Line(seat.Label), longestLabel))
		width = max(width, utf8.RuneCountInString(names[i]))
	}
	for i := range names {
		names[i] = fmt.Sprintf("%-*s", width, names[i])
	}
	return names
}

// lines lays a scene out. The legend goes beside the board on a terminal that
// is wide enough, and otherwise under it.
func (s Style) lines(scene *Scene, room size, cam *camera) []string {
	p := &scene.Picture
	footer := scene.Footer
	if p.Legend != nil {
		footer = slices.Insert(slices.Clone(footer), 0, s.key(p))
	}
	heading := s.bold(scene.Heading)
	if p.Caption != "" {
		heading += ": " + escape.Line(p.Caption)
	}
	rows := max(room.Height-1-len(footer), 1)
	if p.Text != "" {
		legend, text := s.legend(scene, max(rows/3, 1)), strings.Split(strings.ReplaceAll(p.Text, "\t", "    "), "\n")
		return slices.Concat([]string{heading}, text[:max(0, min(len(text), rows-len(legend)))], legend, footer)
	}
	b := board{Style: s, picture: p, cell: s.fittedLayout(p, size{room.Width, rows}), cursor: scene.Cursor}
	legendWidth := narrowestLegend
	if p.Height > rows { // rows are then dearer than the ends of the legend's lines
		legendWidth = min(legendWidth, len(scene.Names[0])+shortestStatus)
	}
	beside := room != unbounded && b.cell.columns(p.Width)+legendWidth <= room.Width
	legend := s.legend(scene, rows)
	if !beside {
		legend = s.legend(scene, max(rows-p.Height, rows/6, 1))
		rows -= len(legend)
	}
	part := cam.frame(scene, image.Pt(room.Width/b.cell.width(), rows))
	body := b.rows(part)
	boardRows := len(body)
	for i, line := range legend {
		switch {
		case !beside:
			body = append(body, line)
		case i < boardRows:
			body[i] += "  " + line
		default:
			body = append(body, strings.Repeat(" ", b.cell.columns(part.Dx())+2)+line)
		}
	}
	if part.Dx() < p.Width || part.Dy() < p.Height {
		heading += s.faint(fmt.Sprintf("  (x %d-%d of %d, y %d-%d of %d)", part.Min.X, part.Max.X-1, p.Width, part.Min.Y, part.Max.Y-1, p.Height))
	}
	return slices.Concat([]string{heading}, body, footer)
}

// fittedLayout narrows the cells if the board then fits, and spreads a small upright board.
func (s Style) fittedLayout(p *game.Picture, room size) cellLayout {
	usual, narrow := s.cellLayout(p), Style{}.cellLayout(p)
	switch {
	case s.Square && p.Cells[0].Shape == game.Hole && slots.columns(p.Width) <= room.Width && 2*p.Height+len(p.Seats) <= room.Height:
		return slots
	case usual.columns(p.Width) > room.Width && narrow.columns(p.Width) <= room.Width:
		return narrow
	}
	return usual
}

// legend has a line a seat. If they do not all fit, the followed seat is among those shown.
func (s Style) legend(scene *Scene, limit int) []string {
	var lines []string
	for seat, status := range scene.Picture.Seats {
		text := escape.Line(status.Text)
		if status.Out {
			text = s.faint(strings.TrimSuffix("out: "+text, ": "))
		}
		if scene.moves != nil && scene.moves[seat] != "" {
			text = strings.TrimLeft(text+"  "+s.faint(scene.moves[seat]), " ")
		}
		lines = append(lines, strings.TrimRight(s.Seat(seat, scene.Names[seat])+"  "+text, " "))
	}
	if len(lines) <= limit {
		return lines
	}
	shown := max(limit-1, 1)
	first := min(scene.followed(), len(lines)-shown)
	return append(lines[first:first+shown], s.faint(fmt.Sprintf("and %d more", len(lines)-shown)))[:limit]
}
