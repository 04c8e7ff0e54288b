// Package maze is the coin-gathering maze of the Intek school's virtual machine.
//
// Up to 26 bots take turns to step through a walled board and eat coins, which
// reappear at random. A step onto a wall or another bot is fatal.
//
// [Game] is the rules. A bot reads a request with [Parse], finds itself with
// [Position.Find], and asks [Safe] about the cells around it.
package maze

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"botmatch/referee/game"
)

// The cells of a board, besides the bots' letters.
const (
	Wall  = '#'
	Floor = ' '
	Coin  = 'o' // 1 point, and another appears
	Gem   = '!' // 2 points, and short-lived
)

const (
	// GemLoops is how long a gem lasts, counting the loop in which it appears.
	GemLoops = 20
	// GemOdds is the n in the chance, 1 in n, that a gem follows a coin or another gem.
	GemOdds = 6

	letters  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	header   = "MAZE\n"
	maxCount = 1_000_000_000
)

// Game is the maze's rules.
var Game = &game.Game{
	Name:         "maze",
	Title:        "Maze",
	Summary:      "gather more coins than the others, and bump into nothing",
	Credit:       "the Intek school's virtual machine",
	RulesVersion: 1,
	Seats: []string{
		"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
		"N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
	},
	MinPlayers: 1,
	Points:     true,
	Timeout:    2 * time.Second,
	Options: []game.Option{
		{Name: "size", Default: "m", Help: "the board's size, from 10 by 10 to 100 by 100", Choices: []string{"s", "m", "l", "xl", "xxl"}},
		{Name: "kind", Default: "empty", Help: "the layout of the inner walls", Choices: []string{"empty", "line", "doors", "columns", "maze"}},
		{Name: "coins", Default: "3", Help: "how many o are on the board", Min: 1, Max: maxCount},
		{Name: "loops", Default: "1000", Help: "how many times each bot moves", Min: 11, Max: maxCount},
	},
	TakesMap: true,
	Answer:   "MOVE UP (or DOWN, LEFT, RIGHT)",
	Position: "The rows of the board, and nothing else: # is a wall, a space is free,\n" +
		"o is worth 1 point, ! is worth 2, and a capital letter is the bot in that seat.",
	New: newState,
}

// Position is what a bot sees.
type Position struct {
	Rows []string // all of one length
}

// Parse reads the lines of a request that follow MAZE. The position shares them.
func Parse(lines []string) (Position, error) {
	if len(lines) == 0 {
		return Position{}, errors.New("the maze has no rows")
	}
	for y, row := range lines {
		if len(row) != len(lines[0]) {
			return Position{}, fmt.Errorf("row %d of the maze is %d cells wide, not %d", y+1, len(row), len(lines[0]))
		}
	}
	return Position{Rows: lines}, nil
}

// At returns a cell. All that lies beyond the board is a Wall.
func (p Position) At(at game.Point) byte {
	if at.Y < 0 || at.Y >= len(p.Rows) || at.X < 0 || at.X >= len(p.Rows[at.Y]) {
		return Wall
	}
	return p.Rows[at.Y][at.X]
}

// Find returns where a seat's bot stands.
func (p Position) Find(seat string) (game.Point, error) {
	if len(seat) == 1 {
		for y, row := range p.Rows {
			if x := strings.IndexByte(row, seat[0]); x >= 0 {
				return game.Point{X: x, Y: y}, nil
			}
		}
	}
	return game.Point{}, fmt.Errorf("seat %q is not in the maze", seat)
}

// Safe reports whether a bot survives a step onto such a cell.
func Safe(cell byte) bool { return cell == Floor || cell == Coin || cell == Gem }
