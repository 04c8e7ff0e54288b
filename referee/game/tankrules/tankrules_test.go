package tankrules

import (
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

func TestSharedChecks(t *testing.T) {
	for _, name := range ruleNames() {
		gametest.Check(t, Game, game.Setup{Players: 1, Options: game.Options{"rule": name}}, nil)
	}
}

func TestOnlyTheRuleIsCompared(t *testing.T) {
	for name, want := range map[string]float64{"moves": 1, "border": 1, "firing": 0, "margin": 0, "matches": 0} {
		s := gametest.Start(t, Game, game.Setup{Players: 1, Seed: 1, Options: game.Options{"rule": name}})
		for _, more := s.Next(); more; _, more = s.Next() {
			b, err := parseBoard(s.Choices()[0].Move)
			if err != nil {
				t.Fatal(err)
			}
			for at, mark := range b.cells {
				if mark == '*' {
					delete(b.cells, at)
				}
			}
			gametest.Answer(t, s, b.answer())
		}
		got := s.Outcome()
		if got.Scores[0] != want || want == 0 && !strings.Contains(got.Reason, "where there should be a bullet") {
			t.Errorf("%s: a judge without bullets got %+v", name, got)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("0 0 A 1 1 * -5 30")
	f.Add("3")
	f.Fuzz(func(t *testing.T, move string) {
		s := gametest.Start(t, Game, game.Setup{Players: 1, Options: game.Options{"rule": "moves"}})
		if err := s.Play(move); err == nil && s.Outcome().Scores[0] != 0 {
			t.Errorf("%q passed a whole match", move)
		}
	})
}
