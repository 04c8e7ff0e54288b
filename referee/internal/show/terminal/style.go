// Package terminal draws matches on a terminal or as plain text, and reads a
// person's keys. It knows pictures and no particular game.
package terminal

import (
	"os"
	"strconv"
	"unicode/utf8"

	"golang.org/x/term"
)

// Style is how text is drawn. The zero value is plain: no escape sequence, and
// a cell no wider than its glyph.
type Style struct {
	Colour bool
	Square bool // a cell takes two columns
}

// styleFor suits a file: plain unless it is a terminal, and without colour under NO_COLOR.
func styleFor(f *os.File) Style {
	if !Animates(f) {
		return Style{}
	}
	return Style{Colour: os.Getenv("NO_COLOR") == "", Square: true}
}

// Animates reports whether a file is a terminal that can be drawn on in place.
func Animates(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// colour is an entry of the 256-colour palette. Zero is the terminal's own.
type colour uint8

const (
	black colour = 16
	white colour = 231
)

// The seats' colours, in the same order as on the web page. Each is legible on
// black and on white, and there is one for every letter.
var seatColours = [...]colour{
	203, 214, 39, 41, 171, 44, 211, 106, 105, 173, 72, 199, 68,
	142, 135, 167, 35, 178, 31, 175, 70, 202, 98, 109, 137, 162,
}

func seatColour(seat int) colour { return seatColours[seat%len(seatColours)] }

// darker takes a colour of the palette's cube down to three fifths.
func (c colour) darker() colour {
	red, green, blue := (c-black)/36, (c-black)/6%6, (c-black)%6
	return black + red*3/5*36 + green*3/5*6 + blue*3/5
}

// ink is the look of some text.
type ink struct {
	fg, bg       colour
	bold, marked bool
}

// filled is legible text on the nearest colour to #rrggbb.
func filled(hex string) ink {
	rgb, _ := strconv.ParseUint(hex[1:], 16, 24) // pictures are checked
	red, green, blue := colour(rgb>>16)/43, colour(rgb>>8)/43, colour(rgb)/43
	look := ink{fg: white, bg: black + 36*red + 6*green + blue, bold: true}
	if 3*red+6*green+blue > 22 {
		look.fg = black
	}
	return look
}

const reset = "\x1b[0m"

func (i ink) appendTo(buf []byte) []byte {
	buf = append(buf, "\x1b[0"...)
	if i.bold {
		buf = append(buf, ";1"...)
	}
	if i.marked {
		buf = append(buf, ";4;7"...)
	}
	if i.fg != 0 {
		buf = strconv.AppendInt(append(buf, ";38;5;"...), int64(i.fg), 10)
	}
	if i.bg != 0 {
		buf = strconv.AppendInt(append(buf, ";48;5;"...), int64(i.bg), 10)
	}
	return append(buf, 'm')
}

func (s Style) paint(i ink, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return string(i.appendTo(nil)) + text + reset
}

// Seat gives text the colour of a seat.
func (s Style) Seat(seat int, text string) string { return s.paint(ink{fg: seatColour(seat)}, text) }

func (s Style) bold(text string) string  { return s.paint(ink{bold: true}, text) }
func (s Style) faint(text string) string { return s.paint(ink{fg: 244}, text) }

// shorten cuts text to a number of characters.
func shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-3]) + "..."
}
