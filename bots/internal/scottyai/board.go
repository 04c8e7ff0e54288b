// Package scottyai holds the strategies for Trap the Scotty Dog. Each plays both seats.
//
// [Best] rests on an exact solver of forced escapes (solver.go). As the Trapper
// it deepens the solver's horizon, and plays the barrier that held longest. As
// Scotty it takes a forced escape, or else gambles on a mistake: a tree search (gambler.go)
// against the styles that the Trapper seems to have (styles.go), with a small network
// at its leaves (network.go), which [Train] fits. [Tune] fits the numbers that steer the search (temper.go).
package scottyai

import (
	"fmt"
	"iter"
	"math/bits"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/scotty"
)

// cell is 16y + x. The sixteenth column and row are spare, so that rows do not run into each other.
type cell = uint8

const (
	stride  = 16
	nowhere = cell(255)
)

func cellAt(at game.Point) cell { return cell(at.Y*stride + at.X) }
func pointOf(c cell) game.Point { return game.Point{X: int(c % stride), Y: int(c / stride)} }

// set is a set of cells, four rows to a word. As a struct it stays in registers.
type set struct{ a, b, c, d uint64 }

const (
	wholeRows = 0x7fff_7fff_7fff_7fff
	rowEnds   = 0x4001_4001_4001_4001
)

func wholeBoard() set { return set{wholeRows, wholeRows, wholeRows, wholeRows >> stride} }
func rim() set        { return set{rowEnds | 0x7fff, rowEnds, rowEnds, rowEnds>>stride | 0x7fff<<(2*stride)} }

func only(c cell) set {
	n := uint(c) // a shift by 64 or more gives 0
	return set{1 << n, 1 << (n - 64), 1 << (n - 128), 1 << (n - 192)}
}

func (s set) and(t set) set   { return set{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d} }
func (s set) or(t set) set    { return set{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d} }
func (s set) minus(t set) set { return set{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d} }
func (s set) empty() bool     { return s.a|s.b|s.c|s.d == 0 }
func (s set) has(c cell) bool { return !s.and(only(c)).empty() }

func (s set) count() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// first is the lowest cell, or nowhere.
func (s set) first() cell {
	for c := range s.cells() {
		return c
	}
	return nowhere
}

func (s set) cells() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i, word := range [...]uint64{s.a, s.b, s.c, s.d} {
			for ; word != 0; word &= word - 1 {
				if !yield(cell(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// The shifts may leave bits on spare cells, for the caller to mask.
func (s set) left() set  { return set{s.a >> 1, s.b >> 1, s.c >> 1, s.d >> 1} }
func (s set) right() set { return set{s.a << 1, s.b << 1, s.c << 1, s.d << 1} }
func (s set) up() set {
	return set{s.a>>16 | s.b<<48, s.b>>16 | s.c<<48, s.c>>16 | s.d<<48, s.d >> 16}
}
func (s set) down() set {
	return set{s.a << 16, s.b<<16 | s.a>>48, s.c<<16 | s.b>>48, s.d<<16 | s.c>>48}
}

// grown adds every cell that is a king's move away.
func (s set) grown() set {
	wide := s.or(s.left()).or(s.right())
	return wide.or(wide.up()).or(wide.down()).and(wholeBoard())
}

// doublyTouched is the cells that have at least two neighbours in the set.
func (s set) doublyTouched() set {
	left, right := s.left(), s.right()
	beside, bothSides := left.or(right), left.and(right)
	once, twice := beside.or(s), bothSides.or(beside.and(s)) // among three in a row
	above, below := once.up(), once.down()
	return twice.up().or(twice.down()).or(bothSides).or(above.and(below)).or(above.or(below).and(beside)).and(wholeBoard())
}

func neighbours(c cell) set {
	const ring uint64 = 0x7_0005_0007 // round the cell at 1 1
	n := uint(c) - (stride + 1)
	return set{ring<<n | ring>>-n, ring<<(n-64) | ring>>(64-n), ring<<(n-128) | ring>>(128-n), ring<<(n-192) | ring>>(192-n)}.and(wholeBoard())
}

// board is a position. Scotty's own cell is open.
type board struct {
	open set
	dog  cell
}

func boardOf(p *scotty.Position) board {
	b := board{dog: cellAt(p.Scotty)}
	for c := range wholeBoard().cells() {
		if !p.Blocked(pointOf(c)) {
			b.open = b.open.or(only(c))
		}
	}
	return b
}

// placed is the Trapper's barriers.
func placed(p *scotty.Position) (barriers set) {
	for c := range wholeBoard().cells() {
		if at := pointOf(c); p.Board[at.Y][at.X] == scotty.Placed {
			barriers = barriers.or(only(c))
		}
	}
	return barriers
}

func (b board) blocking(c cell) board { return board{b.open.minus(only(c)), b.dog} }
func (b board) steps() set            { return neighbours(b.dog).and(b.open) }
func (b board) vacant() set           { return b.open.minus(only(b.dog)) }

// roles is a strategy that leaves at once from the rim.
type roles interface {
	// recall tells Scotty, before his first step, how the board was before the first barrier.
	recall(board)
	// run picks Scotty's next cell. He is not on the rim, and has a step to make.
	run(board) cell
	// trap picks a cell to block. There is a vacant one.
	trap(board) cell
}

func player(strategy roles) botkit.Player {
	return func(request protocol.Request) (string, error) {
		p, err := scotty.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		b, move := boardOf(&p), game.Point{}
		switch {
		case request.Seat == "TRAPPER" && b.vacant().empty(): // any answer is a pass
		case request.Seat == "TRAPPER":
			move = pointOf(strategy.trap(b))
		case rim().has(b.dog):
			move = game.Point{X: outward(p.Scotty.X), Y: outward(p.Scotty.Y)}
		case !b.steps().empty():
			if p.Turn == 1 {
				strategy.recall(board{b.open.or(placed(&p)), b.dog})
			}
			to := pointOf(strategy.run(b))
			move = game.Point{X: to.X - p.Scotty.X, Y: to.Y - p.Scotty.Y}
		}
		return fmt.Sprint(move.X, move.Y), nil
	}
}

// outward is the step off the board along one axis, or 0 if there is none.
func outward(coordinate int) int { return (coordinate - scotty.Size/2) / (scotty.Size / 2) }
