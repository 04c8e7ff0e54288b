package minimax

import (
	"math/rand/v2"
	"testing"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
)

// unpruned is minimax by its definition.
func unpruned(s Search, b board.Board, depth int) int {
	if board.HasFour(b.Other()) || b.Empty() == 0 || depth == 0 {
		return s.value(b, 0, -win, win)
	}
	best := -win
	for moves := b.Moves(); moves != 0; moves &= moves - 1 {
		best = max(best, -unpruned(s, b.Play(moves&-moves), depth-1))
	}
	return best
}

func TestEveryColumnIsExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 80 {
		b, depth := boardtest.Random(2+i/2, rng), 1+i/2%4
		s := []Search{Plain(), Informed()}[i%2]
		for column, got := range s.Analyse(b, depth, rng).Values {
			if move := b.Move(column); move != 0 {
				if want := float64(-unpruned(s, b.Play(move), depth-1)) / win; got != want {
					t.Fatalf("%+v at depth %d: column %d is worth %v, want %v", b, depth, column+1, got, want)
				}
			}
		}
	}
}

func TestHeuristicsNeverLookLikeAResult(t *testing.T) {
	rng, weigh := rand.New(rand.NewPCG(2, 2)), Informed().horizon
	for i := range 2000 {
		b := boardtest.Random(1+i%41, rng)
		plain, informed := countLines(b), weigh(b)
		if max(plain, -plain, informed, -informed) > win*99/100 {
			t.Fatalf("%+v is valued %d and %d", b, plain, informed)
		}
	}
}

func TestLinePoints(t *testing.T) {
	// The bottom centre is in 7 lines, and the cell above it in 10. They share one.
	const centre, above = uint64(1) << 24, uint64(1) << 25
	for _, c := range []struct {
		own, other uint64
		want       int
	}{
		{centre, 0, 7 * lineWithOne},
		{centre, above, 6 * lineWithOne},
		{centre | above, 0, 15*lineWithOne + lineWithTwo},
		{0b111, 0, 5*lineWithOne + lineWithOne + lineWithOne + lineWithTwo + lineWithThree},
	} {
		if got := linePoints(board.Board{Own: c.own, Taken: c.own | c.other}); got != c.want {
			t.Errorf("%x against %x: %d points, want %d", c.own, c.other, got, c.want)
		}
	}
}
