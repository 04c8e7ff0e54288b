package spaceships

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

const sunRadius = 2

// Position is what a bot sees.
type Position struct {
	Turn, Turns int
	Ships       []Ship // by seat
}

// Ship is a ship or its wreck.
type Ship struct {
	At        game.Point // the sun is at 0 0, and Y grows upward
	Direction int        // -1 is clockwise and 1 anticlockwise; 0 once crashed
	Score     float64    // laps in that direction; may be negative
}

// Crashed reports whether the ship is a wreck.
func (s Ship) Crashed() bool { return s.Direction == 0 }

// Moves returns the eight knight's moves.
func Moves() [8]game.Point {
	return [8]game.Point{{X: 1, Y: 2}, {X: 2, Y: 1}, {X: 2, Y: -1}, {X: 1, Y: -2}, {X: -1, Y: -2}, {X: -2, Y: -1}, {X: -2, Y: 1}, {X: -1, Y: 2}}
}

// InSun reports whether a ship that lands on the cell burns.
func InSun(at game.Point) bool { return max(at.X, -at.X, at.Y, -at.Y) <= sunRadius }

// Angle is how far it is round the sun from one cell to another: anticlockwise,
// in radians, between -π and π.
func Angle(from, to game.Point) float64 {
	return math.Atan2(float64(from.X*to.Y-from.Y*to.X), float64(from.X*to.X+from.Y*to.Y))
}

// Parse reads the lines of a request that follow the game's name.
func Parse(lines []string) (Position, error) {
	p := Position{Ships: make([]Ship, 0, len(lines))}
	_, err := rules.ReadPosition(lines, map[string]func(string) error{
		"TURN": func(values string) error { return rules.Ints(values, &p.Turn, &p.Turns) },
		"SHIP": p.readShip,
	})
	if err != nil {
		return Position{}, err
	}
	if len(p.Ships) == 0 {
		return Position{}, errors.New("the position has no SHIP")
	}
	return p, nil
}

func (p *Position) readShip(values string) error {
	var ship Ship
	var number int
	scoreStart := strings.LastIndexByte(values, ' ') + 1
	err := rules.Ints(values[:scoreStart], &number, &ship.At.X, &ship.At.Y, &ship.Direction)
	if err == nil {
		ship.Score, err = strconv.ParseFloat(values[scoreStart:], 64)
	}
	switch {
	case err != nil || ship.Direction < -1 || ship.Direction > 1:
		return errors.New("a ship is its seat, x, y, a direction of -1, 0 or 1, and a score")
	case number != len(p.Ships)+1:
		return fmt.Errorf("ship %d should come next", len(p.Ships)+1)
	}
	p.Ships = append(p.Ships, ship)
	return nil
}

func (p *Position) appendTo(buf []byte) []byte {
	buf = rules.AppendInts(append(buf, "SPACESHIPS\nTURN"...), p.Turn, p.Turns)
	for i, ship := range p.Ships {
		buf = rules.AppendInts(append(buf, "\nSHIP"...), i+1, ship.At.X, ship.At.Y, ship.Direction)
		buf = strconv.AppendFloat(append(buf, ' '), ship.Score, 'f', 6, 64)
	}
	return append(buf, "\n\n"...)
}
