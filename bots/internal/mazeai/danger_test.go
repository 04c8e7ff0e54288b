package mazeai

import (
	"strings"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

func TestBestSeesAPincer(t *testing.T) {
	// Two blockers are heading for the coin from either side, and only the way down leads out from between them.
	const board = `
		###############
		#    BA o  C  #
		###### ###### #
		######        #
		###############`
	for seed := range uint64(5) {
		if got := answer(t, thinking(2000)(botkit.NewRand(seed)), board); got != "DOWN" {
			t.Errorf("seed %d: %s, want DOWN", seed, got)
		}
	}
}

func TestWatchingTellsHabitsApart(t *testing.T) {
	c := hasty(fittedTemper(), 0)
	rng := botkit.NewRand(0)
	m := newMatch("columns", "m", 150, 0, player(c.choose), Nearest(rng), Random(rng), headlong(rng))
	m.playOn(0)
	if len(c.others) != 3 {
		t.Fatalf("%d rivals are left", len(c.others))
	}
	for i, want := range []bool{true, false, true} {
		if b := c.others[i].belief; b.keen() != want {
			t.Errorf("rival %d: a belief of %v", i, b)
		}
	}
}

// TestSkirtingHoldsTheStepOfNearest checks the imagined search against an independent one.
func TestSkirtingHoldsTheStepOfNearest(t *testing.T) {
	for seed := range uint64(40) {
		c, nearest := hasty(fittedTemper(), seed), Nearest(botkit.NewRand(seed))
		p := newMatch("line", "m", usualLoops, seed, make([]botkit.Player, 12)...).position()
		me, _ := p.Find("A")
		c.observe(p, me)
		now := crowd{me: c.me, items: c.items}
		for _, other := range c.others {
			now.join(actor{cell: other.cell})
		}
		c.scene.stage(&now)
		choices, ok := c.scene.skirt(c.me)
		step, _ := game.ParseDirection(answer(t, nearest, strings.Join(p.Rows, "\n")))
		reachable := len(c.routes(func(content byte, _ int) bool { return maze.Safe(content) }, 1)) > 0
		if !ok || choices.has(step) != reachable {
			t.Errorf("seed %d: choices %04b, and nearest goes %v\n%s", seed, choices, step, strings.Join(p.Rows, "\n"))
		}
	}
}

func TestBestKeepsClearOfATrapOnABoardTooLargeToPlanOn(t *testing.T) {
	rows := []string{"#######", "###o###", "#  AB #"}
	for range maxPlannedCells / len(rows[0]) {
		rows = append(rows, rows[0])
	}
	if got := answer(t, thinking(1)(botkit.NewRand(0)), strings.Join(rows, "\n")); got != "LEFT" {
		t.Errorf("%s, want LEFT", got)
	}
}
