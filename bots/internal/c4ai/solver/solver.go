// Package solver finds the exact value of Connect Four positions.
//
// A score is for the player to move: 0 for a draw; for a win, 1 more than the
// number of pieces that the winner has to spare; the negative of that for a loss.
// The scoring and the outline of the search follow Pascal Pons's solver.
package solver

import (
	"math"
	"math/bits"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
)

const (
	shallowBytes = 256 << 10
	shallowPlies = 19

	// Score looks for a win by either player within so many plies, then so many more, and
	// so on. It stops short of the end of the game, where such a search is no longer cheap.
	firstHorizon  = 6
	horizonStep   = 4
	horizonMargin = 10

	// Score empties tables that have had more stores than this, since they would crowd out its own.
	staleStores = 1000
)

// Solver keeps what it has proved from one call to the next, unless that is to [Solver.Score].
type Solver struct {
	Nodes int // positions searched so far

	deep    table
	shallow table                     // for the many short searches; it fits the processor's cache
	orders  [2]order                  // by seat
	stack   [board.Cells + 1]children // by the open cells of their parent
	budget  *botkit.Budget
}

// New returns a solver whose table grows between two sizes. Growing is one long
// pause, so under a clock they should be equal.
func New(startBytes, maxBytes int) *Solver {
	s := &Solver{deep: newTable(startBytes, maxBytes), shallow: newTable(0, shallowBytes)}
	s.SetOrder(OrderTable().Parse(fittedOrder))
	return s
}

// Forget empties the tables.
func (s *Solver) Forget() {
	s.deep.empty()
	s.shallow.empty()
}

// Unlimited returns a budget that never runs out.
func Unlimited() *botkit.Budget { return botkit.Effort{Work: math.MaxInt - 1}.Begin(0) }

// Score returns the exact score of a position that nobody has won yet.
func (s *Solver) Score(b board.Board) int {
	if s.deep.stores+s.shallow.stores > staleStores {
		s.Forget()
	}
	budget := Unlimited()
	lower, upper := -b.Empty()/2, (b.Empty()+1)/2
	narrow := func(test int) {
		if test < lower || test >= upper {
			return
		}
		if bound := s.Bound(b, test, budget); bound > test {
			lower = bound
		} else {
			upper = bound
		}
	}
	for left := b.Empty() - firstHorizon; left > horizonMargin; left -= horizonStep {
		narrow(left / 2)
		narrow(-left/2 - 1)
	}
	// From 0 outward, all tests but the last are passed by the winner, which is the cheaper answer.
	for lower < upper {
		narrow(min(max(lower, -1), upper-1))
	}
	return lower
}

// Bound asks whether the score is above the test. If so, it returns a lower bound
// above the test, and otherwise an upper bound that is not. A node costs one unit
// of the budget, and the result means nothing once that is exhausted.
func (s *Solver) Bound(b board.Board, test int, budget *botkit.Budget) int {
	switch {
	case b.Wins() != 0:
		return (b.Empty() + 1) / 2
	case b.Empty() == 0:
		return 0
	}
	s.budget = budget
	threats := board.Threats(b.Other()) &^ b.Taken
	return s.search(b, threats, b.SafeMoves(threats), test)
}

// search is Bound where the mover cannot win at once. It is given the other player's open threats, and the safe moves.
func (s *Solver) search(b board.Board, threats, moves uint64, test int) int {
	s.Nodes++
	if !s.budget.Spend(1) {
		return 0
	}
	empty := b.Empty()
	switch {
	case moves == 0:
		return -empty / 2
	case empty <= 2:
		return 0
	case -(empty-2)/2 > test:
		return -(empty - 2) / 2
	case (empty-1)/2 <= test:
		return (empty - 1) / 2
	case threats&moves == 0:
		return s.branch(b, empty, threats, moves, test)
	}
	next := b.Play(moves)
	threats = board.Threats(next.Other()) &^ next.Taken
	if threats&next.Moves() == 0 {
		if bound := -Ceiling(next, threats); bound > test {
			return bound
		}
	}
	return -s.search(next, threats, next.SafeMoves(threats), -test-1)
}

// branch is the rest of search, where nothing is forced and the table is worth asking.
func (s *Solver) branch(b board.Board, empty int, threats, moves uint64, test int) int {
	hash := hashBoard(b)
	plies := empty - max(2*test+1, -2*test-1)
	table, next := s.tableFor(plies), s.tableFor(plies-1)
	known := table.find(hash)
	if known.lower() > test {
		return known.lower()
	} else if known.upper() <= test {
		return known.upper()
	}
	order, c := &s.orders[empty&1], &s.stack[empty]
	c.find(b, threats, moves, order, next)
	if c.fatal != 0 {
		return (empty - 1) / 2
	} else if (empty-3)/2 <= test {
		return (empty - 3) / 2
	}
	for rest := c.bounded; rest != 0; rest &= rest - 1 {
		if bound := -Ceiling(b.Play(rest&-rest), c.threats[board.ColumnOf(rest)&7]); bound > test {
			return bound
		}
	}

	// Looking up every child before searching any lets the cache misses overlap.
	var ranks ranking
	best, start := -noBound, s.Nodes
	for rest := moves; rest != 0; rest &= rest - 1 {
		cell := bits.TrailingZeros64(rest) & 63
		best = max(best, -next.find(c.hash[cell/8]).upper())
		ranks.add(cell/8, c.promise[cell/8]+order.byCell[cell])
	}
	for rest := moves; rest != 0 && best <= test; {
		column := ranks.take()
		move := rest & board.Column(column)
		rest &^= move
		best = max(best, -s.search(b.Play(move), c.threats[column], c.replies[column], -test-1))
		if s.budget.Exhausted() {
			return 0
		}
	}

	effort := max(bits.Len(uint(s.Nodes-start+1)), known.effort())
	if best > test {
		table.store(hash, best, known.upper(), effort)
	} else {
		table.store(hash, known.lower(), best, effort)
	}
	return best
}

// tableFor is given the plies that are left until the test is decided.
func (s *Solver) tableFor(plies int) *table {
	if plies <= shallowPlies {
		return &s.shallow
	}
	return &s.deep
}
