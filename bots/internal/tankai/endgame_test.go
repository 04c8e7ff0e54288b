package tankai

import (
	"flag"
	"fmt"
	"testing"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

var trapMatches = flag.Uint64("trap-matches", 6, "how many matches TestBestTrapsMinimax plays")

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

// The tanks start on unlike colours. The champion spends little but on the 4 by 4 map, where the traps are.
func TestBestTrapsMinimax(t *testing.T) {
	if testing.Short() {
		t.Skip("CPU-heavy")
	}
	scores := map[float64]int{}
	for seed := range *trapMatches {
		rng := botkit.NewRand(seed)
		c := newChampion(DefaultTrust, botkit.Effort{Work: 200_000}, rng)
		thrifty := player(func(n *node) tank.Move {
			c.effort.Work = 1500
			if n.border == endgameBorder {
				c.effort.Work = 200_000
			}
			return c.choose(n)
		})
		x, y := rng.IntN(9), rng.IntN(9)
		start := game.Options{"start": fmt.Sprint(x, y, tank.Size-1-x, tank.Size-2-y, 2, 0)}
		scores[arena.Play(t, tank.Game, game.Setup{Options: start}, thrifty, Minimax(4, rng)).Scores[0]]++
	}
	t.Logf("%d wins, %d draws and %d losses", scores[1], scores[0.5], scores[0])
	if scores[1] == 0 || scores[0] > 0 {
		t.Fail()
	}
}
