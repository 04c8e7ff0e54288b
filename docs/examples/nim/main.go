// Nim with one heap, as a game.Game that is served as a program.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strconv"

	"botmatch/referee/game"
)

func main() {
	err := game.Serve(&game.Game{
		Name: "nim", Title: "Nim", Seats: []string{"1", "2"}, MinPlayers: 2,
		New: func(_ game.Setup, rng *rand.Rand) (game.State, error) { return &nim{stones: 10 + rng.IntN(10)}, nil },
	})
	if err != nil {
		log.Fatal(err)
	}
}

type nim struct {
	stones, turns int
	lost          [2]bool
	reason        string
}

func (n *nim) Next() (int, bool) { return n.turns % 2, n.reason == "" }
func (n *nim) InPlay(int) bool   { return n.reason == "" }
func (n *nim) Turn() int         { return n.turns + 1 }
func (n *nim) View() []byte      { return fmt.Appendf(nil, "NIM\nSTONES %d\n\n", n.stones) }

func (n *nim) Choices() (choices []game.Choice) {
	for take := range min(3, n.stones) {
		choices = append(choices, game.Choice{Move: strconv.Itoa(take + 1)})
	}
	return choices
}

func (n *nim) Play(move string) error {
	take := 1 + slices.Index(n.Choices(), game.Choice{Move: move})
	if take == 0 {
		return &game.MoveError{Illegal: true, Why: "take from 1 to 3 of the stones"}
	}
	if n.stones, n.turns = n.stones-take, n.turns+1; n.stones == 0 {
		n.Forfeit(game.Forfeit{Seat: n.turns % 2, Cause: "has no stone to take"})
	}
	return nil
}

// PlayDefault is never called, since the game has no OnLate or OnIllegal.
func (n *nim) PlayDefault(string) {}

func (n *nim) Forfeit(f game.Forfeit) {
	n.lost[f.Seat], n.reason = true, fmt.Sprint("player ", f.Seat+1, " ", f.Cause)
}

func (n *nim) Outcome() game.Outcome {
	outcome := game.Outcome{Turns: n.turns, Scores: []float64{1, 1}, Reason: n.reason}
	for seat, lost := range n.lost {
		if lost {
			outcome.Scores[seat] = 0
		}
	}
	return outcome
}

func (n *nim) Picture() game.Picture {
	p := game.Picture{Width: 20, Height: 1, Cells: slices.Repeat([]game.Sprite{{Shape: game.Floor, Glyph: ".", Seat: game.NoSeat}}, 20)}
	for x := range n.stones {
		p.Pieces = append(p.Pieces, game.Piece{Sprite: game.Sprite{Shape: game.Coin, Glyph: "o", Seat: game.NoSeat}, At: game.Point{X: x}})
	}
	return p
}
