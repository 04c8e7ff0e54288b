package tron

import (
	"errors"
	"fmt"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// Position is what a bot sees. Its arrays are by seat, from 0.
type Position struct {
	Turn  int
	Armor [2]bool
	Speed [2]int // further moves in a row, after the one being asked for
	Heads [2]game.Point
	Rows  []string // a rectangle, walled all round

	Simultaneous bool // the opponent is choosing its move in this same position
	DelayedSpeed bool // a burst of speed begins after the opponent's next move
}

// Parse reads the lines of a request that follow TRON.
func Parse(lines []string) (Position, error) {
	var p Position
	var armor [2]int
	rows, err := rules.ReadPosition(lines, map[string]func(string) error{
		"TURN":  func(values string) error { return rules.Ints(values, &p.Turn) },
		"ARMOR": func(values string) error { return rules.Ints(values, &armor[0], &armor[1]) },
		"SPEED": func(values string) error { return rules.Ints(values, &p.Speed[0], &p.Speed[1]) },
		"RULE": func(name string) error { //nolint:unparam // a rule of a later release is no error
			p.Simultaneous, p.DelayedSpeed = name == simultaneousRule, name == delayedSpeedRule
			return nil
		},
	})
	if err != nil {
		return Position{}, err
	}
	if !walledRectangle(rows) {
		return Position{}, errors.New("the request has no BOARD that is a rectangle walled all round")
	}
	p.Rows = rows
	fastest := SpeedMoves - 1
	if p.DelayedSpeed {
		fastest++
	}
	for seat := range p.Heads {
		if p.Speed[seat] < 0 || p.Speed[seat] > fastest {
			return Position{}, fmt.Errorf("SPEED must be from 0 to %d, not %d", fastest, p.Speed[seat])
		}
		var found bool
		if p.Heads[seat], found = find(rows, seatNames[seat]); !found {
			return Position{}, fmt.Errorf("the board has no %c", seatNames[seat])
		}
		p.Armor[seat] = armor[seat] != 0
	}
	return p, nil
}

// At returns the cell at a point of the board.
func (p Position) At(at game.Point) byte { return p.Rows[at.Y][at.X] }

// Safe reports whether a point of the board is a space or a power-up.
func (p Position) Safe(at game.Point) bool {
	switch p.At(at) {
	case Space, Trap, Armor, Speed, Bomb:
		return true
	}
	return false
}

func walledRectangle(rows []string) bool {
	for _, row := range rows {
		if row == "" || len(row) != len(rows[0]) || row[0] != Wall || row[len(row)-1] != Wall {
			return false
		}
	}
	return len(rows) > 0 && strings.Trim(rows[0], "#") == "" && strings.Trim(rows[len(rows)-1], "#") == ""
}

func find(rows []string, cell byte) (game.Point, bool) {
	for y, row := range rows {
		if x := strings.IndexByte(row, cell); x >= 0 {
			return game.Point{X: x, Y: y}, true
		}
	}
	return game.Point{}, false
}
