package maze

import (
	"math/rand/v2"
	"strings"
	"testing"

	"botmatch/referee/game"
)

func kinds() []string { return Game.Options[1].Choices }

func generated(kind, size string, seed uint64) Position {
	b := generateBoard(kind, size, rand.New(rand.NewPCG(seed, 0)))
	return Position{Rows: strings.Split(b.rows(), "\n")}
}

// openings lists the free cells of a row or a column, by their other coordinate.
func openings(p Position, from game.Point, d game.Direction) (found []int) {
	for i := range 100 {
		if p.At(from) == Floor {
			found = append(found, i)
		}
		from = from.Step(d)
	}
	return found
}

func TestEveryBoardIsWalledConnectedAndOfItsSize(t *testing.T) {
	for size, want := range map[string]game.Point{"s": {X: 10, Y: 10}, "m": {X: 20, Y: 10}, "l": {X: 70, Y: 26}, "xl": {X: 100, Y: 40}, "xxl": {X: 100, Y: 100}} {
		for _, kind := range kinds() {
			want := want
			if kind == "maze" {
				want = game.Point{X: want.X - 1, Y: want.Y - 1}
			}
			for seed := range uint64(5) {
				p := generated(kind, size, seed)
				drawing := strings.Join(p.Rows, "\n")
				if _, err := readBoard(game.Map{Text: drawing}, 1); err != nil || len(p.Rows) != want.Y || len(p.Rows[0]) != want.X {
					t.Fatalf("%s %s: %v\n%s", kind, size, err, drawing)
				}
				cells, links := explore(p)
				if cells != strings.Count(drawing, " ") {
					t.Errorf("%s %s is not connected:\n%s", kind, size, drawing)
				}
				if kind == "maze" && (links != cells-1 || cells != 2*(want.X/2)*(want.Y/2)-1) {
					t.Errorf("the %s maze is not perfect:\n%s", size, drawing)
				}
			}
		}
	}
}

// explore counts the cells that are joined to the first free one, and the links among them.
func explore(p Position) (cells, links int) {
	start, _ := p.Find(" ")
	queue, seen := []game.Point{start}, map[game.Point]bool{start: true}
	for ; cells < len(queue); cells++ {
		for d := range game.Directions {
			if next := queue[cells].Step(d); p.At(next) == Floor {
				links++
				if !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return cells, links / 2
}

func TestLine(t *testing.T) {
	want := strings.Repeat("##########\n", 4) + strings.Repeat("#        #\n", 2) + strings.Repeat("##########\n", 4)
	if got := strings.Join(generated("line", "s", 0).Rows, "\n") + "\n"; got != want {
		t.Error("\n" + got)
	}
}

func TestEachArmOfTheDoorsHasOneOpeningAnywhere(t *testing.T) {
	xs, ys := map[int]bool{}, map[int]bool{}
	for seed := range uint64(100) {
		p := generated("doors", "m", seed)
		across, down := openings(p, game.Point{Y: 5}, game.Right), openings(p, game.Point{X: 10}, game.Down)
		if len(across) != 2 || across[0] >= 10 || across[1] <= 10 || len(down) != 2 || down[0] >= 5 || down[1] <= 5 {
			t.Fatal("\n" + strings.Join(p.Rows, "\n"))
		}
		xs[across[0]], xs[across[1]], ys[down[0]], ys[down[1]] = true, true, true, true
	}
	if len(xs) != 17 || len(ys) != 7 {
		t.Errorf("doors at x %v and y %v", xs, ys)
	}
}

func TestColumnsHaveOpeningsTwoCellsTall(t *testing.T) {
	for size, spacing := range map[string]int{"s": 3, "m": 3, "l": 7, "xl": 10} {
		tops, height := map[int]bool{}, 0
		for seed := range uint64(40) {
			p := generated("columns", size, seed)
			height = len(p.Rows)
			for x := 1; x < len(p.Rows[0])-1; x++ {
				free := openings(p, game.Point{X: x}, game.Down)
				if x%spacing == 0 && len(free) == 2 && free[1] == free[0]+1 {
					tops[free[0]] = true
				} else if x%spacing == 0 || len(free) != height-2 {
					t.Fatalf("column %d:\n%s", x, strings.Join(p.Rows, "\n"))
				}
			}
		}
		if len(tops) != height-3 {
			t.Errorf("size %s has openings at %v", size, tops)
		}
	}
}

func TestOwnBoards(t *testing.T) {
	const rows = `
		##########
		#o B  Z o#
		#        #
		##########`
	for coins, want := range map[string]int{"1": 2, "5": 5, "1000": 14} {
		board := startOn(t, 2, 1, rows, game.Options{"coins": coins}).Outcome().Final
		top := strings.Split(board, "\n")[1]
		if strings.Count(board, "o") != want || top[1] != 'o' || top[3] != 'B' || strings.Count(board, "A") != 1 || strings.Contains(board, "Z") {
			t.Errorf("coins=%s:\n%s", coins, board)
		}
	}
}

func TestAMapsGemLastsThroughLoop20(t *testing.T) {
	// The coin is out of reach, and there is no free cell for a drawn gem.
	s := startOn(t, 1, 1, `
		########
		#A!#!#o#
		########`, game.Options{"coins": "1"})
	for loop := 1; loop <= GemLoops; loop++ {
		if row := strings.Split(s.Outcome().Final, "\n")[1]; !strings.HasSuffix(row, "#!#o#") {
			t.Fatalf("in loop %d the row is %q", loop, row)
		}
		play(t, s, []string{"LEFT", "RIGHT"}[loop%2])
	}
	if got := s.Outcome(); got.Final != "########\n#A # #o#\n########" || got.Scores[0] != 2 {
		t.Errorf("score %v on\n%s", got.Scores[0], got.Final)
	}
}

func TestBadSetups(t *testing.T) {
	for _, c := range []struct {
		players int
		rows    string
		options game.Options
		want    string
	}{
		{1, "####\n#A #\n# A#\n####", nil, "board:3:3: a second start for A; the first is on line 2"},
		{1, "####\n#A  \n####", nil, "board:2:3: the board is not a rectangle"},
		{1, "####\n A #\n####", nil, "board:2:1: the board is open here"},
		{1, "####\n#A?#\n####", nil, "board:2:3: '?' is not a cell"},
		{3, "#####\n#Ao #\n#####", nil, "more bots than free cells: the board has room for 2, not 3"},
		{17, "", game.Options{"kind": "line", "size": "s"}, "the board has room for 16, not 17"},
		{27, "", nil, "maze takes 1 to 26 bots"},
		{1, "", game.Options{"loops": "10"}, "loops must be a whole number from 11"},
		{1, "", game.Options{"coins": "0"}, "coins must be a whole number from 1"},
	} {
		setup := game.Setup{Players: c.players, Options: c.options}
		if c.rows != "" {
			setup.Map = game.Map{Name: "board", Text: c.rows}
		}
		if _, err := Game.Start(setup); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func FuzzBoard(f *testing.F) {
	f.Add("#####\n#Ao #\n#! Z#\n#####\n", uint8(2))
	f.Add("\n###\r\n# #  \n###", uint8(0))
	f.Fuzz(func(t *testing.T, rows string, players uint8) {
		setup := game.Setup{Players: int(players%26) + 1, Map: game.Map{Name: "board", Text: rows}, Options: game.Options{"loops": "11"}}
		started, err := Game.Start(setup)
		if err != nil {
			return
		}
		s := started.(*state)
		for _, more := s.Next(); more; _, more = s.Next() {
			play(t, s, safeMove(s, game.Left).String())
			if free := strings.Count(s.rows(), " "); free != len(s.free) {
				t.Fatalf("%d cells are listed as free:\n%s", len(s.free), s.rows())
			}
		}
	})
}
