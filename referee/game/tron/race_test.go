package tron

import (
	"slices"
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

var atOnce = game.Options{"moves": "simultaneous"}

func TestSimultaneousSharedChecks(t *testing.T) {
	setup := game.Setup{Players: 2, Map: game.Map{Name: randomMap}, Options: atOnce}
	gametest.Check(t, Game, setup, func(_ game.State, lines []string) error {
		p, err := Parse(lines)
		if !p.Simultaneous || strings.ContainsAny(strings.Join(p.Rows, ""), powerUps) {
			t.Fatalf("not a simultaneous position without power-ups: %q", lines)
		}
		return err
	})
	gametest.CheckSecrecy(t, Game, setup)
}

func TestSimultaneousEndings(t *testing.T) {
	const drawing = `
		5 4
		#####
		#1 2#
		#   #
		#####`
	for moves, want := range map[string][]float64{
		"RIGHT LEFT":            {0.5, 0.5},
		"UP UP":                 {0.5, 0.5},
		"RIGHT UP":              {1, 0},
		"UP LEFT":               {0, 1},
		"RIGHT DOWN RIGHT LEFT": {0, 1}, // into the cell that the other has just left
		"DOWN LEFT RIGHT DOWN":  {0.5, 0.5},
	} {
		s := gametest.Start(t, Game, game.Setup{Players: 2, Map: game.Map{Name: "test", Text: dedent(drawing)}, Options: atOnce})
		gametest.Answer(t, s, strings.Fields(moves)...)
		outcome, picture := s.Outcome(), s.Picture()
		if _, more := s.Next(); more || !slices.Equal(outcome.Scores, want) || outcome.Turns != len(strings.Fields(moves))/2 {
			t.Errorf("%s: got %+v, want %v", moves, outcome, want)
		}
		for seat, status := range picture.Seats {
			if status.Out != (want[seat] < 1) || len(picture.Line) == 0 {
				t.Errorf("%s: the picture has %+v and marks %v", moves, status, picture.Line)
			}
		}
	}
}

func TestDelayedSpeed(t *testing.T) {
	const drawing = `
		##########
		#1^      #
		#2       #
		##########`
	s := gametest.Start(t, Game, game.Setup{Players: 2, Map: game.Map{Name: "test", Text: dedent(drawing)}, Options: game.Options{"speed": "delayed"}})
	var seats, speeds []int
	for range 8 {
		seat, _ := s.Next()
		p, err := Parse(gametest.Lines(s))
		if err != nil || !p.DelayedSpeed {
			t.Fatal(p, err)
		}
		seats, speeds = append(seats, seat), append(speeds, p.Speed[0])
		gametest.Answer(t, s, "RIGHT")
	}
	if !slices.Equal(seats, []int{0, 1, 0, 0, 0, 0, 0, 1}) || !slices.Equal(speeds, []int{0, 4, 4, 3, 2, 1, 0, 0}) {
		t.Errorf("the seats were %v, and the first one's speeds %v", seats, speeds)
	}
}
