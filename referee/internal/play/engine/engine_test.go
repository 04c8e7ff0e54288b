package engine

import (
	"strings"
	"testing"

	"botmatch/referee/game"
)

// drawn is a game that has a picture, and panics at anything else.
type drawn struct {
	game.State
	picture game.Picture
}

func (d drawn) Picture() game.Picture { return d.picture }

func TestWrongPicturesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*game.Picture){
		"":                 func(*game.Picture) {},
		"has 2 cells":      func(p *game.Picture) { p.Height = 2 },
		"2 seats of 1":     func(p *game.Picture) { p.Seats = make([]game.Status, 2) },
		"lies outside":     func(p *game.Picture) { p.Pieces = []game.Piece{{At: game.Point{X: 2}}} },
		"outside it":       func(p *game.Picture) { p.Line = []game.Point{{Y: -1}} },
		"not in the match": func(p *game.Picture) { p.Cells[1].Seat = 1 },
	} {
		p := game.Picture{Width: 2, Height: 1, Cells: make([]game.Sprite, 2), Seats: make([]game.Status, 1)}
		spoil(&p)
		_, err := bundled{drawn{picture: p}, 1}.Picture(Spectator)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPanicInTheRulesIsAnError(t *testing.T) {
	state := bundled{drawn{}, 1}
	for _, err := range []error{state.Play("UP"), state.PlayDefault("was late"), state.Forfeit(game.Forfeit{})} {
		if err == nil || !strings.HasPrefix(err.Error(), "a bug in the referee, at botmatch/") {
			t.Errorf("got %v", err)
		}
	}
}
