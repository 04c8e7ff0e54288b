package view

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"botmatch/referee/game"
	"botmatch/referee/internal/match"
	"botmatch/referee/internal/plain"
)

const (
	longestLabel    = 24
	narrowestLegend = 30 // beside the board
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
		names[i] = fmt.Sprintf("%-*s %s", seatWidth, g.Seats[i], shorten(plain.Line(seat.Label), longestLabel))
		width = max(width, utf8.RuneCountInString(names[i]))
	}
	for i := range names {
		names[i] = fmt.Sprintf("%-*s", width, names[i])
	}
	return names
}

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
		corner = image.Pt(keepInSight(corner.X, subject.X, room.X), keepInSight(corner.Y, subject.Y, room.Y))
	}
	corner = image.Pt(min(max(corner.X, 0), p.Width-room.X), min(max(corner.Y, 0), p.Height-room.Y))
	c.corner = corner.Add(image.Point(p.Origin))
	return image.Rectangle{Min: corner, Max: corner.Add(room)}
}

func keepInSight(start, subject, length int) int {
	margin := length / 4
	return min(max(start, subject+margin+1-length), subject-margin)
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

// lines lays a scene out. The legend goes beside the board on a terminal that
// is wide enough, and otherwise under it.
func (s Style) lines(scene *Scene, room size, cam *camera) []string {
	p := &scene.Picture
	b := board{Style: s, picture: p, cell: s.cellLayout(p), cursor: scene.Cursor}
	if narrow := (Style{}).cellLayout(p); p.Width*b.cell.width() > room.Width && p.Width*narrow.width() <= room.Width {
		b.cell = narrow
	}
	rows := max(room.Height-1-len(scene.Footer), 1)
	beside := room != unbounded && p.Width*b.cell.width()+narrowestLegend <= room.Width
	legend := s.legend(scene, rows)
	if !beside {
		legend = s.legend(scene, max(rows-p.Height, rows/6, 1))
		rows -= len(legend)
	}
	part := cam.frame(scene, image.Pt(room.Width/b.cell.width(), rows))
	body := b.rows(part)
	for i, line := range legend {
		switch {
		case !beside:
			body = append(body, line)
		case i < part.Dy():
			body[i] += "  " + line
		default:
			body = append(body, strings.Repeat(" ", part.Dx()*b.cell.width()+2)+line)
		}
	}
	heading := s.bold(scene.Heading)
	if p.Caption != "" {
		heading += ": " + plain.Line(p.Caption)
	}
	if part.Dx() < p.Width || part.Dy() < p.Height {
		heading += s.faint(fmt.Sprintf("  (x %d-%d of %d, y %d-%d of %d)", part.Min.X, part.Max.X-1, p.Width, part.Min.Y, part.Max.Y-1, p.Height))
	}
	return slices.Concat([]string{heading}, body, scene.Footer)
}

// legend has a line a seat. If they do not all fit, the followed seat is among those shown.
func (s Style) legend(scene *Scene, limit int) []string {
	var lines []string
	for seat, status := range scene.Picture.Seats {
		text := plain.Line(status.Text)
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
