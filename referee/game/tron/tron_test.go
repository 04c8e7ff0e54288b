package tron

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

// start plays moves, separated by spaces, on a map whose rows may be indented by tabs.
func start(t *testing.T, seed uint64, drawing, moves string) game.State {
	t.Helper()
	s := gametest.Start(t, Game, game.Setup{Players: 2, Seed: seed, Map: game.Map{Name: "test", Text: dedent(drawing)}})
	for move := range strings.FieldsSeq(moves) {
		if err := s.Play(move); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func dedent(drawing string) string { return strings.TrimSpace(strings.ReplaceAll(drawing, "\t", "")) }

func TestVectors(t *testing.T) { gametest.CheckVectors(t, Game) }

func TestSharedChecks(t *testing.T) {
	for _, m := range Game.Maps {
		gametest.Check(t, Game, game.Setup{Players: 2, Map: m}, func(shown game.State, lines []string) error {
			s := shown.(*state)
			want := Position{Turn: s.Turn(), Rows: strings.Split(s.Outcome().Final, "\n")}
			for seat, p := range s.players {
				want.Armor[seat], want.Speed[seat], want.Heads[seat] = p.armor, p.speed, p.head
			}
			got, err := Parse(lines)
			if diff := cmp.Diff(want, got); err == nil && diff != "" {
				return fmt.Errorf("-want +got:\n%s", diff)
			}
			return err
		})
	}
}

func TestMessages(t *testing.T) {
	const drawing = `
		###########
		#1^ ^     #
		#2@       #
		###########`
	for moves, want := range map[string]string{
		"":                          "TURN 1\nARMOR 0 0\nSPEED 0 0\nBOARD\n###########\n#1^ ^     #\n#2@       #",
		"RIGHT":                     "TURN 2\nARMOR 0 0\nSPEED 3 0\nBOARD\n###########\n#x1 ^     #\n#2@       #",
		strings.Repeat("RIGHT ", 2): "TURN 3\nARMOR 0 0\nSPEED 2 0\nBOARD\n###########\n#xx1^     #\n#2@       #",
		strings.Repeat("RIGHT ", 3): "TURN 4\nARMOR 0 0\nSPEED 3 0\nBOARD\n###########\n#xxx1     #\n#2@       #",
		strings.Repeat("RIGHT ", 9): "TURN 10\nARMOR 0 1\nSPEED 0 0\nBOARD\n###########\n#xxxxxxxx1#\n#x2       #",
	} {
		if diff := cmp.Diff("TRON\n"+want+"\n###########\n\n", string(start(t, 0, drawing, moves).View())); diff != "" {
			t.Errorf("after %q:\n%s", moves, diff)
		}
	}
}

func TestEndings(t *testing.T) {
	const drawing = `
		######
		#@1 2#
		# x  #
		######`
	play := func(move string) func(game.State) { return func(s game.State) { _ = s.Play(move) } }
	late := func(s game.State) { s.PlayDefault("did not answer within 300 ms") }
	for _, c := range []struct {
		moves  string
		last   func(game.State)
		turns  int
		loser  int
		reason string
	}{
		{"", play("UP"), 1, 0, "player 1 moved UP into a wall"},
		{"", play("DOWN"), 1, 0, "player 1 moved DOWN into a barrier"},
		{"RIGHT", play("LEFT"), 2, 1, "player 2 moved LEFT into player 1"},
		{"LEFT DOWN", play("LEFT"), 3, 0, "player 1 moved LEFT into a wall"},
		{"LEFT DOWN RIGHT LEFT", play("DOWN"), 5, 0, "player 1 moved DOWN into a barrier"},
		{"", late, 1, 0, "player 1 did not answer within 300 ms, so moved UP into a wall"},
		{"LEFT", func(s game.State) { s.Forfeit(game.Forfeit{Seat: 1, Asked: true, Cause: "crashed"}) }, 2, 1, "player 2 crashed"},
		{"", func(s game.State) { s.Forfeit(game.Forfeit{Seat: 1, Cause: "exited"}) }, 0, 1, "player 2 exited"},
	} {
		s := start(t, 0, drawing, c.moves)
		want := game.Outcome{Turns: c.turns, Scores: []float64{1, 1}, Reason: c.reason, Final: s.Outcome().Final}
		want.Scores[c.loser] = 0
		c.last(s)
		if diff := cmp.Diff(want, s.Outcome()); diff != "" {
			t.Errorf("after %q:\n%s", c.moves, diff)
		}
	}
}

func TestTrapDrawsEvenlyFromTheRim(t *testing.T) {
	const drawing = `
		########
		#  @ x #
		#      #
		#  2   #
		#    *1#
		#   #  #
		########`
	const rim = `
		########
		#rr r  #
		#r   r #
		#r   r #
		#r     #
		#rrr r #
		########`
	const matches = 1200
	before, wanted := dedent(drawing), dedent(rim)
	hits := make([]int, len(before))
	for seed := range uint64(matches) {
		for i, cell := range start(t, seed, drawing, "LEFT").Outcome().Final {
			if cell == Barrier && before[i] != Barrier && before[i] != '1' {
				hits[i]++
			}
		}
	}
	total, fair := 0, matches*TrapCells/strings.Count(wanted, "r")
	for i, n := range hits {
		total += n
		if wanted[i] == 'r' && abs(n-fair) > fair/5 || wanted[i] != 'r' && n > 0 {
			t.Errorf("row %d, column %d was blocked %d times; a rim cell's share is %d", i/9, i%9, n, fair)
		}
	}
	if total != matches*TrapCells {
		t.Errorf("%d barriers in %d matches", total, matches)
	}
}

func TestTrapWithLittleRoom(t *testing.T) {
	got := start(t, 0, "########\n#2  *1 #\n#  !   #\n########", "LEFT").Outcome().Final
	if want := "########\n#2 x1x #\n#  !   #\n########"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPictureColoursTrailsByOwner(t *testing.T) {
	picture := start(t, 0, "#########\n#1 x@  2#\n#########", "RIGHT LEFT").Picture()
	want := []game.Sprite{
		{Shape: game.Trail, Glyph: "x", Seat: 0},
		{Shape: game.Barrier, Glyph: "x", Seat: game.NoSeat},
		{Shape: game.Trail, Glyph: "x", Seat: 1},
	}
	if diff := cmp.Diff(want, []game.Sprite{picture.Cells[10], picture.Cells[12], picture.Cells[16]}); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]game.Piece{
		{Sprite: game.Sprite{Shape: game.Armor, Glyph: "@", Seat: game.NoSeat}, At: game.Point{X: 4, Y: 1}},
		{Sprite: game.Sprite{Shape: game.Runner, Glyph: "1", Seat: 0}, At: game.Point{X: 2, Y: 1}, Heading: game.Point{X: 1}},
		{Sprite: game.Sprite{Shape: game.Runner, Glyph: "2", Seat: 1}, At: game.Point{X: 6, Y: 1}, Heading: game.Point{X: -1}},
	}, picture.Pieces); diff != "" {
		t.Error(diff)
	}
}

func TestPictureMeasuresCellsReachedFirst(t *testing.T) {
	seats := start(t, 0, `
		#########
		# 1   2 #
		#@x# ## #
		#########`, "").Picture().Seats
	if seats[0].Value != 3 || seats[1].Value != 3 {
		t.Errorf("%+v, want 3 each: the middle column is nobody's", seats)
	}
}

func TestAMoveAllocatesNothing(t *testing.T) {
	row := strings.Repeat(" ", 200)
	rim := strings.Repeat("#", len(row)+4)
	s := start(t, 0, rim+"\n#1"+row+"2#\n"+rim, "")
	if n := testing.AllocsPerRun(50, func() {
		_, _ = s.View(), s.Play("RIGHT")
		_, _ = s.View(), s.Play("LEFT")
	}); n != 0 || !s.InPlay(0) {
		t.Errorf("%v allocations; outcome %q", n, s.Outcome().Reason)
	}
}

// A move changes the two cells that it joins, and others only as its power-up allows.
func TestMovesChangeOnlyWhatTheyMay(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		seed := rapid.Uint64().Draw(rt, "seed")
		rng := rand.New(rand.NewPCG(seed, 0))
		s := start(t, seed, "#########\n#1? ? ?x#\n#? ?#? ?#\n# x? ?x #\n#? ?#? ?#\n#x? ? ?2#\n#########", "")
		for seat, ok := s.Next(); ok; seat, ok = s.Next() {
			before, _ := Parse(gametest.Lines(s))
			from, direction := before.Heads[seat], game.Up
			for _, d := range rng.Perm(int(game.Directions)) {
				if before.Safe(from.Step(game.Direction(d))) {
					direction = game.Direction(d)
				}
			}
			to := from.Step(direction)
			_ = s.Play(direction.String())
			if survives := before.Safe(to) || before.Armor[seat] && before.At(to) == Barrier; survives != s.InPlay(seat) {
				rt.Fatalf("a step onto %q: %s", before.At(to), s.Outcome().Reason)
			} else if survives {
				after, _ := Parse(gametest.Lines(s))
				checkChanges(rt, before, after, seat, to)
			}
		}
	})
}

func checkChanges(t *rapid.T, before, after Position, seat int, to game.Point) {
	ring := func(a, b game.Point) int { return max(abs(a.X-b.X), abs(a.Y-b.Y)) }
	for y, row := range before.Rows {
		for x := range len(row) {
			at, want := game.Point{X: x, Y: y}, row[x]
			if at == before.Heads[seat] {
				want = Barrier
			}
			switch {
			case at == to:
				want = seatNames[seat]
			case before.At(to) == Bomb && want == Barrier && ring(at, to) <= BombRadius:
				want = Space
			case before.At(to) == Trap && want == Space && ring(at, before.Heads[1-seat]) == TrapRadius && after.At(at) == Barrier:
				continue
			}
			if after.At(at) != want {
				t.Fatalf("%v holds %q, want %q:\n%s", at, after.At(at), want, strings.Join(after.Rows, "\n"))
			}
		}
	}
}
