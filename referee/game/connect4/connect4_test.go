package connect4

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/textfile"
)

// nearlyFull is drawn once column 1 is played.
const nearlyFull = `OYRRYYR
RRYYRRY
YYRRYYR
RRYYRRY
YYRRYYR
RRYYRRY`

func play(t *testing.T, setup game.Setup, columns string) game.State {
	t.Helper()
	setup.Players = 2
	s := gametest.Start(t, Game, setup)
	for _, column := range columns {
		if err := s.Play(string(column)); err != nil {
			t.Fatalf("playing %s: %v", columns, err)
		}
	}
	return s
}

func TestSharedChecks(t *testing.T) {
	for _, options := range []game.Options{nil, {"first": "Y", "opening": "5"}} {
		gametest.Check(t, Game, game.Setup{Players: 2, Options: options}, func(s game.State, lines []string) error {
			got, err := Parse(lines)
			if want := (Position{Turn: s.Turn(), Board: s.(*state).board}); err == nil && got != want {
				err = fmt.Errorf("got %v, want %v", got, want)
			}
			return err
		})
	}
}

func TestView(t *testing.T) {
	const want = "CONNECT4\nTURN 3\nBOARD\nOOOOOOO\nOOOOOOO\nOOOOOOO\nOOOOOOO\nOOOYOOO\nOOOROOO\n\n"
	if got := string(play(t, game.Setup{}, "44").View()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestDistinctPositions(t *testing.T) {
	if testing.Short() {
		t.Skip("only computes")
	}
	over := map[Board]bool{emptyBoard(): false}
	for moves, want := range []int{7, 49, 238, 1120, 4263, 16422, 54859, 184275} {
		next := map[Board]bool{}
		for board, ended := range over {
			for column := 1; column <= Columns && !ended; column++ {
				if s := (state{board: board, mover: moves % 2}); s.Play(strconv.Itoa(column)) == nil {
					next[s.board] = s.duel.Over()
				}
			}
		}
		over = next
		if len(over) != want {
			t.Fatalf("%d positions after %d moves, want %d", len(over), moves+1, want)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		setup           game.Setup
		columns, reason string
		red             float64
		marked          int
	}{
		{game.Setup{}, "1212121", "R has four in a column", 1, 4},
		{game.Setup{Options: game.Options{"first": "Y"}}, "1122334", "Y has four in a row", 0, 4},
		{game.Setup{}, "112244553", "R has four in a row", 1, 5},
		{game.Setup{}, "12233434464", "R has four on a diagonal", 1, 4},
		{game.Setup{}, "176655454424", "Y has four on a diagonal", 0, 4},
		{game.Setup{Map: game.Map{Name: "m", Text: nearlyFull}}, "1", "the board is full", 0.5, 0},
	} {
		s := play(t, c.setup, c.columns)
		got := s.Outcome()
		if got.Reason != c.reason || got.Turns != len(c.columns) || !slices.Equal(got.Scores, []float64{c.red, 1 - c.red}) {
			t.Errorf("%s: got %+v, want %q", c.columns, got, c.reason)
		}
		if line := s.Picture().Line; len(line) != c.marked {
			t.Errorf("%s: the picture marks %v, want %d cells", c.columns, line, c.marked)
		}
	}
}

func TestIllegalMoves(t *testing.T) {
	s := play(t, game.Setup{}, "444444")
	for move, why := range map[string]string{"4": "column 4 is full", "0": "no column 0", "8": "no column 8", "-1": "no column -1", "99999999999": "no column 99999999999"} {
		if refusal, ok := errors.AsType[*game.MoveError](s.Play(move)); !ok || !refusal.Illegal || !strings.Contains(refusal.Why, why) {
			t.Errorf("MOVE %s: got %+v, want it illegal: %s", move, refusal, why)
		}
	}
	s.Forfeit(game.Forfeit{Seat: 0, Asked: true, Cause: "crashed"})
	if got := s.Outcome(); got.Turns != 7 || got.Reason != "R crashed" || got.Scores[1] != 1 {
		t.Errorf("after a forfeit: %+v", got)
	}
}

func TestOpeningIsQuiet(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		moves, first := rapid.IntRange(0, 40).Draw(r, "moves"), rapid.IntRange(0, 1).Draw(r, "first")
		options := game.Options{"opening": strconv.Itoa(moves), "first": Game.Seats[first]}
		s := play(t, game.Setup{Seed: rapid.Uint64().Draw(r, "seed"), Options: options}, "").(*state)
		rows := s.board.String()
		if _, err := Parse(gametest.Lines(s)); err != nil || s.board.canWin(Red) || s.board.canWin(Yellow) {
			r.Fatalf("the game is over or nearly (%v):\n%s", err, rows)
		}
		firsts, seconds := strings.Count(rows, Game.Seats[first]), strings.Count(rows, Game.Seats[1-first])
		if seat, _ := s.Next(); s.Turn() != 1 || seat != (first+moves)%2 || firsts != (moves+1)/2 || seconds != moves/2 {
			r.Fatalf("turn %d, seat %d to move:\n%s", s.Turn(), seat, rows)
		}
	})
}

func TestOpeningThatDoesNotFit(t *testing.T) {
	_, err := Game.Start(game.Setup{Players: 2, Map: game.Map{Name: "m", Text: nearlyFull}, Options: game.Options{"opening": "1"}})
	if err == nil || !strings.Contains(err.Error(), "opening=1 does not fit") {
		t.Errorf("got %v", err)
	}
}

func TestBadBoards(t *testing.T) {
	open := func(rows int) string { return strings.Repeat("OOOOOOO\n", rows) }
	for content, want := range map[string]string{
		"":                                    "m: the board is the wrong size: it needs 6 rows, not 0",
		open(5):                               "m:5: the board is the wrong size: it needs 6 rows, not 5",
		open(7):                               "m:7: the board is the wrong size: it has more than 6 rows",
		open(5) + "OOOOOO":                    "m:6:7: the board is the wrong size: a row needs 7 cells, not 6",
		open(5) + "OOOOOOOO":                  "m:6:8: the board is the wrong size: a row needs 7 cells, not 8",
		open(5) + "OOXOOOO":                   "m:6:3: 'X' is not a cell; the cells are O (open), R and Y",
		open(4) + "O Y O O O O O\n" + open(1): "m:5:3: a floating piece: the cell under this Y in column 2 is open",
		open(5) + "OOyyyyO":                   "m:6:3: the game is already won: Y has four in a row",
		"R" + nearlyFull[1:]:                  "m:1: the board is full, so there is no move to make",
	} {
		if _, err := Game.Start(game.Setup{Players: 2, Map: game.Map{Name: "m", Text: content}}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("TURN 3\nNEW key\nBOARD\n" + nearlyFull)
	f.Fuzz(func(t *testing.T, request string) {
		position, err := Parse(strings.Split(request, "\n"))
		if err != nil {
			return
		}
		if again, err := ReadBoard("m", textfile.Lines("m", position.Board.String())); err != nil || again != position.Board {
			t.Errorf("%q does not read back: %v", position.Board, err)
		}
	})
}
