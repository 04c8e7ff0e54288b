package terminal

import (
	"image"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"botmatch/referee/game"
	"botmatch/referee/internal/show/frames"
)

// Board draws a whole picture's cells and pieces, each row with its newline.
func (s Style) Board(p game.Picture) string {
	b := board{Style: s, picture: &p, cell: s.cellLayout(&p)}
	return strings.Join(b.rows(image.Rect(0, 0, p.Width, p.Height)), "\n") + "\n"
}

// cellLayout is the columns of one cell: a gap that keeps cards and numbers apart, and then the glyph.
type cellLayout struct {
	gap, body int
	roomy     bool // the glyph is centred, and an empty row of ground comes above it
}

// slots is the layout of an upright board, where there is room for it.
var slots = cellLayout{gap: 2, body: 3, roomy: true}

func (c cellLayout) width() int { return c.gap + c.body }

// columns is the width of a row of cells.
func (c cellLayout) columns(cells int) int {
	if c.roomy {
		return cells*c.width() + c.gap
	}
	return cells * c.width()
}

func (s Style) cellLayout(p *game.Picture) cellLayout {
	long := func(piece game.Piece) bool { return uniseg.StringWidth(piece.Glyph) > 1 }
	switch ground := p.Cells[0].Shape; {
	case ground == game.Felt, ground == game.Hole && s.Square, !s.Square && slices.ContainsFunc(p.Pieces, long):
		return cellLayout{gap: 1, body: 2}
	case s.Square, slices.ContainsFunc(p.Pieces, long):
		return cellLayout{body: 2}
	}
	return cellLayout{body: 1}
}

type board struct {
	Style
	picture *game.Picture
	cell    cellLayout
	cursor  *game.Point
	marks   []frames.Mark
}

// rows draws a part of the picture, in rows of equal width.
func (b *board) rows(part image.Rectangle) []string {
	uppermost := map[game.Point]*game.Piece{}
	for i := range b.picture.Pieces {
		piece := &b.picture.Pieces[i]
		if image.Point(piece.At).In(part) && !b.yields(piece, uppermost[piece.At]) {
			uppermost[piece.At] = piece
		}
	}
	marked := map[game.Point]*frames.Mark{}
	for i := range b.marks {
		marked[b.marks[i].At] = &b.marks[i]
	}
	rows := make([]string, 0, part.Dy())
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := inkedRow{colour: b.Colour}
		for x := part.Min.X; x < part.Max.X; x++ {
			at := game.Point{X: x, Y: y}
			b.drawCell(&row, at, uppermost[at], marked[at])
		}
		if b.cell.roomy {
			row.add(groundInk(b.picture.Cells[y*b.picture.Width]), "  ")
			above := groundInk(b.picture.Cells[max(y-1, 0)*b.picture.Width])
			rows = append(rows, b.paint(above, strings.Repeat(" ", b.cell.columns(part.Dx()))))
		}
		rows = append(rows, row.String())
	}
	return rows
}

// yields reports whether a piece is of a seat that is out, and would hide one of a seat that is not.
func (b *board) yields(piece, below *game.Piece) bool {
	seats := b.picture.Seats
	owned := func(p *game.Piece) bool { return p != nil && p.Seat >= 0 && p.Seat < len(seats) }
	return owned(below) && owned(piece) && seats[piece.Seat].Out && !seats[below.Seat].Out
}

func (b *board) drawCell(row *inkedRow, at game.Point, piece *game.Piece, mark *frames.Mark) {
	ground := b.picture.Cells[at.Y*b.picture.Width+at.X]
	below := groundInk(ground)
	look, text, gap := below, ground.Glyph, " "
	if piece != nil {
		look, text = pieceInk(piece.Sprite, below), piece.Glyph+arrow(piece.Heading)
	} else if ground.Shape == game.Wall || ground.Shape == game.Sun {
		text += text
	}
	if mark != nil {
		look = markInk(mark)
		if piece == nil {
			text = b.markGlyph(mark)
		}
	}
	if slices.Contains(b.picture.Changed, at) {
		look.marked = true
	}
	if slices.Contains(b.picture.Line, at) {
		look, gap, below.fg = ink{fg: black, bg: white, bold: true}, "*", white
		if piece != nil && piece.Seat != game.NoSeat {
			look.fg = seatColour(piece.Seat)
		}
	}
	if b.cursor != nil && *b.cursor == at {
		look, gap, below.fg = ink{fg: black, bg: 159, bold: true}, ">", white
		if piece == nil {
			text = "[]"
		} else if b.cell.gap == 0 {
			text = ">" + text
		}
	}
	if b.cell.roomy && text == "[]" {
		gap, text = " "+gap, "[ ]"
	} else if b.cell.roomy {
		gap, text = " "+gap, " "+text
	}
	row.add(below, gap[:b.cell.gap])
	row.add(look, fit(text, b.cell.body))
}

// fit cuts or pads text to so many columns.
func fit(text string, columns int) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return (text + "   ")[:columns]
	}
	var kept string
	for cells := uniseg.NewGraphemes(text); cells.Next() && cells.Width() <= columns; columns -= cells.Width() {
		kept += cells.Str()
	}
	return kept + strings.Repeat(" ", columns)
}

// key is a line that says what the characters of a picture stand for.
func (s Style) key(p *game.Picture) string {
	var entries []string
	for _, e := range p.Legend {
		look := pieceInk(e.Sprite, ink{bg: 236})
		if slices.Contains(game.Grounds, e.Shape) {
			look = groundInk(e.Sprite)
		}
		entries = append(entries, s.paint(look, e.Glyph)+" "+s.faint(e.Name))
	}
	return strings.Join(entries, "   ")
}

func arrow(heading game.Point) string {
	switch {
	case heading == game.Point{}:
		return ""
	case heading.X != 0 && heading.Y != 0:
		return ""
	case heading.X < 0:
		return "<"
	case heading.X > 0:
		return ">"
	case heading.Y < 0:
		return "^"
	}
	return "v"
}
