package book

import (
	"cmp"
	"strings"
	"testing"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/solver"
)

func TestLinesAreLegalAndKeepTheResult(t *testing.T) {
	lines, ok := strings.CutPrefix(strings.ReplaceAll(embedded, "\r", ""), Header+"\n")
	if !ok {
		t.Fatal("the book has no header")
	}
	s, solved := solver.New(0, 64<<20), 0
	for i, line := range strings.Fields(lines) {
		after, err := board.FromMoves(line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if len(line) < 10 || i%200 != 0 || testing.Short() {
			continue
		}
		before, _ := board.FromMoves(line[:len(line)-1])
		best, kept := s.Score(before), -s.Score(after)
		solved++
		if cmp.Compare(best, 0) != cmp.Compare(kept, 0) {
			t.Errorf("%s: the last move takes the score from %d to %d", line, best, kept)
		}
	}
	if solved < 5 && !testing.Short() {
		t.Errorf("only %d lines were solved", solved)
	}
}

func TestFindKnowsMirrorImagesAndTranspositions(t *testing.T) {
	const book = Header + "\n4\n1232\n"
	for moves, want := range map[string]int{"": 4, "123": 2, "321": 2, "765": 6, "132": 0, "1": 0} {
		b, _ := board.FromMoves(moves)
		if column, ok := Find(book, b); ok != (want != 0) || ok && column+1 != want {
			t.Errorf("after %q: column %d, %t; want %d", moves, column+1, ok, want)
		}
	}
}

func BenchmarkMiss(b *testing.B) {
	position, _ := board.FromMoves("111111777")
	for b.Loop() {
		Column(position)
	}
}
