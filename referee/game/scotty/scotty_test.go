package scotty

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

// corner pads a drawing of the top left corner out to a whole board.
func corner(drawing string) string {
	rows := append(strings.Fields(drawing), make([]string, Size)...)[:Size]
	for y, row := range rows {
		rows[y] += strings.Repeat(".", Size-len(row))
	}
	return strings.Join(rows, "\n")
}

func setupOn(board string) game.Setup {
	return game.Setup{Players: 2, Map: game.Map{Name: "board.txt", Text: board}}
}

const pen = `
	#.#
	#S#
	##x`

func TestVectors(t *testing.T) { gametest.CheckVectors(t, Game) }

func TestRandomPlay(t *testing.T) {
	gametest.Check(t, Game, game.Setup{Players: 2}, func(s game.State, lines []string) error {
		p, err := Parse(lines)
		if err == nil && p != s.(*state).position {
			err = fmt.Errorf("got %+v", p)
		}
		return err
	})
}

func TestBothSeatsSeeOneTurn(t *testing.T) {
	s := gametest.Start(t, Game, setupOn(corner(pen)))
	gametest.CheckIllegal(t, s, "0 0", "1 1", "2 2", "15 0", "0 -1")
	gametest.Answer(t, s, "3 0")
	if want := "SCOTTY\nTURN 1\nBOARD\n" + corner("#.#x #S# ##x") + "\n\n"; string(s.View()) != want {
		t.Errorf("got\n%swant\n%s", s.View(), want)
	}
	gametest.CheckIllegal(t, s, "1 0", "1 1", "0 -2", "7 7")
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		moves  []string
		turns  int
		scotty float64
		reason string
	}{
		{[]string{"1 0"}, 1, 0, "SCOTTY was trapped"},
		{[]string{"9 9", "0 -1", "1 1", "1 -1"}, 2, 1, "SCOTTY escaped"},
		{[]string{"9 9", "late", "1 0"}, 2, 0, "SCOTTY was late, so stayed, and was trapped"},
		{[]string{"9 9", "0 -1", "late", "0 -1"}, 2, 1, "TRAPPER was late, so passed, and SCOTTY escaped"},
		{[]string{"late", "0 0", "1 0"}, 2, 0, "SCOTTY was trapped"},
		{[]string{"9 9", "0 0", "crash"}, 2, 1, "TRAPPER crashed"},
		{[]string{"9 9", "crash"}, 1, 0, "SCOTTY crashed"},
		{slices.Repeat([]string{"late"}, 400), 200, 0.5, "SCOTTY was neither trapped nor free after 200 turns"},
	} {
		s := gametest.Start(t, Game, setupOn(corner(pen)))
		gametest.Answer(t, s, c.moves...)
		got := s.Outcome()
		if got.Turns != c.turns || !slices.Equal(got.Scores, []float64{c.scotty, 1 - c.scotty}) || got.Reason != c.reason {
			t.Errorf("want %q after %d turns, got %+v", c.reason, c.turns, got)
		}
		if strings.Contains(got.Final, "S") == strings.HasSuffix(c.reason, "escaped") {
			t.Errorf("%s, and the final board is\n%s", c.reason, got.Final)
		}
	}
}

func TestTrapperCanPassOnAFullBoard(t *testing.T) {
	s := gametest.Start(t, Game, setupOn(strings.ReplaceAll(corner("S"), ".", "#")))
	gametest.CheckIllegal(t, s, s.Choices()[0].Move)
	gametest.Answer(t, s, "late", "-1 -1")
	if got := s.Outcome(); got.Scores[dog] != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestRandomBoards(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := gametest.Start(t, Game, game.Setup{Players: 2, Seed: rapid.Uint64().Draw(rt, "seed")})
		p, board := s.(*state).position, s.Outcome().Final
		if n := strings.Count(board, "#"); n < 45 || n > 90 || p.Board[7][7] != Dog || !p.leaksFrom(p.Scotty) {
			rt.Fatalf("%d barriers:\n%s", n, board)
		}
	})
	for drawing, want := range map[string]bool{"#### #S.# ####": false, "#### #S.# ###.": true} {
		if p := gametest.Start(t, Game, setupOn(corner(drawing))).(*state).position; p.leaksFrom(p.Scotty) != want {
			t.Errorf("%s: a way out should be %t", drawing, want)
		}
	}
}

func TestBadBoards(t *testing.T) {
	for board, want := range map[string]string{
		corner("#"):            "board.txt: the board has no S",
		corner("S ..S"):        "board.txt:2:3: a second S",
		corner("S .o"):         "board.txt:2:2: 'o' is not a cell",
		"...\n.S.\n...":        "board.txt:1:4: the board is 3 cells wide",
		corner(". S")[Size+1:]: "board.txt:14:1: the board has 14 rows",
		"":                     "board.txt: the board is empty",
	} {
		if _, err := Game.Start(setupOn(board)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("TURN 3\nWEATHER fine\nBOARD\n" + corner(pen))
	f.Add("BOARD\nS")
	f.Fuzz(func(t *testing.T, input string) {
		p, err := Parse(strings.Split(input, "\n"))
		if err == nil && (p.at(p.Scotty) != Dog || strings.Count(string(p.appendRows(nil)), "S") != 1) {
			t.Fatalf("took %+v", p)
		}
	})
}
