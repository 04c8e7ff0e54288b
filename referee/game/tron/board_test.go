package tron

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/textfile"
)

func TestBadMaps(t *testing.T) {
	for content, want := range map[string]string{
		"":                              "m.txt: the board is empty",
		"#####\n#1 2#\n####":            "m.txt:3:5: the board is not a rectangle",
		"\n#####\n#1 2x\n#####":         "m.txt:3:5: the board is open",
		"#####\n#1  #\n#####":           "m.txt: the map has no 2",
		"#####\n#  2#\n#####":           "m.txt: the map has no 1",
		"#####\n#121#\n#####":           "m.txt:2:4: a second 1",
		"#####\n#1 2#\n# 2 #\n#####":    "m.txt:3:3: a second 2",
		"6 3\r\n#####\n#1 2#\n#####":    "m.txt:2:1: the board is 5 wide and 3 high, but the line above it says 6 by 3",
		"#####\n#1X2#\n#####":           "m.txt:2:3: 'X' is not a cell",
		strings.Repeat("#", 501) + "\n": "m.txt:1:501: the board is 501 cells wide",
	} {
		_, err := Game.Start(game.Setup{Players: 2, Map: game.Map{Name: "m.txt", Text: content}})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestMapsAsTheCourseSavesThem(t *testing.T) {
	for _, m := range Game.Maps[:4] {
		saved := strings.ReplaceAll(m.Text, "\n", "  \r\n") + "\r\n"
		if got, want := start(t, 1, saved, "").View(), start(t, 1, m.Text, "").View(); string(got) != string(want) {
			t.Errorf("%s:\n%s", m.Name, got)
		}
	}
}

func TestMysteriesAreDrawnEvenly(t *testing.T) {
	rim := strings.Repeat("#", 404)
	drawing := rim + "\n#1" + strings.Repeat("?", 400) + "2#\n" + rim
	final := start(t, 1, drawing, "").Outcome().Final
	for _, powerUp := range powerUps {
		if n := strings.Count(final, string(powerUp)); abs(n-100) > 30 {
			t.Errorf("%d of 400 are %c", n, powerUp)
		}
	}
	if start(t, 2, drawing, "").Outcome().Final == final {
		t.Error("two seeds drew the same power-ups")
	}
}

func TestRandomMaps(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(200) {
		final := gametest.Start(t, Game, game.Setup{Players: 2, Seed: seed, Map: game.Map{Name: Game.VariedMap}}).Outcome().Final
		s := start(t, 0, final, "").(*state)
		turned := []byte(strings.NewReplacer("1", "2", "2", "1").Replace(final))
		slices.Reverse(turned)
		for problem, found := range map[string]bool{
			"is not 17 by 17":         s.width != 17 || s.height != 17,
			"is not symmetric":        string(turned) != final,
			"has no wall inside":      strings.Count(final, "#") == 64,
			"has no power-up":         !strings.ContainsAny(final, powerUps),
			"has a cell out of reach": !s.connected(s.players[1].head),
			"came before":             seen[final],
		} {
			if found {
				t.Fatalf("the map of seed %d %s:\n%s", seed, problem, final)
			}
		}
		seen[final] = true
	}
}

func TestParseSkipsUnknownKeysAndRefusesBadRequests(t *testing.T) {
	const board = "BOARD\n####\n#12#\n####"
	for request, valid := range map[string]bool{
		"WEATHER fine\n" + board:    true,
		"TURN 1":                    false,
		"ARMOR 1\n" + board:         false,
		"SPEED 0 9\n" + board:       false,
		"BOARD\n####\n#12#\n###":    false,
		"BOARD\n####\n#12#\n## #":   false,
		"BOARD\n####\n#1 #\n####":   false,
		"BOARD\n####\n\n#12#\n####": false,
	} {
		if _, err := Parse(strings.Split(request, "\n")); (err == nil) != valid {
			t.Errorf("%q: error %v", request, err)
		}
	}
}

// Any text is refused with its place, or is a map on which every move can be played.
func FuzzMap(f *testing.F) {
	for _, m := range Game.Maps {
		f.Add(m.Text, []byte{2, 0, 3, 1})
	}
	f.Add("######\r\n#1*!2# \r\n######", []byte{2, 0})
	f.Fuzz(func(t *testing.T, content string, moves []byte) {
		s, err := Game.Start(game.Setup{Players: 2, Map: game.Map{Name: "fuzz", Text: content}})
		if err != nil {
			if _, placed := errors.AsType[*textfile.Error](err); !placed {
				t.Fatalf("an error that names no file: %v", err)
			}
			return
		}
		for i := 0; i < len(moves) && s.InPlay(0); i++ {
			if _, err := Parse(gametest.Lines(s)); err != nil {
				t.Fatal(err)
			}
			if err := s.Play((game.Direction(moves[i]) % game.Directions).String()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// Whatever Parse accepts, a bot can look one step from each head.
func FuzzParse(f *testing.F) {
	f.Add("TURN 3\nARMOR 0 1\nSPEED 2 0\nBOARD\n#####\n#1x2#\n#####")
	f.Fuzz(func(t *testing.T, request string) {
		p, err := Parse(strings.Split(request, "\n"))
		if err != nil {
			return
		}
		for seat, head := range p.Heads {
			for d := range game.Directions {
				if p.At(head) != seatNames[seat] || p.Safe(head.Step(d)) && p.At(head.Step(d)) == Wall {
					t.Fatalf("seat %d is misread in %+v", seat, p)
				}
			}
		}
	})
}
