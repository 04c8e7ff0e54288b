package tronai

import (
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// mirror finds wins by imitation. Suppose that a reflection swaps the heads, and takes each cell that the
// opponent can reach to another empty cell. Then every step of the opponent's can be answered by its image,
// and so the opponent is the first to crash. That wins an empty room of even side for the second player.
type mirror struct {
	owner []byte
	wave  wave
}

// winning returns a move after which the opponent can be imitated to the end, if there is one.
func (m *mirror) winning(b *board, moves []game.Direction) (game.Direction, bool) {
	for _, d := range moves {
		before := b.play(d)
		wins := b.mover != before.mover && b.speed == 0 && b.saved == 0 && !b.undrawn && !b.armor[b.mover] && m.reflects(b)
		b.undo(before)
		if wins {
			return d, true
		}
	}
	return 0, false
}

// reflects tries the half turn about the middle of the heads, and the reflection in a line between them.
func (m *mirror) reflects(b *board) bool {
	from, to := b.point(b.heads[b.mover]), b.point(b.heads[1-b.mover])
	// A reflection takes a step right to the step across, and a step down to the step down.
	try := func(across, down game.Point) bool {
		return m.answersAll(b, func(p game.Point) game.Point {
			x, y := p.X-from.X, p.Y-from.Y
			return game.Point{X: to.X + x*across.X + y*down.X, Y: to.Y + x*across.Y + y*down.Y}
		})
	}
	dx, dy := to.X-from.X, to.Y-from.Y
	return try(game.Point{X: -1}, game.Point{Y: -1}) ||
		dy == 0 && try(game.Point{X: -1}, game.Point{Y: 1}) ||
		dx == 0 && try(game.Point{X: 1}, game.Point{Y: -1}) ||
		dx == dy && try(game.Point{Y: -1}, game.Point{X: -1}) ||
		dx == -dy && try(game.Point{Y: 1}, game.Point{X: 1})
}

// answersAll reports whether each cell that the mover can reach is empty, and has another empty cell for its image.
func (m *mirror) answersAll(b *board, image func(game.Point) game.Point) bool {
	if len(m.owner) != len(b.cells) {
		m.owner, m.wave.cells = make([]byte, len(b.cells)), make([]int32, len(b.cells))
	}
	copy(m.owner, b.solid)
	w := &m.wave
	w.reset(ownedBy0)
	w.add(b.heads[b.mover], m.owner)
	for w.moving() {
		w.advance(m.owner, int32(b.stride))
		for _, cell := range w.cells[w.start:w.end] {
			at := b.point(int(cell))
			twin := image(at)
			inside := 0 <= twin.X && twin.X < b.width && 0 <= twin.Y && twin.Y < b.height
			if twin == at || !inside || b.cells[cell] != tron.Space || b.cells[twin.Y*b.stride+twin.X] != tron.Space {
				return false
			}
		}
	}
	return true
}

func (b *board) point(cell int) game.Point { return game.Point{X: cell % b.stride, Y: cell / b.stride} }
