package trap

import (
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
	"botmatch/bots/internal/c4ai/solver"
)

func TestADrawIsNeverGambledAway(t *testing.T) {
	rng, s := botkit.NewRand(1), solver.New(0, 1<<20)
	setter := NewSetter(s, rng)
	for drawn := 0; drawn < 8; {
		b := boardtest.Random(16, rng)
		if s.Score(b) != 0 {
			continue
		}
		drawn++
		if move := setter.Choose(b, board.Analysis{}.Ranked(b.Sensible()), solver.Unlimited()); s.Score(b.Play(move)) != 0 {
			t.Errorf("%+v is drawn, but not after column %d", b, board.ColumnOf(move)+1)
		}
	}
}

// Every move loses after five in the centre, but a sixth there is harder to answer than one at the edge.
func TestTheHarderMoveIsChosen(t *testing.T) {
	if testing.Short() {
		t.Skip("only computes")
	}
	b, err := board.FromMoves("44444")
	if err != nil {
		t.Fatal(err)
	}
	setter := NewSetter(solver.New(0, 16<<20), botkit.NewRand(1))
	if move := setter.Choose(b, []uint64{b.Move(0), b.Move(3)}, solver.Unlimited()); move != b.Move(3) {
		t.Errorf("column %d, want 4", board.ColumnOf(move)+1)
	}
}
