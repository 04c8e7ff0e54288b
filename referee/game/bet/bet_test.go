package bet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

const descending = "14 13 12 11 10 9 8 7 6 5 4 3 2"

func twoRounds(t testing.TB) game.State {
	return gametest.Start(t, Game, game.Setup{Players: 3, Options: game.Options{"rounds": "2", "prizes": descending + " " + descending}})
}

func TestVectors(t *testing.T) { gametest.CheckVectors(t, Game) }

func TestBidsAreSealed(t *testing.T) { gametest.CheckSecrecy(t, Game, game.Setup{Players: 3}) }

func TestRandomPlay(t *testing.T) {
	gametest.Check(t, Game, game.Setup{Players: 3}, func(s game.State, lines []string) error {
		p, err := Parse(lines)
		if err == nil && p != s.(*state).Position {
			err = fmt.Errorf("got %+v", p)
		}
		return err
	})
}

func TestMessage(t *testing.T) {
	s := twoRounds(t)
	gametest.Answer(t, s, "2", "14", "3", "13", "13", "2")
	want := `BET
TURN 3
ROUND 1 2
PRIZE 12
PLAYER A 0 3 4 5 6 7 8 9 10 11 12 14
PLAYER B 14 2 3 4 5 6 7 8 9 10 11 12
PLAYER C 0 4 5 6 7 8 9 10 11 12 13 14

`
	if got := string(s.View()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	gametest.CheckIllegal(t, s, "2", "13", "0", "1", "15", "-3", "66", "99999999999999999999")
}

func TestLateAndKilledBotsBidLowest(t *testing.T) {
	s := twoRounds(t)
	gametest.Answer(t, s, "late", "crash", "3")
	for s.Turn() <= Auctions {
		gametest.Answer(t, s, "late", "late")
	}
	if got := gametest.Lines(s)[:4]; !slices.Equal(got, []string{"TURN 14", "ROUND 2 2", "PRIZE 14", "PLAYER A 0 " + FullHand.String()}) {
		t.Errorf("round 2 begins with %q", got)
	}
	gametest.Answer(t, s, "crash", "crash")
	// C took the first 14, and every other auction was shared.
	got := s.Outcome()
	if got.Turns != 26 || !slices.Equal(got.Scores, []float64{1, 1, 3.07}) || !strings.Contains(got.Reason, "B crashed, so bid its lowest card") {
		t.Errorf("got %+v", got)
	}
}

func TestPayoff(t *testing.T) {
	for totals, want := range map[[Players]int]int{
		{40, 30, 20}: 540, {30, 40, 20}: 230, {20, 30, 40}: 120,
		{40, 40, 20}: 240, {20, 40, 20}: 120, {0, 0, 0}: 100,
	} {
		if got := Payoff(totals, 0); got != want {
			t.Errorf("%v pays the first seat %d, want %d", totals, got, want)
		}
	}
}

func TestEveryRoundOffersEveryPrize(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rounds := rapid.IntRange(1, 6).Draw(rt, "rounds")
		setup := game.Setup{Players: 3, Seed: rapid.Uint64().Draw(rt, "seed"), Options: game.Options{"rounds": fmt.Sprint(rounds)}}
		prizes := gametest.Start(t, Game, setup).(*state).prizes
		if _, err := parsePrizes(strings.Trim(fmt.Sprint(prizes), "[]"), rounds); err != nil {
			rt.Fatal(err)
		}
	})
}

func TestBadPrizes(t *testing.T) {
	for prizes, want := range map[string]string{
		"2 3 4 5 6 7 8 9 10 11 12 13 13": "13 comes twice in round 1",
		"2 3 4 5 6 7 8 9 10 11 12 13 15": `"15" is not a prize`,
		"2,3,4":                          `"2,3,4" is not a prize`,
		"2 3 4 5 6 7 8 9 10 11 12":       "round 1 lacks 13 14",
		descending:                       "rounds=5 needs 65 numbers, not 13",
	} {
		_, err := Game.Start(game.Setup{Players: 3, Options: game.Options{"prizes": prizes}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", prizes, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Join(gametest.Lines(twoRounds(f)), "\n"))
	f.Add("PRIZE 2\nWEATHER fine\nPLAYER A 0 2\nPLAYER B 0 2\nPLAYER C -1 64")
	f.Add(descending)
	f.Fuzz(func(t *testing.T, input string) {
		if prizes, err := parsePrizes(input, 1); err == nil && len(prizes) != Auctions {
			t.Fatalf("took %v as a round's prizes", prizes)
		}
		p, err := Parse(strings.Split(input, "\n"))
		if err != nil {
			return
		}
		if again, err := Parse(strings.Split(string(p.appendTo(nil)), "\n")); again != p {
			t.Fatalf("%+v reads back as %+v, %v", p, again, err)
		}
	})
}
