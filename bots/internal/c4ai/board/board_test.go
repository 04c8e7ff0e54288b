package board

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/connect4"
	"botmatch/referee/game/gametest"
)

func TestAgreesWithTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		state := gametest.Start(t, connect4.Game, game.Setup{Players: 2})
		var b Board
		for seat, ok := state.Next(); ok; seat, ok = state.Next() {
			position, err := connect4.Parse(gametest.Lines(state))
			if err != nil || From(position.Board, "RY"[seat]) != b {
				t.Fatalf("%+v is not (%v)\n%s", b, err, position.Board)
			}
			column := rng.IntN(Columns)
			move := b.Move(column)
			if err := state.Play(strconv.Itoa(column + 1)); (err != nil) != (move == 0) {
				t.Fatalf("column %d: move %x, but the rules say %v\n%s", column+1, move, err, position.Board)
			} else if err != nil {
				continue
			}
			won := state.Outcome().Scores[seat] == 1
			if won != (b.Wins()&move != 0) || won != HasFour(b.Own|move) {
				t.Fatalf("column %d: the rules say won=%t\n%s", column+1, won, position.Board)
			}
			safe := b.SafeMoves(Threats(b.Other()))&move != 0
			b = b.Play(move)
			if safe != (b.Wins() == 0) {
				t.Fatalf("column %d is wrongly judged safe=%t\n%s", column+1, safe, position.Board)
			}
		}
	}
}

func TestDistinctKeys(t *testing.T) {
	if testing.Short() {
		t.Skip("only computes")
	}
	boards := map[uint64]Board{0: {}}
	for moves, want := range []int{7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186} {
		next := make(map[uint64]Board, want)
		for _, b := range boards {
			for rest := b.Moves(); rest != 0 && !HasFour(b.Other()); rest &= rest - 1 {
				child := b.Play(rest & -rest)
				next[child.Key()] = child
			}
		}
		boards = next
		if len(boards) != want {
			t.Fatalf("%d keys after %d moves, want %d", len(boards), moves+1, want)
		}
	}
}

func TestChooseBreaksTiesEvenly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var chosen [Columns]int
	for range 3000 {
		chosen[Choose([Columns]float64{-0.5, -0.2, 0, -0.2, -1, -0.3, -0.2}, Bottom&^Column(2), rng).Column]++
	}
	if chosen[1]+chosen[3]+chosen[6] != 3000 || min(chosen[1], chosen[3], chosen[6]) < 900 {
		t.Errorf("columns were chosen %v times", chosen)
	}
}
