package terminal

import (
	"image"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"botmatch/referee/game"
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
}

// rows draws a part of the picture, in rows of equal width.
func (b *board) rows(part image.Rectangle) []string {
	uppermost := map[game.Point]*game.Piece{}
	for i := range b.picture.Pieces {
		if piece := &b.picture.Pieces[i]; image.Point(piece.At).In(part) {
			uppermost[piece.At] = piece
		}
	}
	rows := make([]string, 0, part.Dy())
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := inkedRow{colour: b.Colour}
		for x := part.Min.X; x < part.Max.X; x++ {
			at := game.Point{X: x, Y: y}
			b.drawCell(&row, at, uppermost[at])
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

func (b *board) drawCell(row *inkedRow, at game.Point, piece *game.Piece) {
	ground := b.picture.Cells[at.Y*b.picture.Width+at.X]
	below := groundInk(ground)
	look, text, gap := below, ground.Glyph, " "
	if piece != nil {
		look, text = pieceInk(piece.Sprite, below), piece.Glyph+arrow(piece.Heading)
	} else if ground.Shape == game.Wall || ground.Shape == game.Sun {
		text += text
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

func groundInk(sprite game.Sprite) ink {
	if sprite.Colour != "" {
		return filled(sprite.Colour)
	}
	switch sprite.Shape {
	case game.Wall:
		return ink{fg: 244, bg: 243}
	case game.Barrier:
		return ink{fg: 250, bg: 240}
	case game.Outside:
		return ink{fg: 239, bg: 233}
	case game.Hole:
		return ink{fg: 153, bg: 25}
	case game.Space:
		return ink{fg: 239, bg: 234}
	case game.Sun:
		return ink{fg: 214, bg: 220}
	case game.Felt:
		return ink{fg: white, bg: 22}
	case game.Label:
		return ink{bold: true}
	}
	if sprite.Seat != game.NoSeat {
		return ink{fg: seatColour(sprite.Seat), bg: seatColour(sprite.Seat).darker()}
	}
	return ink{fg: 242, bg: 236}
}

func pieceInk(sprite game.Sprite, ground ink) ink {
	look := ink{fg: white, bg: ground.bg, bold: true}
	switch owned := sprite.Seat != game.NoSeat; {
	case sprite.Colour != "":
		return filled(sprite.Colour)
	case owned && (sprite.Shape == game.Label || sprite.Shape == game.Wreck):
		look.fg = seatColour(sprite.Seat)
	case owned:
		look.fg, look.bg = black, seatColour(sprite.Seat)
	case sprite.Shape == game.Card:
		look.fg, look.bg = black, 253
	case sprite.Shape == game.Coin, sprite.Shape == game.Speed:
		look.fg = 220
	case sprite.Shape == game.Gem, sprite.Shape == game.Armor:
		look.fg = 51
	case sprite.Shape == game.Trap:
		look.fg = 213
	}
	return look
}

// inkedRow writes an escape sequence only where the ink changes.
type inkedRow struct {
	colour bool
	ink    ink
	buf    []byte
}

func (r *inkedRow) add(i ink, text string) {
	if r.colour && text != "" && i != r.ink {
		r.buf, r.ink = i.appendTo(r.buf), i
	}
	r.buf = append(r.buf, text...)
}

func (r *inkedRow) String() string {
	if r.colour {
		return string(r.buf) + reset
	}
	return string(r.buf)
}
