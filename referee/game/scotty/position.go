package scotty

import (
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// Size is the width and the height of the board.
const Size = 15

// The cells of a board.
const (
	Empty   = '.'
	Barrier = '#' // there from the start
	Placed  = 'x' // by the Trapper
	Dog     = 'S'
)

// Position is what a bot sees.
type Position struct {
	Turn   int
	Scotty game.Point
	Board  [Size][Size]byte // by row, then column
}

// Parse reads the lines of a request that follow the game's name.
func Parse(lines []string) (Position, error) {
	var p Position
	rows, err := rules.ReadPosition(lines, map[string]func(string) error{
		"TURN": func(values string) error { return rules.Ints(values, &p.Turn) },
	})
	if err == nil {
		err = p.readBoard("BOARD", strings.Join(rows, "\n"))
	}
	if err != nil {
		return Position{}, err
	}
	return p, nil
}

// OnBoard reports whether the point is a cell of the board.
func OnBoard(at game.Point) bool { return at.X >= 0 && at.X < Size && at.Y >= 0 && at.Y < Size }

// Blocked reports whether the point holds a barrier. Nothing off the board does.
func (p *Position) Blocked(at game.Point) bool {
	return OnBoard(at) && (p.at(at) == Barrier || p.at(at) == Placed)
}

func (p *Position) at(at game.Point) byte        { return p.Board[at.Y][at.X] }
func (p *Position) set(at game.Point, cell byte) { p.Board[at.Y][at.X] = cell }

// surrounded reports whether Scotty can only stay.
func (p *Position) surrounded() bool {
	for step := range steps {
		if step != (game.Point{}) && !p.Blocked(add(p.Scotty, step)) {
			return false
		}
	}
	return true
}

func (p *Position) appendRows(buf []byte) []byte {
	for y := range p.Board {
		buf = append(append(buf, p.Board[y][:]...), '\n')
	}
	return buf
}

// steps visits Scotty's nine moves, staying included.
func steps(yield func(game.Point) bool) {
	for i := range 9 {
		if !yield(game.Point{X: i%3 - 1, Y: i/3 - 1}) {
			return
		}
	}
}

func add(a, b game.Point) game.Point { return game.Point{X: a.X + b.X, Y: a.Y + b.Y} }
