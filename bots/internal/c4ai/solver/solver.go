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
	shallowBytes = 512 << 10
	shallowPlies = 20
)

// Solver keeps what it has proved from one call to the next.
type Solver struct {
	Nodes int // positions searched so far

	deep    table
	shallow table // for the many short searches; it fits the processor's cache
	budget  *botkit.Budget
}

// New returns a solver whose table grows between two sizes. Growing is one long
// pause, so under a clock they should be equal.
func New(startBytes, maxBytes int) *Solver {
	return &Solver{deep: newTable(startBytes, maxBytes), shallow: newTable(shallowBytes, shallowBytes)}
}

// Unlimited returns a budget that never runs out.
func Unlimited() *botkit.Budget { return botkit.Effort{Work: math.MaxInt - 1}.Begin(0) }

// Score returns the exact score of a position that nobody has won yet.
func (s *Solver) Score(b board.Board) int {
	budget := Unlimited()
	lower, upper := -b.Empty()/2, (b.Empty()+1)/2
	for lower < upper {
		// A test far from 0 is a shallow search, so those come first.
		test := lower + (upper-lower)/2
		if test <= 0 {
			test = min(test, lower/2)
		} else {
			test = max(test, upper/2)
		}
		if bound := s.Bound(b, test, budget); bound > test {
			lower = bound
		} else {
			upper = bound
		}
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
	return s.search(b, board.Threats(b.Other())&^b.Taken, test)
}

// child is a position one move on.
type child struct {
	move    uint64
	threats uint64 // the open ones of the player who made the move
	hash    uint64
	promise int
}

// search is Bound where the mover cannot win at once. The threats are the other player's open ones.
func (s *Solver) search(b board.Board, threats uint64, test int) int {
	s.Nodes++
	if !s.budget.Spend(1) {
		return 0
	}
	empty := b.Empty()
	moves := b.SafeMoves(threats)
	switch {
	case moves == 0:
		return -empty / 2
	case empty <= 2:
		return 0
	case -(empty-2)/2 > test:
		return -(empty - 2) / 2
	case (empty-1)/2 <= test:
		return (empty - 1) / 2
	}
	if threats&moves != 0 {
		return -s.search(b.Play(moves), board.Threats(b.Own|moves)&^(b.Taken|moves), -test-1)
	}
	if bound := Ceiling(b, threats); bound <= test {
		return bound
	}
	return s.branch(b, threats, moves, test)
}

// branch is the rest of search, where nothing is forced and the table is worth asking.
func (s *Solver) branch(b board.Board, threats, moves uint64, test int) int {
	hash, mirrored := hashBoard(b)
	plies := b.Empty() - max(2*test+1, -2*test-1) // until the test is decided
	table := s.tableFor(plies)
	known := find(*table.bucket(hash), hash)
	if known.lower() > test {
		return known.lower()
	} else if known.upper() <= test {
		return known.upper()
	}
	hint := known.column()
	if mirrored && hint != noColumn {
		hint = board.Columns - 1 - hint
	}

	var buffer [board.Columns]child
	children := buffer[:0]
	empty, favoured := b.Empty(), b.FavouredRows()
	for ; moves != 0; moves &= moves - 1 {
		move := moves & -moves
		next := b.Play(move)
		c := child{move: move, threats: board.Threats(b.Own|move) &^ next.Taken}
		if next.SafeMoves(c.threats) == 0 {
			return (empty - 1) / 2
		}
		c.hash, _ = hashBoard(next)
		c.promise = promise(next, move, c.threats&^(threats<<1), favoured, hint) // a threat over the other's is no use
		children = append(children, c)
	}
	if (empty-3)/2 <= test {
		return (empty - 3) / 2
	}

	// Loading every bucket before using any lets the cache misses overlap.
	var buckets [board.Columns][2]entry
	nextTable := s.tableFor(plies - 1)
	for i := range children {
		buckets[i] = *nextTable.bucket(children[i].hash)
	}
	start := s.Nodes
	best, bestMove := -noBound, uint64(0)
	for i, c := range children {
		if bound := -find(buckets[i], c.hash).upper(); bound > test {
			best, bestMove = bound, c.move
		}
	}
	for len(children) > 0 && best <= test {
		first := 0
		for i := range children {
			if children[i].promise > children[first].promise {
				first = i
			}
		}
		move := children[first].move
		bound := -s.search(b.Play(move), children[first].threats, -test-1)
		if s.budget.Exhausted() {
			return 0
		}
		if bound > best {
			best, bestMove = bound, move
		}
		children[first] = children[len(children)-1]
		children = children[:len(children)-1]
	}

	effort := max(bits.Len(uint(s.Nodes-start+1)), known.effort())
	if best <= test {
		table.store(hash, known.lower(), best, known.column(), effort)
		return best
	}
	if mirrored {
		bestMove = board.Mirror(bestMove)
	}
	table.store(hash, best, known.upper(), board.ColumnOf(bestMove), effort)
	return best
}

func (s *Solver) tableFor(plies int) *table {
	if plies <= shallowPlies {
		return &s.shallow
	}
	return &s.deep
}

// hashBoard gives a position and its mirror image one hash.
func hashBoard(b board.Board) (hash uint64, mirrored bool) {
	key := b.Key()
	mirror := board.Mirror(key)
	return hashOf(min(key, mirror)), mirror < key
}
