package spaceships

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

func launch(t testing.TB, turns int, ships string) game.State {
	options := game.Options{"turns": fmt.Sprint(turns), "ships": ships}
	return gametest.Start(t, Game, game.Setup{Players: strings.Count(ships, ";") + 1, Options: options})
}

func TestVectors(t *testing.T) { gametest.CheckVectors(t, Game) }

func TestMovesAreSecret(t *testing.T) {
	gametest.CheckSecrecy(t, Game, game.Setup{Players: 8, Options: game.Options{"turns": "20"}})
}

func TestRandomPlay(t *testing.T) {
	for players, turns := range map[int]string{1: "40", 5: "40", 64: "2"} {
		gametest.Check(t, Game, game.Setup{Players: players, Options: game.Options{"turns": turns}}, func(s game.State, lines []string) error {
			got, err := Parse(lines)
			want := s.(*state).position
			same := func(a, b Ship) bool {
				return a.At == b.At && a.Direction == b.Direction && math.Abs(a.Score-b.Score) < 1e-6
			}
			if err == nil && (got.Turn != want.Turn || got.Turns != want.Turns || !slices.EqualFunc(got.Ships, want.Ships, same)) {
				err = fmt.Errorf("got %+v", got)
			}
			return err
		})
	}
}

func TestMessage(t *testing.T) {
	s := launch(t, 9, "3 0 1; 0 3 -1; -4 0 -1")
	gametest.CheckIllegal(t, s, "0 0", "1 1", "2 2", "3 1", "1 99999999999999999999")
	gametest.Answer(t, s, "1 2", "1 -2", "1 -2")
	want := `SPACESHIPS
TURN 2 9
SHIP 1 4 2 1 0.073792
SHIP 2 1 1 0 0.000000
SHIP 3 -3 -2 -1 -0.093584

`
	if got := string(s.View()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		ships, moves string
		turns        int
		reason       string
	}{
		{"6 0 1", "-2 1,late", 2, "no ship is left; ship 1 was late, so repeated its move and flew into the sun"},
		{"8 0 1", "-2 1,late,-2 -1", 3, "no ship is left; ship 1 flew into the sun"},
		{"8 0 1", "-2 1,crash", 9, "all 9 turns were played; ship 1 crashed, so repeated its move from then on"},
		{"5 0 1; 5 4 1", "1 2,1 -2", 1, "no ship is left; ship 1 hit ship 2; ship 2 hit ship 1"},
		{"5 0 1; 5 4 1; 10 0 1", "1 2,1 -2,-2 1,crash", 2, "no ship is left; ship 3 crashed, so repeated its move from then on and hit the wreck of ship 1"},
		{"3 0 1; 3 1 1; 3 -1 1; 4 0 1; 4 1 1", "-2 1,-2 1,-2 1,-2 1,-2 1", 1, "no ship is left; ship 1 flew into the sun; ship 2 flew into the sun; ship 3 flew into the sun; and 2 more"},
	} {
		s := launch(t, 9, c.ships)
		gametest.Answer(t, s, strings.Split(c.moves, ",")...)
		if got := s.Outcome(); got.Turns != c.turns || got.Reason != c.reason {
			t.Errorf("want %q after %d turns, got %+v", c.reason, c.turns, got)
		}
	}
}

func TestReasonOfASingleTurn(t *testing.T) {
	s := launch(t, 1, "8 0 1")
	gametest.Answer(t, s, "1 2")
	if got := s.Outcome().Reason; got != "the only turn was played" {
		t.Errorf("got %q", got)
	}
}

func TestEqualAnglesScoreExactlyAlike(t *testing.T) {
	s := launch(t, 4, "5 0 1; 0 -5 1")
	gametest.Answer(t, s, "1 2", "1 -2", "-1 2", "2 1", "2 1", "2 -1", "2 -1", "-1 -2")
	if got := s.Outcome().Scores; got[0] != got[1] || got[0] <= 0 {
		t.Errorf("got %v", got)
	}
}

func TestStarts(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		n := rapid.IntRange(1, 64).Draw(rt, "ships")
		ships := gametest.Start(t, Game, game.Setup{Players: n, Seed: rapid.Uint64().Draw(rt, "seed")}).(*state).position.Ships
		for i, ship := range ships {
			x, y := float64(ship.At.X), float64(ship.At.Y)
			// Cutting and mending the parity move a ship by less than √5.
			fromRing := math.Hypot(x, y) - float64(max(8, n))
			fromSector := math.Remainder(math.Atan2(x, y)-2*math.Pi*(float64(i)+0.5)/float64(n), 2*math.Pi)
			placed := math.Abs(fromRing) < 2.3 && math.Abs(fromSector) < math.Pi/float64(n)+2.5/float64(max(8, n))
			if !placed || (ship.At.X+ship.At.Y)%2 != 0 || shipAt(ships, ship.At) != i || (ship.Direction == -1) != (i%2 == 0) {
				rt.Fatalf("ship %d of %v", i, ships)
			}
		}
	})
}

func TestPictureKeepsItsSizeAsAShipDrifts(t *testing.T) {
	s := launch(t, 500, "6 0 1")
	gametest.Answer(t, s, slices.Repeat([]string{"2 1"}, 499)...)
	p := s.Picture()
	if p.Width != 21 || p.Height != 21 || p.Pieces[0].At != (game.Point{X: 20, Y: 5}) || !strings.HasSuffix(p.Seats[0].Text, "at 1004 499") {
		t.Errorf("%d by %d, with %+v and %+v", p.Width, p.Height, p.Pieces, p.Seats)
	}
	for _, choice := range s.Choices() {
		if min(choice.At.X, choice.At.Y) < 0 || max(choice.At.X, choice.At.Y) >= p.Width {
			t.Errorf("%+v cannot be picked", choice)
		}
	}
}

func TestBadStarts(t *testing.T) {
	for ships, want := range map[string]string{
		"5 5 1; 5 5 -1":       "ships 1 and 2 start on the same cell, 5 5",
		"5 5 1; 2 -2 1":       "ship 2 starts in the sun",
		"5 5 1; 6 6 0":        "the direction of ship 2 must be -1 or 1, not 0",
		"5 5 1; 6 6":          "ship 2 must be \"x y direction\"",
		"5 5 1; 6 east 1":     `"east" is not an integer`,
		"5 5 1; 6 -1000001 1": "ship 2 starts too far out",
		"5 5 1;":              "the list has 1 and the match has 2",
	} {
		_, err := Game.Start(game.Setup{Players: 2, Options: game.Options{"ships": ships}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", ships, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("TURN 7 500\nWEATHER fine\nSHIP 1 -4 0 -1 0.512300\nSHIP 2 3 5 0 -0.031000")
	f.Add("5 5 1; -6 0 -1")
	f.Fuzz(func(t *testing.T, input string) {
		if ships, err := parseStarts(input, 2); err == nil && (ships[0].At == ships[1].At || InSun(ships[0].At)) {
			t.Fatalf("took the starts %v", ships)
		}
		p, err := Parse(strings.Split(input, "\n"))
		if err != nil {
			return
		}
		if again, err := Parse(strings.Split(string(p.appendTo(nil)), "\n")); len(again.Ships) != len(p.Ships) {
			t.Fatalf("%+v reads back as %+v, %v", p, again, err)
		}
	})
}
