// Package scotty is Trap the Scotty Dog: one seat runs for the edge of the
// board while the other fences it in.
//
// [Game] is the rules. A bot reads a request with [Parse], and must be able to
// play either seat.
package scotty

import (
	"math/rand/v2"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/game/grid"
	"botmatch/referee/textfile"
)

// MaxTurns is the turn after which a match is drawn.
const MaxTurns = 200

const (
	dog = iota
	trapper
)

const fewestBarriers, mostBarriers = 45, 90

var seats = []string{dog: "SCOTTY", trapper: "TRAPPER"}

// Game is the rules of Trap the Scotty Dog.
var Game = &game.Game{
	Name:         "scotty",
	Title:        "Trap the Scotty Dog",
	Summary:      "a dog runs for the edge of the board while a trapper fences him in",
	Credit:       "the AI round of CMIMC 2021",
	RulesVersion: 1,
	Seats:        seats,
	MinPlayers:   2,
	Timeout:      300 * time.Millisecond,
	ContestBank:  time.Second,
	OnLate:       "passes",
	OnIllegal:    "passes",
	TakesMap:     true,
	Maps:         []game.Map{{Name: "random"}},
	Answer:       "MOVE x y (TRAPPER: an empty cell) or MOVE dx dy (SCOTTY: each -1, 0 or 1)",
	Position: `TURN n  the Trapper moves first, and both seats see the same n
BOARD   then 15 rows: . empty, # first barrier, x placed barrier, S Scotty
        x is the column and y the row, from 0 at the top left`,
	New: newState,
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	s := &state{position: Position{Turn: 1}, next: trapper}
	if setup.Map == (game.Map{Name: "random"}) {
		s.position.scatter(rng)
	} else if err := s.position.readBoard(setup.Map.Name, setup.Map.Text); err != nil {
		return nil, err
	}
	return s, nil
}

// scatter draws boards until Scotty can reach the rim of one.
func (p *Position) scatter(rng *rand.Rand) {
	p.Scotty = game.Point{X: Size / 2, Y: Size / 2}
	for {
		for y := range p.Board {
			copy(p.Board[y][:], strings.Repeat(string(Empty), Size))
		}
		p.set(p.Scotty, Dog)
		for left := fewestBarriers + rng.IntN(mostBarriers-fewestBarriers+1); left > 0; {
			if at := (game.Point{X: rng.IntN(Size), Y: rng.IntN(Size)}); p.at(at) == Empty {
				p.set(at, Barrier)
				left--
			}
		}
		if flooded := *p; flooded.leaksFrom(p.Scotty) {
			return
		}
	}
}

// leaksFrom reports whether a walk from the cell can leave the board, which it fills in as it goes.
func (p *Position) leaksFrom(at game.Point) bool {
	if !OnBoard(at) {
		return true
	}
	if p.Blocked(at) {
		return false
	}
	p.set(at, Placed)
	for step := range steps {
		if p.leaksFrom(add(at, step)) {
			return true
		}
	}
	return false
}

func (p *Position) readBoard(name, content string) error {
	rows, err := grid.Read(name, content, string([]byte{Empty, Barrier, Placed, Dog}))
	switch {
	case err != nil:
		return err
	case len(rows[0].Text) != Size:
		return rows[0].Errorf(min(len(rows[0].Text), Size)+1, "the board is %d cells wide; it must be 15 by 15", len(rows[0].Text))
	case len(rows) != Size:
		return rows[min(len(rows)-1, Size)].Errorf(1, "the board has %d rows; it must be 15 by 15", len(rows))
	}
	found := false
	for y, row := range rows {
		copy(p.Board[y][:], row.Text)
		for x, cell := range p.Board[y] {
			if cell != Dog {
				continue
			}
			if found {
				return row.Errorf(x+1, "a second S: the board must have exactly one")
			}
			p.Scotty, found = game.Point{X: x, Y: y}, true
		}
	}
	if !found {
		return &textfile.Error{File: name, Cause: "the board has no S, which marks where Scotty starts"}
	}
	return nil
}
