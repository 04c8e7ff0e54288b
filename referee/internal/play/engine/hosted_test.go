package engine

import (
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/program"
)

func FuzzReplies(f *testing.F) {
	f.Add(`{"ask": [{"seat": "1", "view": "x", "choices": ["a"]}, {"seat": "2", "view": ""}], "picture": {"rows": ["1猫"], "legend": {"1": "red"}}}
{"refuse": [{"seat": "2"}]}
{"scores": {"1": 1, "2": 0}, "picture": {"rows": [], "legend": {"x": {"color": "#fff", "seat": "2"}}}}`, true)
	f.Fuzz(func(t *testing.T, lines string, playsOn bool) {
		var replies Transcript
		for line := range strings.Lines(lines) {
			replies = append(replies, []byte(line))
		}
		own := &Own{Description: program.Description{Name: "g", Seats: []string{"1", "2", "3"}, MinPlayers: 2, PlaysOn: playsOn}}
		_, state, err := own.Start(game.Setup{Players: 2}, Conversation{Source: &replies})
		for err == nil {
			for viewer := Spectator; viewer < 2; viewer++ {
				if p, _ := state.Picture(viewer); checkPicture(p, 2) != nil || strings.Contains(p.Text+p.Caption, "\x1b") {
					t.Fatalf("%+v", p)
				}
			}
			if _, more := state.Next(); !more {
				break
			}
			if view := string(state.View()); strings.Index(view, "\n\n") != len(view)-2 {
				t.Fatalf("the request %q is not one message", view)
			}
			if err = state.Play("a"); err != nil {
				state.Next() // a match that has failed still gives its result
				state.Outcome()
			}
		}
	})
}

func TestAnOptionHasTheTypeOfItsDefault(t *testing.T) {
	for _, c := range [][3]string{
		{`8`, "12", `12`}, {`8`, "1.5", ""}, {`0.5`, "2", `2`}, {`0.5`, "NaN", ""}, {`false`, "TRUE", `true`}, {`false`, "yes", ""},
		{`"x"`, "12", `"12"`}, {`[1]`, "[2, 3]", `[2,3]`}, {`[1]`, "2", ""}, {`null`, "word", `"word"`}, {`null`, "3", `3`},
	} {
		if got, _ := likeDefault(c[1], []byte(c[0])); string(got) != c[2] {
			t.Errorf("%q for a default of %s gave %q, want %q", c[1], c[0], got, c[2])
		}
	}
}
