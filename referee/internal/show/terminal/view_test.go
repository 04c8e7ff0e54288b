package terminal

import (
	"bufio"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
)

// drawn makes a picture of rows in which A and B are runners.
func drawn(rows ...string) game.Picture {
	p := game.Picture{Width: len(rows[0]), Height: len(rows), Seats: []game.Status{{Text: "fine"}, {Text: "fine"}}}
	for y, row := range rows {
		for x, c := range row {
			ground := game.Sprite{Shape: game.Floor, Glyph: string(c), Seat: game.NoSeat}
			if c == 'A' || c == 'B' {
				ground.Glyph = "."
				p.Pieces = append(p.Pieces, game.Piece{Sprite: game.Sprite{Shape: game.Runner, Glyph: string(c), Seat: int(c - 'A')}, At: game.Point{X: x, Y: y}})
			}
			p.Cells = append(p.Cells, ground)
		}
	}
	return p
}

func TestLayout(t *testing.T) {
	scene := Scene{Heading: "T", Names: []string{"A a", "B b"}, Picture: drawn(
		"A.......",
		"........",
		"........",
		"......B.",
	)}
	following, afterDeath := scene, scene
	following.Follow = 1
	afterDeath.Picture.Seats = []game.Status{{Text: "crashed", Out: true}, {Text: "fine"}}
	for name, c := range map[string]struct {
		style Style
		scene Scene
		room  size
		want  []string
	}{
		"off a terminal": {Style{}, afterDeath, unbounded, []string{"T", "A.......", "........", "........", "......B.", "A a  out: crashed", "B b  fine"}},
		"wide":           {Style{Square: true}, scene, size{80, 24}, []string{"T", "A . . . . . . .   A a  fine", ". . . . . . . .   B b  fine", ". . . . . . . . ", ". . . . . . B . "}},
		"narrow":         {Style{Square: true}, scene, size{10, 24}, []string{"T", "A.......", "........", "........", "......B.", "A a  fine", "B b  fine"}},
		"small":          {Style{}, scene, size{4, 4}, []string{"T  (x 0-3 of 8, y 0-1 of 4)", "A...", "....", "A a  fine"}},
		"both in sight":  {Style{}, scene, size{7, 4}, []string{"T  (x 0-6 of 8, y 0-1 of 4)", "A......", ".......", "A a  fine"}},
		"following":      {Style{}, following, size{4, 4}, []string{"T  (x 4-7 of 8, y 2-3 of 4)", "....", "..B.", "B b  fine"}},
		"after a death":  {Style{}, afterDeath, size{4, 4}, []string{"T  (x 4-7 of 8, y 2-3 of 4)", "....", "..B.", "B b  fine"}},
	} {
		if diff := cmp.Diff(c.want, c.style.lines(&c.scene, c.room, &camera{})); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestALongLineIsCutAndItsInkEnded(t *testing.T) {
	style := Style{Colour: true}
	got := overwrite([]string{style.bold("mém") + style.faint(" played -1 2"), "short"}, 7)
	if want := style.bold("mém") + style.faint(" pla") + "\r\n" + eraseLine + "short"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
}

func opening(t *testing.T, g *game.Game) game.State {
	state, err := g.Start(game.Setup{Players: len(g.Seats), Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func TestEveryGameFitsEveryWindow(t *testing.T) {
	for _, g := range all.Games() {
		scene := Scene{Picture: opening(t, g).Picture(), Names: g.Seats, Footer: []string{"prompt"}}
		for _, room := range []size{{1, 1}, {3, 2}, {20, 5}, {80, 24}, {200, 9}} {
			lines := Style{Colour: true, Square: true}.lines(&scene, room, &camera{})
			if len(lines) > max(room.Height, 4) || lines[len(lines)-1] != "prompt" {
				t.Errorf("%s in %v takes %d lines, and ends with %q", g.Name, room, len(lines), lines[len(lines)-1])
			}
		}
	}
}

func TestArrowsReachEveryOpeningMove(t *testing.T) {
	for _, g := range all.Games() {
		state := opening(t, g)
		for range 2 {
			choices := state.Choices()
			reached := map[string]bool{}
			for queue := []picker{*newPicker(choices, game.Point{})}; len(queue) > 0; queue = queue[1:] {
				for _, pressed := range []key{keyLeft, keyUp, keyRight, keyDown} {
					next := queue[0]
					if move := next.press(pressed); move != "" {
						reached[move] = true
					} else if move = next.press(keyEnter); move != "" && !reached[move] {
						reached[move], queue = true, append(queue, next)
					}
				}
			}
			if len(reached) != len(choices) {
				t.Errorf("%s: the arrows reach %d of %d moves", g.Name, len(reached), len(choices))
			}
			if err := state.Play(choices[0].Move); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func readKeys(input string) (keys []key) {
	for in := bufio.NewReader(strings.NewReader(input)); ; {
		pressed, err := readKey(in)
		if err != nil {
			return keys
		}
		keys = append(keys, pressed)
	}
}

func TestKeys(t *testing.T) {
	want := []key{keyUp, keyLeft, keyRight, keyPageDown, keyHome, keyUnknown, "q", keyEnter, keyEscape, "x", keyEscape}
	if got := readKeys("\x1b[A\x1bOD\x1b[1;5C\x1b[6~\x1b[1~\x1b[15~q\r\x1bx\x1b"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzPicker(f *testing.F) {
	f.Add("\x1b[Amove 1\x7f2\r\t \x1b[")
	f.Fuzz(func(t *testing.T, input string) {
		p := newPicker([]game.Choice{{Move: "1"}, {Move: "2", At: game.Point{X: 3}}, {Move: "UP", Arrow: "UP"}}, game.Point{})
		for _, pressed := range readKeys(input) {
			p.press(pressed)
			if len(p.entry) > longestEntry || strings.ContainsFunc(p.entry, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Fatalf("the entry is %q", p.entry)
			}
		}
	})
}

func TestTypedMovesAsPeopleSaveThem(t *testing.T) {
	for _, input := range []string{"UP\nLEFT\n", "UP\rLEFT\r", "\ufeff UP \r\n\r\nLEFT", "\xff\xfeU\x00P\x00\r\x00\n\x00L\x00E\x00F\x00T\x00", "UP" + strings.Repeat(" ", 9000) + "junk\nLEFT"} {
		lines := make(chan string, 10)
		readLines(strings.NewReader(input), lines)
		var got []string
		for line := range lines {
			got = append(got, line)
		}
		if !slices.Equal(got, []string{"UP", "LEFT"}) {
			t.Errorf("%.30q gives %q", input, got)
		}
	}
}

func TestTheUsualPaceIsBounded(t *testing.T) {
	var total time.Duration
	for frame := range 1_000_000 {
		total += Quickening(frame)
	}
	if total > 10*time.Second || Quickening(10) < 50*time.Millisecond {
		t.Errorf("a million frames wait %v, and an early one %v", total, Quickening(10))
	}
}
