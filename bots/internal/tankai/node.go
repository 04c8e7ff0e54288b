package tankai

import (
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

// The rules treat both seats alike, so every strategy sees its own tank first.
const me, foe = 0, 1

// pose packs a heading, y and x into 2, 7 and 7 bits. No pose near the map is zero.
type pose uint16

const (
	coordinateBits = 7
	coordinateMask = 1<<coordinateBits - 1
	headingShift   = 2 * coordinateBits
	cellMask       = 1<<headingShift - 1
	origin         = 54 // puts the map in the middle of the range
)

var (
	strides = [game.Directions]pose{game.Left: 1<<16 - 1, game.Up: 1<<16 - 1<<coordinateBits, game.Right: 1, game.Down: 1 << coordinateBits}
	turns   = [tank.Moves]pose{tank.Left: 3 << headingShift, tank.Right: 1 << headingShift}
)

func pack(p tank.Pose) pose {
	return pose(p.Heading)<<headingShift | pose(p.At.Y+origin)&coordinateMask<<coordinateBits | pose(p.At.X+origin)&coordinateMask
}

func (p pose) at() game.Point {
	return game.Point{X: int(p&coordinateMask) - origin, Y: int(p>>coordinateBits&coordinateMask) - origin}
}

func (p pose) forward(cells pose) pose { return p + cells*strides[p>>headingShift] }

// bearing says how far another pose lies ahead of this one, and how far to either side.
func (p pose) bearing(other pose) (ahead, aside int) {
	ahead = int(other&coordinateMask) - int(p&coordinateMask)
	aside = int(other>>coordinateBits&coordinateMask) - int(p>>coordinateBits&coordinateMask)
	heading := game.Direction(p >> headingShift)
	if heading == game.Up || heading == game.Down {
		ahead, aside = aside, ahead
	}
	if heading == game.Left || heading == game.Up {
		ahead = -ahead
	}
	return ahead, abs(aside)
}

// offCentre counts the steps to the nearest of the map's four middle cells.
func (p pose) offCentre() int {
	at := p.at()
	return abs(2*at.X-tank.Size+1)>>1 + abs(2*at.Y-tank.Size+1)>>1
}

// aimError is how badly a tank points at a cell with this bearing. Facing away is worse than any miss.
func aimError(ahead, aside int) int {
	if ahead <= 0 {
		return aside + tank.Size - ahead
	}
	return aside
}

func abs(n int) int { return max(n, -n) }

// side is a tank with the bullets that could still hit it. Forgetting the
// others is what lets different lines of play meet in the same node.
type side struct {
	bullets uint64 // up to four poses, from the lowest bits up; any more are left out
	pose    pose
	life    int8

	// These follow from the last turn.
	hits, offCentre int8
	astray          bool // outside the border
}

// watch adds a bullet, unless the tank could not get in its way however it tried.
func (s *side) watch(bullet pose, border int) {
	if ahead, aside := bullet.bearing(s.pose); ahead < 2*aside-2 || !tank.Inside(bullet.at(), border-tank.Margin) {
		return
	}
	shift := 0
	for s.bullets>>shift != 0 {
		shift += 16
	}
	s.bullets |= uint64(bullet) << shift
}

// face lets a bullet fly for a turn.
func (s *side) face(bullet pose, border int) {
	if ahead, aside := bullet.bearing(s.pose); aside == 0 && ahead >= 0 && ahead <= tank.BulletSpeed {
		s.life -= tank.Damage
		s.hits++
	} else {
		s.watch(bullet.forward(tank.BulletSpeed), border)
	}
}

// node is a position, small and quick enough to search.
type node struct {
	sides        [2]side
	turn, border int
	over         bool
}

func newNode(p *tank.Position, seat int) node {
	n := node{turn: p.Turn, border: p.Border}
	for i, t := range [2]tank.Tank{me: p.Tanks[seat], foe: p.Tanks[1-seat]} {
		s := &n.sides[i]
		s.pose, s.life = pack(t.Pose), int8(t.Life)
		distance := func(bullet tank.Pose) int { return abs(bullet.At.X-t.At.X) + abs(bullet.At.Y-t.At.Y) }
		nearestFirst := func(a, b tank.Pose) int { return distance(a) - distance(b) }
		for _, bullet := range slices.SortedStableFunc(slices.Values(p.Bullets), nearestFirst) {
			s.watch(pack(bullet), -tank.Size) // one that was set up out of bounds still flies once
		}
	}
	return n
}

// lead is by how many lives the own tank is ahead. Once the match is over, its sign is the result.
func (n *node) lead() int { return int(max(n.sides[me].life, 0) - max(n.sides[foe].life, 0)) }

// ground is by how many steps the own tank is nearer to the centre.
func (n *node) ground() int { return int(n.sides[foe].offCentre - n.sides[me].offCentre) }

// key is a hash of everything that decides the rest of a match.
func (n *node) key() uint64 {
	own, other := &n.sides[me], &n.sides[foe]
	key := uint64(own.pose)<<48 | uint64(other.pose)<<32 | uint64(uint8(own.life))<<24 | uint64(uint8(other.life))<<16 | uint64(n.turn)<<4 ^ uint64(n.border)
	for _, bullets := range [3]uint64{own.bullets, other.bullets} {
		key *= 0x9e3779b97f4a7c15
		key ^= key>>32 ^ bullets
	}
	return key
}

// fork holds what each tank's three moves do to itself, from which a turn's nine outcomes are put together.
type fork struct {
	from   node
	sides  [2][tank.Moves]side
	border int // after the turn
}

func (f *fork) open(n *node) {
	f.from, f.border = *n, n.border
	if n.turn%tank.ShrinkEvery == 0 {
		f.border++
	}
	for i := range n.sides {
		before := &n.sides[i]
		for m := range tank.Moves {
			after := &f.sides[i][m]
			*after = side{pose: (before.pose + turns[m]).forward(1), life: before.life}
			after.offCentre = int8(after.pose.offCentre())
			for bullets := before.bullets; bullets != 0; bullets >>= 16 {
				after.face(pose(bullets), f.border)
			}
			after.astray = !tank.Inside(after.pose.at(), f.border)
			if after.astray {
				after.life--
			}
		}
	}
}

// play writes the position after a pair of moves.
func (f *fork) play(next *node, mine, theirs tank.Move) {
	own, other := &next.sides[me], &next.sides[foe]
	*own, *other, next.turn, next.border = f.sides[me][mine], f.sides[foe][theirs], f.from.turn+1, f.border
	if (own.pose^other.pose)&cellMask == 0 {
		own.life, other.life, next.over = f.from.sides[me].life, f.from.sides[foe].life, true
		return
	}
	if f.from.turn%tank.FireEvery == 1 {
		own.face(other.pose.forward(1), f.border)
		other.face(own.pose.forward(1), f.border)
	}
	next.over = own.life <= 0 || other.life <= 0
}
