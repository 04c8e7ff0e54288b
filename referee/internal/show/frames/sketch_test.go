package frames

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// sketched gives a bot's lines to the first of two frames, whose pictures run from -2 to 2 each way.
func sketched(gameName string, lines ...string) *Sequence {
	m := &record.Match{Spec: match.Spec{Game: gameName}, Result: match.Result{Players: make([]match.Player, 1)}}
	for _, text := range lines {
		m.Stderr = append(m.Stderr, match.StderrLine{Text: text})
	}
	frame := Frame{Width: 5, Height: 5, Origin: game.Point{X: -2, Y: -2}}
	b := builder{Sequence: &Sequence{Match: m, Frames: []Frame{frame, frame}}}
	b.addStderr(m.Stderr)
	return b.Sequence
}

func TestMarksAreInTheGamesCoordinates(t *testing.T) {
	given, at := game.Point{X: -1, Y: 2}, game.Point{X: 1, Y: 4}
	want := []Mark{{0, at, given, "", ""}, {0, at, given, "#e5484d", "go here"}, {0, at, given, "#00ff00", ""}, {0, at, given, "", "12"}}
	got := sketched("tank", "@mark -1 2", " @mark -1 2 RED go  here", "@mark -1 2 #00FF00", "@mark\t-1 2 12").Frames[0].Marks
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := sketched("spaceships", "@mark -1 2").Frames[0].Marks[0].At; got != (game.Point{X: 1}) {
		t.Errorf("in space y is upward, and the mark is at %v", got)
	}
}

func TestWhatCannotBeDrawnStaysText(t *testing.T) {
	lines := []string{"@mark 3 0", "@mark 0", "@mark 0.5 0", "@marked 0 0", "a @mark 0 0", "@plot x", "@plot x y", "@plot x NaN", "@plot x -inf"}
	if f := sketched("tank", lines...); len(f.Frames[0].Stderr) != len(lines) || len(f.Curves) > 0 {
		t.Errorf("only %v are text", f.Frames[0].Stderr)
	}
}

func TestACurveTakesATurnsLastValue(t *testing.T) {
	lines := []string{"@plot win rate 1", "@plot win rate 2.5e-1"}
	for i := range maxCurves {
		lines = append(lines, fmt.Sprintf("@plot n%d 0", i))
	}
	f := sketched("tank", lines...)
	if diff := cmp.Diff(Curve{Name: "win rate", Points: []Point{{0, 0.25}}}, f.Curves[0]); diff != "" || len(f.Frames[0].Stderr) != 1 {
		t.Errorf("%s\nwith the text %v", diff, f.Frames[0].Stderr)
	}
}

func FuzzALineIsDrawnOrKept(f *testing.F) {
	f.Add("@mark 1 -2 red x")
	f.Add("@plot a 1e3")
	f.Fuzz(func(t *testing.T, text string) {
		s := sketched("spaceships", text)
		if len(s.Frames[0].Stderr)+len(s.Frames[0].Marks)+len(s.Curves) != 1 {
			t.Errorf("%+v", s)
		}
		for _, mark := range s.Frames[0].Marks {
			if min(mark.At.X, mark.At.Y) < 0 || max(mark.At.X, mark.At.Y) > 4 {
				t.Errorf("%+v is outside", mark)
			}
		}
	})
}
