package terminal

import "botmatch/referee/game"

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
