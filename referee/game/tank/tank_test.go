package tank

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

func start(t *testing.T, options game.Options) *state {
	t.Helper()
	return gametest.Start(t, Game, game.Setup{Players: 2, Options: options}).(*state)
}

// play takes moves by their first letters, A's and B's in turn.
func play(t *testing.T, s *state, initials string) {
	t.Helper()
	for _, initial := range strings.ReplaceAll(initials, " ", "") {
		if err := s.Play(Move(strings.IndexRune("FLR", initial)).String()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestVectors(t *testing.T) { gametest.CheckVectors(t, Game) }

func TestSharedChecks(t *testing.T) {
	setup := game.Setup{Players: 2, Options: Game.VariedOptions}
	gametest.CheckSecrecy(t, Game, setup)
	gametest.Check(t, Game, setup, func(s game.State, lines []string) error {
		got, err := Parse(lines)
		want := s.(*state).position
		want.Bullets = append([]Pose(nil), want.Bullets...)
		if err == nil && !reflect.DeepEqual(got, want) {
			return errors.New(cmp.Diff(want, got))
		}
		return err
	})
}

func TestMessage(t *testing.T) {
	s := start(t, nil)
	play(t, s, "FF")
	want := "TANK\nTURN 2\nBORDER 0\nPLAYER A 1 0 RIGHT 5\nPLAYER B 18 19 LEFT 5\nBULLET 4 0 RIGHT\nBULLET 15 19 LEFT\n\n"
	if got := string(s.View()); got != want {
		t.Error(got)
	}
	if n := testing.AllocsPerRun(10, func() { s.View() }); n != 0 {
		t.Errorf("a view makes %v allocations", n)
	}
}

func TestSituations(t *testing.T) {
	for name, c := range map[string]struct{ start, border, bullets, moves, want string }{
		"the first tank met takes the bullet": {"6 4 5 4 3 3", "0", "4 5 2", "FF",
			"BORDER 0|PLAYER A 6 5 DOWN 5|PLAYER B 5 5 DOWN 3|BULLET 6 8 DOWN|BULLET 5 8 DOWN"},
		"a bullet hits on its own cell, and outside the map": {"0 0 9 9 0 1", "0", "-1 0 UP", "FF",
			"BORDER 0|PLAYER A -1 0 LEFT 2|PLAYER B 9 8 UP 5|BULLET -4 0 LEFT|BULLET 9 5 UP"},
		"tanks that swap cells pass, and so do bullets": {"5 5 6 5 2 0", "0", "1 1 2; 3 1 0", "FF",
			"BORDER 0|PLAYER A 6 5 RIGHT 5|PLAYER B 5 5 LEFT 5|BULLET 3 1 RIGHT|BULLET 1 1 LEFT|BULLET 9 5 RIGHT|BULLET 2 5 LEFT"},
		"bullets are dropped five cells beyond the border": {"9 9 11 11 1 3", "2", "-1 0 0; -2 1 0; 0 20 3; 1 21 3;", "FF",
			"BORDER 2|PLAYER A 9 8 UP 5|PLAYER B 11 12 DOWN 5|BULLET -3 0 LEFT|BULLET 0 22 DOWN|BULLET 9 5 UP|BULLET 11 15 DOWN"},
		"the border grows on turn 16, and costs a life at once": {"0 0 9 9 2 2", "0", "", strings.Repeat("FR", 16),
			"BORDER 1|PLAYER A 16 0 RIGHT 4|PLAYER B 9 9 RIGHT 5|BULLET 22 0 RIGHT|BULLET 9 19 DOWN|BULLET 19 0 RIGHT|BULLET 12 9 RIGHT"},
	} {
		s := start(t, game.Options{"start": c.start, "border": c.border, "bullets": c.bullets})
		play(t, s, c.moves)
		if got := strings.Join(gametest.Lines(s)[1:], "|"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		start, bullets, moves, reason string
		scores                        []float64
	}{
		{"5 5 7 5 2 0", "6 5 1", "FF", "the tanks collided with equal lives", []float64{0.5, 0.5}},
		{"5 5 7 7 2 1", "6 4 3", "FF FF", "the tanks collided, and A had fewer lives", []float64{0, 1}},
		{"0 0 19 19 0 2", "", "FF FF FF FF FF", "neither tank has any life left", []float64{0.5, 0.5}},
		{"5 5 19 19 2 2", "", "FF FF FF FF FF", "B has no life left", []float64{1, 0}},
	} {
		s := start(t, game.Options{"start": c.start, "bullets": c.bullets})
		play(t, s, c.moves)
		if got := s.Outcome(); !s.Over() || got.Reason != c.reason || !cmp.Equal(got.Scores, c.scores) {
			t.Errorf("want %s, got %+v", c.reason, got)
		}
	}
}

func TestTwoTanksThatCircleDieOnTurn164(t *testing.T) {
	s := start(t, game.Options{"start": "9 9 10 10 1 3"})
	for !s.Over() {
		play(t, s, "RR")
	}
	if got := s.Outcome(); got.Turns != 164 || got.Scores[0] != 0.5 {
		t.Errorf("%+v", got)
	}
}

func TestTheOtherSeatIsAskedAfterAForfeit(t *testing.T) {
	s := start(t, nil)
	s.Forfeit(game.Forfeit{Seat: 0, Asked: true, Cause: "crashed"})
	if seat, ok := s.Next(); !ok || seat != 1 {
		t.Fatalf("next is %d, %v", seat, ok)
	}
	play(t, s, "F")
	if got := s.Outcome(); !s.Over() || got.Turns != 1 || got.Reason != "A crashed" || !cmp.Equal(got.Scores, []float64{0, 1}) {
		t.Errorf("%+v", got)
	}
}

func TestRandomStartsArePointSymmetric(t *testing.T) {
	seen := map[Pose]bool{}
	for seed := range uint64(200) {
		s := gametest.Start(t, Game, game.Setup{Players: 2, Seed: seed, Options: game.Options{"start": "random"}}).(*state)
		a, b := s.position.Tanks[0], s.position.Tanks[1]
		if !Inside(a.At, 0) || a.At.X+b.At.X != 19 || a.At.Y+b.At.Y != 19 || a.Heading^b.Heading != 2 {
			t.Errorf("seed %d: %v and %v", seed, a, b)
		}
		seen[a.Pose] = true
	}
	if len(seen) < 170 {
		t.Errorf("only %d different starts", len(seen))
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]game.Options{
		`nor the six numbers`:                {"start": "0 0 19 19 2"},
		`tank B: a direction is 0, 1, 2 or`:  {"start": "0 0 19 19 2 4"},
		`tank A: a coordinate is a whole`:    {"start": "0 99 19 19 2 0"},
		`put a semicolon between bullets`:    {"bullets": "1 1 0, 2 2 0"},
		`bullet 2: a coordinate`:             {"bullets": "1 1 0; x 2 0"},
		`border must be a whole number from`: {"border": "-1"},
	} {
		if _, err := Game.Start(game.Setup{Players: 2, Options: options}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", options, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("TURN 2\nBORDER 0\nWIND 3\nPLAYER A 1 0 RIGHT 5\nPLAYER B 18 19 LEFT 5\nBULLET 4 0 RIGHT")
	f.Add("TURN 1\nPLAYER A 1 0 5")
	f.Fuzz(func(t *testing.T, message string) {
		p, err := Parse(strings.Split(message, "\n"))
		if err != nil {
			return
		}
		if again, err := Parse(strings.Split(string(p.appendRequest(nil)), "\n")); err != nil || !reflect.DeepEqual(p, again) {
			t.Errorf("%+v is read back as %+v, %v", p, again, err)
		}
	})
}

func FuzzOptions(f *testing.F) {
	f.Add("0 0 19 19 2 0", "1 2 3; -4 5 UP;")
	f.Add("random", "")
	f.Fuzz(func(t *testing.T, start, bullets string) {
		s, err := Game.Start(game.Setup{Players: 2, Options: game.Options{"start": start, "bullets": bullets}})
		if err != nil {
			return
		}
		for _, more := s.Next(); more; _, more = s.Next() {
			if err := s.Play("LEFT"); err != nil || s.Turn() > 164 {
				t.Fatalf("turn %d: %v", s.Turn(), err)
			}
		}
		s.Picture()
	})
}
