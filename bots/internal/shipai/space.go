// Package shipai holds the strategies for Spaceships.
//
// [Best] charts the most angle that a lone ship can gain from each cell
// (chart.go), learns how each other ship is flown (pilot.go), and searches for
// the course that loses least to detours and to the risk of a crash (search.go).
// [Tune] fits how warily it does so (temper.go).
package shipai

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/spaceships"
)

// A move is an index into knight, in which opposite moves are four apart.
var knight = [8]game.Point{{X: 1, Y: 2}, {X: 2, Y: 1}, {X: 2, Y: -1}, {X: 1, Y: -2}, {X: -1, Y: -2}, {X: -2, Y: -1}, {X: -2, Y: 1}, {X: -1, Y: 2}}

func landing(from game.Point, move int) game.Point {
	return game.Point{X: from.X + knight[move].X, Y: from.Y + knight[move].Y}
}

// moveBetween returns -1 if the cells are not a knight's move apart.
func moveBetween(from, to game.Point) int {
	return slices.Index(knight[:], game.Point{X: to.X - from.X, Y: to.Y - from.Y})
}

// moves is a set of moves.
type moves uint8

const allMoves moves = 0xff

func (m moves) has(move int) bool { return m>>move&1 != 0 }
func (m moves) count() int        { return bits.OnesCount8(uint8(m)) }
func (m moves) first() int        { return bits.TrailingZeros8(uint8(m)) }

// or returns the set, unless it is empty.
func (m moves) or(fallback moves) moves {
	if m == 0 {
		return fallback
	}
	return m
}

func (m moves) draw(rng *rand.Rand) int {
	for range rng.IntN(m.count()) {
		m &= m - 1
	}
	return m.first()
}

// safeMoves avoid the sun and the wrecks.
func safeMoves(from game.Point, wrecks []game.Point) (safe moves) {
	for move := range knight {
		if to := landing(from, move); !spaceships.InSun(to) && !slices.Contains(wrecks, to) {
			safe |= 1 << move
		}
	}
	return safe
}

func wrecksOf(p *spaceships.Position) (wrecks []game.Point) {
	for _, ship := range p.Ships {
		if ship.Crashed() {
			wrecks = append(wrecks, ship.At)
		}
	}
	return wrecks
}

// site is what the moves from one cell are worth to a ship with one direction.
type site struct {
	gain      [8]float64 // in radians
	order     [8]uint8   // by value: 100 times the gain, less the landing's squared distance from the centre
	forward   moves      // those that gain
	circle    moves      // the best by value that misses the sun
	safe      moves
	sharpest  moves // the safe one that gains most
	direction int
}

func newSite(at game.Point, direction int, wrecks []game.Point) *site {
	s := &site{direction: direction, safe: safeMoves(at, wrecks)}
	var value [8]float64
	for move := range knight {
		to := landing(at, move)
		s.gain[move], s.order[move] = float64(direction)*spaceships.Angle(at, to), uint8(move)
		value[move] = float64(100*s.gain[move]) - float64(to.X*to.X+to.Y*to.Y)
		if s.gain[move] > 0 {
			s.forward |= 1 << move
		}
		if s.safe.has(move) && (s.sharpest == 0 || s.gain[move] > s.gain[s.sharpest.first()]) {
			s.sharpest = 1 << move
		}
	}
	slices.SortStableFunc(s.order[:], func(a, b uint8) int { return cmp.Compare(value[b], value[a]) })
	s.circle = s.best(safeMoves(at, nil).or(allMoves))
	return s
}

// best keeps the move of highest value.
func (s *site) best(among moves) moves {
	for _, move := range s.order {
		if among.has(int(move)) {
			return 1 << move
		}
	}
	return 0
}

// trail is a ship's latest moves, a byte each and the newest lowest. A byte is the move plus 1, or 0 if unknown.
type trail uint32

func (t trail) then(move int) trail { return t<<8 | trail(move+1) }

// last is the newest move, or no move if that is unknown.
func (t trail) last() moves { return moves(1 << (t & 0xff) >> 1) }

// toAndFro is A after the moves A, -A, A, -A, and otherwise no move.
func (t trail) toAndFro() moves {
	if before := (t >> 8).last(); t>>16 == t&0xffff && t.last() == before<<4|before>>4 {
		return before
	}
	return 0
}

// flier is a ship in flight. One that crashes within a search loses its site.
type flier struct {
	*site
	at    game.Point
	trail trail
}

// contest holds a ship's moves to cells on which another ship may land, if the others make:
type contest struct {
	byAny, byForward, byCircle moves
}

// contestOf looks at all the fliers but the ship itself.
func contestOf(ship *flier, fliers []flier) (c contest) {
	for i := range fliers {
		other := &fliers[i]
		if other == ship || other.site == nil || !mayMeet(ship.at, other.at) {
			continue
		}
		for shared := sharedMoves(ship.at, other.at); shared != 0; shared &= shared - 1 {
			mine := shared & -shared
			theirs := moveBetween(other.at, landing(ship.at, mine.first()))
			c.byAny |= mine
			if other.forward.has(theirs) {
				c.byForward |= mine
			}
			if other.circle.has(theirs) {
				c.byCircle |= mine
			}
		}
	}
	return c
}

func squaredDistance(a, b game.Point) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

// mayMeet is false for ships that are too far apart to land on one cell.
func mayMeet(a, b game.Point) bool { return squaredDistance(a, b) < 25 }

// sharedMoves are those from a cell that land a knight's move from another.
func sharedMoves(from, other game.Point) (shared moves) {
	dx, dy := other.X-from.X, other.Y-from.Y
	for move, step := range &knight {
		if area := (step.X - dx) * (step.Y - dy); area == 2 || area == -2 {
			shared |= 1 << move
		}
	}
	return shared
}

// player makes a Player of a function that picks a move for a living ship.
func player(pick func(p *spaceships.Position, seat int) int) botkit.Player {
	return func(request protocol.Request) (string, error) {
		p, err := spaceships.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		number, err := strconv.Atoi(request.Seat)
		if err != nil || number < 1 || number > len(p.Ships) || p.Ships[number-1].Crashed() {
			return "", fmt.Errorf("the position has no living ship %q", request.Seat)
		}
		step := knight[pick(&p, number-1)]
		return fmt.Sprint(step.X, step.Y), nil
	}
}
