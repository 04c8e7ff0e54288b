package tankai

import (
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

func poseWithin(t *rapid.T, border int) tank.Pose {
	coordinate := rapid.IntRange(border, tank.Size-1-border)
	at := game.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
	return tank.Pose{At: at, Heading: game.Direction(rapid.IntRange(0, 3).Draw(t, "heading"))}
}

// TestNodeFollowsTheRules never rebuilds the node, so a bullet that it wrongly forgot would show.
func TestNodeFollowsTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			p := tank.Position{Turn: rapid.IntRange(1, 160).Draw(t, "turn")}
			p.Border = (p.Turn - 1) / tank.ShrinkEvery
			for seat := range p.Tanks {
				p.Tanks[seat] = tank.Tank{Pose: poseWithin(t, max(p.Border, 6)), Life: tank.Lives}
			}
			for n := newNode(&p, 0); !n.over; {
				pair := rapid.IntRange(0, 8).Draw(t, "moves")
				moves := [2]tank.Move{tank.Move(pair / 3), tank.Move(pair % 3)}
				var f fork
				f.open(&n)
				f.play(&n, moves[me], moves[foe])
				over := p.Advance(&p, moves)
				for seat, want := range p.Tanks {
					if got := n.sides[seat]; got.pose != pack(want.Pose) || int(got.life) != want.Life || n.over != over || n.border != p.Border && !over {
						t.Fatalf("the rules give %+v, the node %+v", p, n)
					}
				}
			}
		}
	})
}

func TestSolve(t *testing.T) {
	scissors := matrix{{0, -900, 900}, {900, 0, -900}, {-900, 900, 0}}
	if x, value := scissors.solve(); value != 0 || x[0] != x[1] || x[1] != x[2] {
		t.Errorf("rock, paper, scissors: %v is worth %d", x, value)
	}
	// By the minimax theorem, the two players' guarantees meet only if both are the best.
	rapid.Check(t, func(t *rapid.T) {
		var q, theirs matrix
		for cell := range 9 {
			q[cell/3][cell%3] = rapid.IntRange(-2*won, won).Draw(t, "value")
			theirs[cell%3][cell/3] = -q[cell/3][cell%3]
		}
		x, value := q.solve()
		if _, other := theirs.solve(); abs(value+other) > 1 || q.guarantee(x) != value || min(x[0], x[1], x[2]) < 0 {
			t.Fatalf("%v: %v is worth %d, but the enemy can have %d", q, x, value, other)
		}
	})
}
