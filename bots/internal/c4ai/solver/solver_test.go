package solver

import (
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
)

// exhaustive scores positions by trying every move, with none of the solver's reasoning.
type exhaustive map[board.Board]int

func (e exhaustive) score(b board.Board) int {
	if board.HasFour(b.Other()) {
		return -(b.Empty()/2 + 1)
	} else if b.Empty() == 0 {
		return 0
	}
	best, known := e[b]
	if !known {
		best = -board.Cells
		for moves := b.Moves(); moves != 0; moves &= moves - 1 {
			best = max(best, -e.score(b.Play(moves&-moves)))
		}
		e[b] = best
	}
	return best
}

func sample(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

func TestScoresAndCeilingsAgreeWithExhaustiveSearch(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 1)), New(0, 1<<20)
	var bounded [2]int // by the parity of the open cells
	for i := range sample(400, 40) {
		start, all := boardtest.Random(10+i%7, rng), exhaustive{}
		if got, want := s.Score(start), all.score(start); got != want {
			t.Fatalf("%+v scores %d, want %d", start, got, want)
		}
		for b, score := range all {
			threats := board.Threats(b.Other()) &^ b.Taken
			if threats&b.Moves() != 0 {
				continue
			}
			if ceiling := Ceiling(b, threats); ceiling < score {
				t.Fatalf("%+v scores %d, above its ceiling of %d", b, score, ceiling)
			} else if ceiling != noBound {
				bounded[b.Empty()%2]++
			}
		}
	}
	if min(bounded[0], bounded[1]) < 100 {
		t.Errorf("only %v positions had a ceiling", bounded)
	}
}

func TestChooseKeepsTheResult(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(2, 2)), New(0, 1<<20)
	for range sample(200, 20) {
		b, all := boardtest.Random(13, rng), exhaustive{}
		move := s.Choose(b, board.Analysis{}.Ranked(b.Moves()), Unlimited())
		if got, want := -all.score(b.Play(move)), all.score(b); cmp.Compare(got, 0) != cmp.Compare(want, 0) {
			t.Fatalf("%+v scores %d, but the chosen move %d", b, want, got)
		}
	}
}

func TestWinFindsAWinIfThereIsOne(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(6, 6)), New(0, 0)
	for range sample(100, 10) {
		b, all := boardtest.Random(12, rng), exhaustive{}
		move := s.Win(b, Unlimited())
		if won := move != 0 && all.score(b.Play(move)) < 0; won != (all.score(b) > 0) || !won && move != 0 {
			t.Fatalf("%+v scores %d, and the move is %x", b, all.score(b), move)
		}
	}
}

// The table is tiny here, and is also left by searches that were cut short.
func TestInterruptedSearchesLeaveNothingFalse(t *testing.T) {
	rng, fresh, interrupted := rand.New(rand.NewPCG(3, 3)), New(0, 16<<20), New(0, 0)
	for range sample(40, 3) {
		b := boardtest.Random(26, rng)
		for work := 1; work < 3000; work *= 3 {
			interrupted.Bound(b, work%5-2, botkit.Effort{Work: work}.Begin(0))
		}
		mirror := board.Board{Own: board.Mirror(b.Own), Taken: board.Mirror(b.Taken)}
		if got, want := interrupted.Score(b), fresh.Score(mirror); got != want {
			t.Fatalf("%+v scores %d after interruptions, and %d in the mirror", b, got, want)
		}
	}
}

func TestGrowingKeepsEveryEntry(t *testing.T) {
	rng, table := rand.New(rand.NewPCG(4, 4)), newTable(0, 1<<20)
	kept := map[uint64]entry{}
	for range 20_000 {
		hash := hashOf(rng.Uint64() >> 8)
		table.store(hash, -rng.IntN(21), rng.IntN(21), 1+rng.IntN(40))
		kept[hash] = 0
	}
	for hash := range kept {
		kept[hash] = table.find(hash)
	}
	table.grow()
	table.grow()
	for hash, want := range kept {
		if got := table.find(hash); got != want {
			t.Fatalf("hash %x: got %x, want %x", hash, got, want)
		}
	}
}

func TestChildrenAreTheSameHoweverFound(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(5, 5)), New(0, 0)
	for i := range sample(20_000, 2000) {
		b := boardtest.Random(3+i%40, rng)
		other, order := board.Threats(b.Other())&^b.Taken, &s.orders[i%2]
		moves := b.SafeMoves(other)
		var got, want children
		got.find(b, other, moves, order, &s.shallow)
		want.findEach(b, other, moves, order)
		if got.fatal != want.fatal || got.bounded&^(want.bounded|want.fatal) != 0 {
			t.Fatalf("%+v: got %x, want %x", b, got, want)
		}
		for ; moves != 0; moves &= moves - 1 {
			move, c := moves&-moves, board.ColumnOf(moves)
			missed := move&want.bounded&^got.bounded != 0 && Ceiling(b.Play(move), want.threats[c]) != noBound
			if missed || got.threats[c] != want.threats[c] || got.replies[c] != want.replies[c] || got.hash[c] != want.hash[c] || got.promise[c] != want.promise[c] {
				t.Fatalf("%+v, column %d: got %x, want %x", b, c+1, got, want)
			}
		}
	}
}

// TestPublishedPositions reads Pascal Pons's test sets from the folder that
// REFEREE_C4_DATA names. The limits on mean nodes leave up to a quarter to spare.
func TestPublishedPositions(t *testing.T) {
	folder := os.Getenv("REFEREE_C4_DATA")
	if _, err := os.Stat(folder); err != nil || testing.Short() {
		t.Skip("needs REFEREE_C4_DATA, and no -short")
	}
	for _, set := range []struct {
		name             string
		positions, nodes int
	}{
		{"Test_L3_R1", 1000, 19}, {"Test_L2_R1", 1000, 225}, {"Test_L1_R1", 1000, 560},
		{"Test_L2_R2", 1000, 11_400}, {"Test_L1_R2", 50, 600_000},
	} {
		content, err := os.ReadFile(filepath.Join(folder, set.name))
		if err != nil {
			t.Fatal(err)
		}
		s, words := New(0, 64<<20), strings.Fields(string(content))
		for i := range set.positions {
			moves, want := words[2*i], words[2*i+1]
			b, err := board.FromMoves(moves)
			if got := s.Score(b); err != nil || strconv.Itoa(got) != want {
				t.Errorf("%s: got %d (%v), want %s", moves, got, err, want)
			}
		}
		if mean := s.Nodes / set.positions; mean > set.nodes {
			t.Errorf("%s: %d nodes a position, want at most %d", set.name, mean, set.nodes)
		}
	}
}
