package tankai

import (
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

func endgameWith(work int) *endgame {
	e := newEndgame()
	e.budget = botkit.Effort{Work: work}.Begin(1)
	return e
}

// tankNumber lists the 64 poses of the 4 by 4 map.
func tankNumber(i int) tank.Tank {
	return tank.Tank{Pose: tank.Pose{At: game.Point{X: 8 + i%4, Y: 8 + i/4%4}, Heading: game.Direction(i / 16)}, Life: tank.Lives}
}

// plainlyReaches is the same proof with no memory, on the rules themselves.
func plainlyReaches(p *tank.Position, g goal) bool {
	for mine := range tank.Moves {
		sure := true
		for theirs := tank.Forward; sure && theirs < tank.Moves; theirs++ {
			var next tank.Position
			if p.Advance(&next, [2]tank.Move{mine, theirs}) {
				sure = max(next.Tanks[0].Life, 0)-max(next.Tanks[1].Life, 0) >= int(g)
			} else {
				sure = plainlyReaches(&next, g)
			}
		}
		if sure {
			return true
		}
	}
	return false
}

func TestProofsFollowTheRules(t *testing.T) {
	rng, e := botkit.NewRand(1), endgameWith(1<<30)
	answers := map[bool]int{}
	for range 600 {
		p := tank.Position{Turn: 157 + rng.IntN(4), Border: 9}
		for seat := range p.Tanks {
			p.Tanks[seat] = tankNumber(rng.IntN(64))
			p.Tanks[seat].Life = 1 + rng.IntN(tank.Lives)
		}
		g := goal(rng.IntN(2))
		want := plainlyReaches(&p, g)
		answers[want]++
		if got := e.reaches(newNode(&p, 0), g); got != want {
			t.Fatalf("%+v reaches goal %d: %t, want %t", p, g, got, want)
		}
	}
	if min(answers[true], answers[false]) < 100 {
		t.Errorf("the positions are one-sided: %v", answers)
	}
}

// Each start is tried from both seats, so neither tank can be made to lose.
func TestEveryStartOnTheLastMapIsDrawn(t *testing.T) {
	e, starts := endgameWith(1<<30), 0
	for pair := range 64 * 64 {
		p := tank.Position{Turn: 129, Border: 8, Tanks: [2]tank.Tank{tankNumber(pair / 64), tankNumber(pair % 64)}}
		if p.Tanks[0].At != p.Tanks[1].At {
			starts++
			if !e.reaches(newNode(&p, 0), toDraw) {
				t.Fatalf("%+v can be lost", p)
			}
		}
	}
	t.Logf("all %d starts are drawn", starts)
}

func TestAProofThatIsCutShortIsResumed(t *testing.T) {
	// In the corner, only a turn to the right stays on the map.
	n := newNode(&tank.Position{Turn: 129, Border: 8, Tanks: [2]tank.Tank{tankNumber(16), tankNumber(10)}}, 0)
	e := endgameWith(100)
	if got := e.surest(&n); got != anyMove {
		t.Errorf("with no proof it allows only %03b", got)
	}
	e.budget = botkit.Effort{Work: 1 << 30}.Begin(1)
	if got := e.surest(&n); got != 1<<tank.Right {
		t.Errorf("it allows %03b", got)
	}
}
