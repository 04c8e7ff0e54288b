// Package spaceships is a race round the sun, in knight's moves on an
// unbounded grid, for 1 to 64 ships that move at once.
//
// [Game] is the rules. A bot reads a request with [Parse], and judges each of
// [Moves] with [InSun] and [Angle].
package spaceships

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

const (
	maxTurns    = 100_000
	maxStart    = 1_000_000 // on either axis
	leastRadius = 8         // of the circle of starts
)

// Game is the rules of Spaceships.
var Game = &game.Game{
	Name:         "spaceships",
	Title:        "Spaceships",
	Summary:      "ships circle the sun in knight's moves; any two that meet are wrecked",
	Credit:       "the AI round of CMIMC 2021",
	RulesVersion: 1,
	Seats: []string{
		"1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
		"17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32",
		"33", "34", "35", "36", "37", "38", "39", "40", "41", "42", "43", "44", "45", "46", "47", "48",
		"49", "50", "51", "52", "53", "54", "55", "56", "57", "58", "59", "60", "61", "62", "63", "64",
	},
	MinPlayers:   1,
	UsualPlayers: 8,
	Points:       true,
	Simultaneous: true,
	Timeout:      300 * time.Millisecond,
	ContestBank:  5 * time.Second,
	OnLate:       "repeats its move",
	OnIllegal:    "repeats its move",
	Options: []game.Option{
		{Name: "turns", Default: "500", Min: 1, Max: maxTurns, Help: "the length of the match"},
		{Name: "ships", Help: `the starts, one for each bot, as "x y direction; x y direction"; unset, they come from the seed`},
	},
	Answer: "MOVE dx dy (a knight's move, such as 2 -1)",
	Position: `TURN n turns                   this turn, of how many
SHIP seat x y direction score  one for each ship; direction is -1 (clockwise), 1, or 0 for a wreck
                               the sun is the square from -2 to 2 on both axes`,
	New: newState,
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	s := &state{position: Position{Turn: 1, Turns: setup.Options.Int("turns")}}
	if starts := setup.Options["ships"]; starts == "" {
		s.position.Ships = drawStarts(setup.Players, rng)
	} else {
		var err error
		if s.position.Ships, err = parseStarts(starts, setup.Players); err != nil {
			return nil, fmt.Errorf("option ships: %w", err)
		}
	}
	moves := Moves()
	for _, ship := range s.position.Ships {
		move := moves[rng.IntN(len(moves))]
		s.flights = append(s.flights, flight{start: ship.At, move: move})
	}
	s.Simultaneous = rules.NewSimultaneous(setup.Players, s.resolve)
	s.view = s.position.appendTo(nil)
	return s, nil
}

// drawStarts spaces the ships round a circle, on cells of one colour, so that any two can meet.
func drawStarts(n int, rng *rand.Rand) []Ship {
	radius := float64(max(leastRadius, n))
	ships := make([]Ship, 0, n)
	var offset float64 // in gaps between ships
	for len(ships) < n {
		i := len(ships)
		if i == 0 {
			offset = float64(rng.Float64())
		}
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + offset) / float64(n))
		at := game.Point{X: int(radius * sin), Y: int(radius * cos)}
		if (at.X+at.Y)%2 != 0 {
			at = at.Step(game.Direction(rng.IntN(int(game.Directions))))
		}
		if shipAt(ships, at) >= 0 {
			ships = ships[:0]
			continue
		}
		ships = append(ships, Ship{At: at, Direction: i%2*2 - 1})
	}
	return ships
}

func parseStarts(starts string, players int) ([]Ship, error) {
	var ships []Ship
	for entry := range strings.SplitSeq(strings.TrimSuffix(starts, ";"), ";") {
		var ship Ship
		at, number := &ship.At, len(ships)+1
		if err := rules.Ints(entry, &at.X, &at.Y, &ship.Direction); err != nil {
			return nil, fmt.Errorf(`ship %d must be "x y direction", with ; between ships: %w`, number, err)
		}
		switch other := shipAt(ships, *at); {
		case ship.Direction != -1 && ship.Direction != 1:
			return nil, fmt.Errorf("the direction of ship %d must be -1 or 1, not %d", number, ship.Direction)
		case max(at.X, -at.X, at.Y, -at.Y) > maxStart:
			return nil, fmt.Errorf("ship %d starts too far out: x and y run from %d to %d", number, -maxStart, maxStart)
		case InSun(*at):
			return nil, fmt.Errorf("ship %d starts in the sun, at %d %d", number, at.X, at.Y)
		case other >= 0:
			return nil, fmt.Errorf("ships %d and %d start on the same cell, %d %d", other+1, number, at.X, at.Y)
		}
		ships = append(ships, ship)
	}
	if len(ships) != players {
		return nil, fmt.Errorf("each bot needs one start, but the list has %d and the match has %d", len(ships), players)
	}
	return ships, nil
}

// shipAt returns the first ship on a cell, or -1.
func shipAt(ships []Ship, at game.Point) int {
	return slices.IndexFunc(ships, func(ship Ship) bool { return ship.At == at })
}
