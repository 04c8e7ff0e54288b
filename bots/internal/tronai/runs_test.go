package tronai

import (
	"testing"

	"pgregory.net/rapid"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

func TestWhereARunEnds(t *testing.T) {
	for row, want := range map[string]bool{
		"#1    2#": true,
		"#1   2 #": false,
		"#1x   2#": false,
		"#1!   2#": false,
	} {
		s := duel{board: loadBoard(t, requestLines("########\n"+row+"\n########", "ARMOR 1 0"), 0), pace: 2}
		s.runs[0] = run{}.then(game.Right, s.pace)
		if got := s.running(); got != want {
			t.Errorf("%s: got %v", row, got)
		}
		if s.runs[0] = s.runs[0].then(game.Right, s.pace); s.running() {
			t.Errorf("%s: it runs for more than two steps", row)
		}
	}
}

func TestWhatRunsProveIsTrue(t *testing.T) {
	proofs := 0
	judge := fitted(t, nil)
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawSmallBoard(t, "    x", 6), 0)
		s := duel{board: b, judge: judge, pace: 2, budget: botkit.Effort{Work: 2000}.Begin(1), table: make([]entry, schoolTable)}
		s.lookout = newScout(b)
		s.lookout.load(b)
		if moves := b.moves(nil); len(moves) > 0 {
			s.choose(moves)
		}
		if max(s.score, -s.score) > proven {
			proofs++
			if s.score > 0 != moverWins(b) {
				t.Fatalf("a score of %d", s.score)
			}
		}
	})
	if proofs == 0 {
		t.Error("nothing was proven")
	}
}

func TestBestKeepsItsStrengthInALargeRoom(t *testing.T) {
	if testing.Short() {
		t.Skip("heavy on the processor")
	}
	singleSteps := TunedPruning()
	singleSteps.Run = 0
	wins := 0.0
	for seed := range uint64(8) {
		seat := seed % 2
		var players [2]botkit.Player
		players[seat], players[1-seat] = best(seed, 60), Best(botkit.NewRand(seed), botkit.Effort{Work: 60}, singleSteps)
		room := game.Map{Name: "room", Text: emptyRoom(45, game.Point{X: 4 + 2*int(seed), Y: 15})}
		wins += arena.Play(t, tron.Game, game.Setup{Seed: seed, Map: room}, players[:]...).Scores[seat]
	}
	if wins < 7 {
		t.Errorf("%v wins of 8 against a search of single steps", wins)
	}
}
