package maze

import (
	"math/rand/v2"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/grid"
)

// readBoard reads a user's map. The letter of a seat that nobody takes is a free cell.
func readBoard(m game.Map, players int) (board, error) {
	rows, err := grid.Read(m.Name, m.Text, string([]byte{Wall, Floor, Coin, Gem})+letters)
	if err != nil {
		return board{}, err
	}
	if err := grid.Walled(rows); err != nil {
		return board{}, err
	}
	b := newBoard(len(rows[0].Text), len(rows))
	var seenOnLine [len(letters)]int
	for y, row := range rows {
		for x, content := range []byte(row.Text) {
			if seat := strings.IndexByte(letters, content); seat >= 0 {
				if seenOnLine[seat] != 0 {
					return board{}, row.Errorf(x+1, "a second start for %c; the first is on line %d", content, seenOnLine[seat])
				}
				seenOnLine[seat] = row.Number
				if seat >= players {
					content = Floor
				}
			}
			b.view[b.cell(x, y)] = content
		}
	}
	return b, nil
}

// dimensions counts the outer wall.
func dimensions(size string) (width, height int) {
	switch size {
	case "s":
		return 10, 10
	case "m":
		return 20, 10
	case "l":
		return 70, 26
	case "xl":
		return 100, 40
	}
	return 100, 100
}

// generateBoard draws the walls of a kind. Its free cells are connected.
func generateBoard(kind, size string, rng *rand.Rand) board {
	width, height := dimensions(size)
	if kind == "maze" {
		width, height = width-1, height-1
	}
	b := newBoard(width, height)
	switch kind {
	case "empty":
		b.paint(1, 1, width-2, height-2, Floor)
	case "line":
		b.paint(1, height/2-1, width-2, height/2, Floor)
	case "doors":
		b.carveRooms(rng)
	case "columns":
		b.carveColumns(rng)
	case "maze":
		b.carvePassages(game.Point{X: 1, Y: 1}, rng)
	}
	return b
}

// paint fills a rectangle, both corners included.
func (b *board) paint(left, top, right, bottom int, content byte) {
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			b.view[b.cell(x, y)] = content
		}
	}
}

func (b *board) carveRooms(rng *rand.Rand) {
	midX, midY, right, bottom := b.width/2, b.height/2, b.width-2, b.height-2
	b.paint(1, 1, right, bottom, Floor)
	b.paint(1, midY, right, midY, Wall)
	b.paint(midX, 1, midX, bottom, Wall)
	between := func(low, high int) int { return low + rng.IntN(high-low+1) }
	b.view[b.cell(between(1, midX-1), midY)] = Floor
	b.view[b.cell(between(midX+1, right), midY)] = Floor
	b.view[b.cell(midX, between(1, midY-1))] = Floor
	b.view[b.cell(midX, between(midY+1, bottom))] = Floor
}

func (b *board) carveColumns(rng *rand.Rand) {
	b.paint(1, 1, b.width-2, b.height-2, Floor)
	spacing := max(3, b.width/10)
	for x := spacing; x < b.width-1; x += spacing {
		top := 1 + rng.IntN(b.height-3)
		b.paint(x, 1, x, b.height-2, Wall)
		b.paint(x, top, x, top+1, Floor)
	}
}

// carvePassages digs a perfect maze, depth first, through the cells whose coordinates are both odd.
func (b *board) carvePassages(from game.Point, rng *rand.Rand) {
	b.view[b.cell(from.X, from.Y)] = Floor
	for _, d := range rng.Perm(int(game.Directions)) {
		door := from.Step(game.Direction(d))
		to := door.Step(game.Direction(d))
		inside := to.X > 0 && to.X < b.width && to.Y > 0 && to.Y < b.height
		if inside && b.view[b.cell(to.X, to.Y)] == Wall {
			b.view[b.cell(door.X, door.Y)] = Floor
			b.carvePassages(to, rng)
		}
	}
}
