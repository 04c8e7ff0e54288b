package tronai

import (
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// head is the cell under either player.
const head = 'o'

// board is a position that a search can play and take back. Cells are numbered
// row by row with an odd stride, so the low bit is a cell's checkerboard colour.
type board struct {
	cells         []byte
	solid         []byte // by cell: 0 where a step is safe, otherwise blocked
	width, height int
	stride        int
	steps         [game.Directions]int
	changes       []change // since the position was loaded
	delayedSpeed  bool
	status
}

// status is all of a position but its cells.
type status struct {
	heads [2]int
	armor [2]bool
	mover int
	speed int    // the mover's further moves in a row
	saved int    // the other player's, under delayed speed
	hash  uint64 // of the cells

	undrawn bool // the last move sprang a trap, whose barriers are left to chance
}

type change struct {
	cell int
	was  byte
}

// snapshot is a point to which undo can return.
type snapshot struct {
	status
	changes int
}

var solidity = [256]byte{tron.Wall: blocked, tron.Barrier: blocked, head: blocked}

func (b *board) load(position tron.Position, mover int) {
	b.width, b.height = len(position.Rows[0]), len(position.Rows)
	b.stride = b.width | 1
	b.steps = [...]int{game.Left: -1, game.Up: -b.stride, game.Right: 1, game.Down: b.stride}
	if size := b.stride * b.height; size != len(b.cells) {
		b.cells, b.solid = make([]byte, size), make([]byte, size)
	}
	for y, row := range position.Rows {
		copy(b.cells[y*b.stride:], row)
	}
	b.status = status{armor: position.Armor, mover: mover, speed: position.Speed[mover], saved: position.Speed[1-mover]}
	for seat, at := range position.Heads {
		b.heads[seat] = at.Y*b.stride + at.X
		b.cells[b.heads[seat]] = head
	}
	for cell, content := range b.cells {
		b.solid[cell] = solidity[content]
	}
	b.changes = b.changes[:0]
}

// rehash makes keys agree from one load of a map to the next, so that the table outlives a move.
func (b *board) rehash() {
	b.hash = 0
	for cell, content := range b.cells {
		if content != tron.Space && content != tron.Wall {
			b.hash ^= cellKey(cell, tron.Space) ^ cellKey(cell, content)
		}
	}
}

func cellKey(cell int, content byte) uint64 { return scramble(uint64(cell)<<8 | uint64(content)) }

// copyFrom makes b the same position, with nothing to undo.
func (b *board) copyFrom(source *board) {
	cells, solid, changes := b.cells[:0], b.solid[:0], b.changes[:0]
	*b = *source
	b.cells, b.solid, b.changes = append(cells, source.cells...), append(solid, source.solid...), changes
}

// key identifies a position among those reached from one load, or from any that was rehashed.
func (b *board) key() uint64 {
	packed := uint64(b.heads[0])<<40 | uint64(b.heads[1])<<20 | uint64(b.saved<<7|b.speed<<3|b.mover<<2)
	for seat, armor := range b.armor {
		if armor {
			packed |= 1 << seat
		}
	}
	if b.undrawn {
		packed |= 1 << 6
	}
	return b.hash ^ scramble(^packed)
}

// scramble is the finaliser of SplitMix64. It stands in for a table of random keys.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// touching reports whether the heads are side by side.
func (b *board) touching() bool { return slices.Contains(b.steps[:], b.heads[0]-b.heads[1]) }

// gap returns the columns and the rows between the heads.
func (b *board) gap() (dx, dy int) {
	p, q := b.point(b.heads[0]), b.point(b.heads[1])
	return max(p.X-q.X, q.X-p.X), max(p.Y-q.Y, q.Y-p.Y)
}

func (b *board) target(d game.Direction) int { return b.heads[b.mover] + b.steps[d] }

// moves appends the directions in which the mover survives.
func (b *board) moves(to []game.Direction) []game.Direction {
	for d := range game.Directions {
		if b.survives(d) {
			to = append(to, d)
		}
	}
	return to
}

func (b *board) survives(d game.Direction) bool {
	cell := b.target(d)
	return b.solid[cell] == 0 || b.armor[b.mover] && b.cells[cell] == tron.Barrier
}

// play makes a move that the mover survives.
func (b *board) play(d game.Direction) snapshot {
	before := b.snapshot()
	b.undrawn = false
	target := b.target(d)
	content, bursting := b.cells[target], b.speed > 0
	b.set(b.heads[b.mover], tron.Barrier)
	b.set(target, head)
	b.heads[b.mover] = target
	switch content {
	case tron.Barrier:
		b.armor[b.mover] = false
	case tron.Armor:
		b.armor[b.mover] = true
	case tron.Speed:
		b.speed = tron.SpeedMoves
	case tron.Bomb:
		b.square(target, tron.BombRadius, func(cell, _ int) {
			if b.cells[cell] == tron.Barrier {
				b.set(cell, tron.Space)
			}
		})
	case tron.Trap:
		b.springTrap()
	}
	switch {
	case bursting || b.speed > 0 && !b.delayedSpeed:
		b.speed--
	case b.delayedSpeed:
		b.mover, b.speed, b.saved = 1-b.mover, b.saved, b.speed
	default:
		b.mover = 1 - b.mover
	}
	return before
}

func (b *board) snapshot() snapshot { return snapshot{b.status, len(b.changes)} }

func (b *board) undo(to snapshot) {
	for i := len(b.changes) - 1; i >= to.changes; i-- {
		c := b.changes[i]
		b.cells[c.cell], b.solid[c.cell] = c.was, solidity[c.was]
	}
	b.changes, b.status = b.changes[:to.changes], to.status
}

func (b *board) set(cell int, content byte) {
	was := b.cells[cell]
	b.changes = append(b.changes, change{cell, was})
	b.hash ^= cellKey(cell, was) ^ cellKey(cell, content)
	b.cells[cell], b.solid[cell] = content, solidity[content]
}

// springTrap drops the barriers only where chance has no say.
func (b *board) springTrap() {
	rim := b.rim(1-b.mover, make([]int, 0, rimSize))
	if len(rim) > tron.TrapCells {
		b.undrawn = true
		return
	}
	for _, cell := range rim {
		b.set(cell, tron.Barrier)
	}
}

// square visits the cells within radius rows and columns of the centre. Ring
// is the larger of the two distances.
func (b *board) square(centre, radius int, visit func(cell, ring int)) {
	cx, cy := centre%b.stride, centre/b.stride
	for y := max(cy-radius, 0); y <= min(cy+radius, b.height-1); y++ {
		for x := max(cx-radius, 0); x <= min(cx+radius, b.width-1); x++ {
			visit(y*b.stride+x, max(x-cx, cx-x, y-cy, cy-y))
		}
	}
}
