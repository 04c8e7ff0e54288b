package tron

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/grid"
	"botmatch/referee/textfile"
)

const (
	mystery  = '?' // in a map: a power-up drawn from the seed
	powerUps = "*@^!"
	mapCells = "#x 12" + powerUps + string(mystery)
)

// board is a grid kept as the text that bots see: each row ends in a newline.
type board struct {
	width, height int
	cells         []byte
}

func (b board) index(at game.Point) int { return at.Y*(b.width+1) + at.X }

func (b board) at(at game.Point) byte { return b.cells[b.index(at)] }

func (b board) set(at game.Point, cell byte) { b.cells[b.index(at)] = cell }

func (b board) find(cell byte) game.Point {
	i := bytes.IndexByte(b.cells, cell)
	return game.Point{X: i % (b.width + 1), Y: i / (b.width + 1)}
}

// square visits the cells of the board within radius rows and columns of the centre.
func (b board) square(centre game.Point, radius int, visit func(game.Point)) {
	for y := max(centre.Y-radius, 0); y <= min(centre.Y+radius, b.height-1); y++ {
		for x := max(centre.X-radius, 0); x <= min(centre.X+radius, b.width-1); x++ {
			visit(game.Point{X: x, Y: y})
		}
	}
}

func drawPowerUp(rng *rand.Rand) byte { return powerUps[rng.IntN(len(powerUps))] }

// readMap checks a map and draws its power-ups. An error is a *textfile.Error.
func readMap(m game.Map, rng *rand.Rand) (board, error) {
	rows, err := readRows(m)
	if err != nil {
		return board{}, err
	}
	if err := grid.Walled(rows); err != nil {
		return board{}, err
	}
	for seat := range len(seatNames) {
		if err := checkOnePlayer(rows, seatNames[seat]); err != nil {
			return board{}, err
		}
	}
	b := board{width: len(rows[0].Text), height: len(rows)}
	b.cells = make([]byte, 0, (b.width+1)*b.height)
	for _, row := range rows {
		b.cells = append(append(b.cells, row.Text...), '\n')
	}
	for i, cell := range b.cells {
		if cell == mystery {
			b.cells[i] = drawPowerUp(rng)
		}
	}
	return b, nil
}

// sizeLine heads a map of the 2010 Google AI Challenge.
var sizeLine = regexp.MustCompile(`^\s*(\d+[ \t]+\d+)[ \t]*\r?\n`)

func readRows(m game.Map) ([]textfile.Line, error) {
	size := sizeLine.FindStringSubmatch(m.Text)
	if size == nil {
		return grid.Read(m.Name, m.Text, mapCells)
	}
	rows, err := grid.Read(m.Name, strings.Replace(m.Text, size[1], "", 1), mapCells)
	if err != nil {
		return nil, err
	}
	if said := strings.Fields(size[1]); said[0] != strconv.Itoa(len(rows[0].Text)) || said[1] != strconv.Itoa(len(rows)) {
		return nil, rows[0].Errorf(1, "the board is %d wide and %d high, but the line above it says %.20s by %.20s", len(rows[0].Text), len(rows), said[0], said[1])
	}
	return rows, nil
}

func checkOnePlayer(rows []textfile.Line, player byte) error {
	seen := false
	for _, row := range rows {
		for x := strings.IndexByte(row.Text, player); 0 <= x && x < len(row.Text); x++ {
			if row.Text[x] != player {
				continue
			}
			if seen {
				return row.Errorf(x+1, "a second %c: a map needs exactly one 1 and one 2", player)
			}
			seen = true
		}
	}
	if !seen {
		return &textfile.Error{File: rows[0].File, Cause: "the map has no " + string(player) + ": it needs exactly one 1 and one 2"}
	}
	return nil
}
