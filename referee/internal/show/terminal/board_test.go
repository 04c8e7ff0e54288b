package terminal

import (
	"testing"

	"botmatch/referee/game"
)

func TestAPieceThatIsOutHidesNoOther(t *testing.T) {
	p := game.Picture{
		Width: 1, Height: 1, Cells: []game.Sprite{{Shape: game.Floor, Glyph: " ", Seat: game.NoSeat}},
		Pieces: []game.Piece{{Sprite: game.Sprite{Shape: game.Tank, Glyph: "A"}}, {Sprite: game.Sprite{Shape: game.Tank, Glyph: "B", Seat: 1}}},
	}
	for loser, want := range []string{"B\n", "A\n"} {
		p.Seats = make([]game.Status, 2)
		p.Seats[loser].Out = true
		if got := (Style{}).Board(p); got != want {
			t.Errorf("with seat %d out the board is %q", loser, got)
		}
	}
}
