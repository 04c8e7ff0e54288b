package engine

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"botmatch/referee/game"
	"botmatch/referee/game/program"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/typo"
)

const (
	maxSide    = 500
	maxLegend  = 1000
	maxChanged = 12 // cells that are marked as the last move
)

// gallery is what each viewer of a user's game was last given.
type gallery struct {
	public, before *program.Picture
	legend         map[string]program.Look // the latest, which holds for pictures that have none
	private        map[int]program.Ask     // by seat
	asked          []int                   // the seats of the latest turn
}

func (h *hosted) takePictures(public *program.Picture, asks []ask) error {
	if err := h.checkPicture("picture", public); err != nil {
		return err
	}
	if public != nil {
		h.before, h.public = h.public, public
	}
	if h.private == nil {
		h.private = map[int]program.Ask{}
	}
	if len(asks) > 0 {
		h.asked = h.asked[:0]
	}
	for _, a := range asks {
		if err := h.checkPicture("ask.picture", a.Picture); err != nil {
			return err
		}
		h.private[a.seat], h.asked = a.Ask, append(h.asked, a.seat)
	}
	return nil
}

func (h *hosted) checkPicture(field string, p *program.Picture) error {
	if p == nil {
		return nil
	}
	tooWide := func(row string) bool { return len(row) > maxSide && uniseg.GraphemeClusterCount(row) > maxSide }
	if p.Rows == nil || len(p.Rows) > maxSide || slices.ContainsFunc(p.Rows, tooWide) || len(p.Legend) > maxLegend {
		return fmt.Errorf(`%q must have "rows", at most %d by %[2]d, and at most %d characters in its "legend"`, field, maxSide, maxLegend)
	}
	for key, look := range p.Legend {
		switch _, isColour := colourOf(look.Colour); {
		case uniseg.GraphemeClusterCount(key) != 1:
			return fmt.Errorf(`"%s.legend" has the key %.20q, which is not one character`, field, key)
		case look.Seat != "" && !slices.Contains(h.game.Seats, look.Seat):
			return fmt.Errorf(`"%s.legend": %w`, field, typo.Unknown("seat", look.Seat, h.game.Seats))
		case look.Colour != "" && !isColour:
			return fmt.Errorf(`"%s.legend": %w`, field, typo.Unknown("colour", look.Colour, slices.Sorted(maps.Keys(game.Colours))))
		}
	}
	if p.Legend == nil {
		p.Legend = h.legend
	} else if field == "picture" {
		h.legend = p.Legend
	}
	return nil
}

// Picture gives a seat nothing but what it has been asked with, and a spectator that
// of the asked seats where the game draws none for spectators.
func (h *hosted) Picture(viewer int) (game.Picture, error) {
	var p game.Picture
	seats := h.asked
	if viewer != Spectator {
		seats = []int{viewer}
	}
	switch {
	case viewer == Spectator && h.public != nil:
		p = h.draw(h.public)
		if h.before != nil {
			p.Changed = changes(h.draw(h.before), p)
		}
	case len(seats) == 1 && h.private[seats[0]].Picture != nil:
		p = h.draw(h.private[seats[0]].Picture)
	default:
		p = h.draw(&program.Picture{})
		p.Text = h.views(seats)
	}
	p.Measure = "score"
	for seat, score := range h.Outcome().Scores {
		status := game.Status{Text: h.seats[seat].out, Out: h.seats[seat].out != ""}
		if viewer == Spectator || h.over {
			status.Value = h.seats[seat].charted
		}
		if h.game.Points && (viewer == Spectator || h.over) {
			status.Text = cmp.Or(status.Text, "score "+phrase.Score(score))
		}
		p.Seats = append(p.Seats, status)
	}
	return p, nil
}

func (h *hosted) views(seats []int) string {
	var parts []string
	for _, seat := range seats {
		if view := h.private[seat].View; view != nil {
			parts = append(parts, h.game.Seats[seat]+" sees:\n"+*view)
		}
	}
	return escape.Text(cmp.Or(strings.Join(parts, "\n\n"), "There is nothing to see yet."))
}

var floor = game.Sprite{Shape: game.Floor, Glyph: " ", Seat: game.NoSeat}

// draw pads short rows. It makes a legend of the characters that mean more than they show.
func (h *hosted) draw(from *program.Picture) game.Picture {
	p := game.Picture{Width: 1, Height: max(1, len(from.Rows)), Caption: escape.Line(from.Caption)}
	for _, row := range from.Rows {
		p.Width = max(p.Width, uniseg.GraphemeClusterCount(row))
	}
	p.Cells = slices.Repeat([]game.Sprite{floor}, p.Width*p.Height)
	sprites := map[string]game.Sprite{}
	learn := func(key string) {
		sprite, name := h.look(key, from.Legend[key])
		sprites[key] = sprite
		if name != "" && !slices.ContainsFunc(p.Legend, func(e game.LegendEntry) bool { return e.Name == name }) {
			p.Legend = append(p.Legend, game.LegendEntry{Sprite: sprite, Name: name})
		}
	}
	for y, row := range from.Rows {
		for x, cells := 0, uniseg.NewGraphemes(row); cells.Next(); x++ {
			if _, known := sprites[cells.Str()]; !known {
				learn(cells.Str())
			}
			if sprite := sprites[cells.Str()]; slices.Contains(game.Grounds, sprite.Shape) {
				p.Cells[y*p.Width+x] = sprite
			} else {
				p.Pieces = append(p.Pieces, game.Piece{Sprite: sprite, At: game.Point{X: x, Y: y}})
			}
		}
	}
	return p
}

// look returns a character's sprite, and what the legend calls it, if anything.
func (h *hosted) look(key string, look program.Look) (_ game.Sprite, name string) {
	seats := h.game.Seats[:len(h.seats)]
	switch _, isColour := colourOf(look.Word); {
	case slices.Contains(h.game.Seats, look.Word):
		look.Seat = look.Word
	case slices.Contains(game.Grounds, game.Shape(look.Word)) || slices.Contains(game.Things, game.Shape(look.Word)):
		look.Shape = look.Word
	case isColour:
		look.Colour = look.Word
	case look.Word != "":
		look.Name = look.Word
	case look != program.Look{}:
	case key == "." || key == " ":
		look.Shape = string(game.Floor)
	case key == "#":
		look.Shape = string(game.Wall)
	case !strings.ContainsAny(key, "0123456789") && slices.Contains(seats, key): // a digit is more often a count
		look.Seat = key
	}
	sprite := game.Sprite{Shape: game.Shape(look.Shape), Glyph: glyphOf(cmp.Or(look.Text, key)), Seat: slices.Index(seats, look.Seat)}
	sprite.Colour, _ = colourOf(look.Colour)
	switch {
	case slices.Contains(game.Grounds, sprite.Shape) || slices.Contains(game.Things, sprite.Shape):
		if sprite.Shape != game.Floor {
			name = look.Shape
		}
	case sprite.Seat != game.NoSeat:
		sprite.Shape = game.Token
	case sprite.Colour != "":
		sprite.Shape = game.Tile
	default:
		sprite.Shape = game.Letter
	}
	if sprite.Seat != game.NoSeat {
		name = strings.TrimPrefix(name+" of seat "+look.Seat, " of ")
	}
	return sprite, escape.Line(fmt.Sprintf("%.40s", cmp.Or(look.Name, name)))
}

// glyphOf keeps as much of a text as fills a cell, and nothing that a terminal would obey.
func glyphOf(text string) (glyph string) {
	for cells := uniseg.NewGraphemes(text); cells.Next() && uniseg.StringWidth(glyph)+cells.Width() <= 2; {
		if cell := cells.Str(); cells.Width() == 0 || len(cell) > 32 || escape.Line(cell) != cell {
			glyph += "?"
		} else {
			glyph += cell
		}
		if uniseg.StringWidth(glyph) >= 2 {
			break
		}
	}
	return cmp.Or(glyph, "?")
}

var hexColour = regexp.MustCompile(`^#[0-9a-f]{6}$`)

// colourOf spells a name, #rgb or #rrggbb as the last.
func colourOf(word string) (hex string, ok bool) {
	word = strings.ToLower(word)
	if len(word) == 4 && word[0] == '#' {
		word = string([]byte{'#', word[1], word[1], word[2], word[2], word[3], word[3]})
	}
	if hex = cmp.Or(game.Colours[word], word); hexColour.MatchString(hex) {
		return hex, true
	}
	return "", false
}

// changes finds the last move: the cells that have gained a piece, or if none has, all that differ.
func changes(before, after game.Picture) []game.Point {
	if before.Width != after.Width || before.Height != after.Height {
		return nil
	}
	for _, p := range []*game.Picture{&before, &after} {
		p.Cells = slices.Clone(p.Cells)
		for _, piece := range p.Pieces {
			p.Cells[piece.At.Y*p.Width+piece.At.X] = piece.Sprite
		}
	}
	var gained, changed []game.Point
	for i, now := range after.Cells {
		if was, at := before.Cells[i], (game.Point{X: i % after.Width, Y: i / after.Width}); now != was {
			changed = append(changed, at)
			if slices.Contains(game.Grounds, was.Shape) && !slices.Contains(game.Grounds, now.Shape) {
				gained = append(gained, at)
			}
		}
	}
	if gained != nil {
		changed = gained
	}
	if len(changed) > maxChanged {
		return nil
	}
	return changed
}
