package dialect

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/protocol"
	"botmatch/referee/game"
	games "botmatch/referee/game/all"
	"botmatch/referee/game/gametest"
)

func TestRequests(t *testing.T) {
	const tank = "TANK\nTURN 1\nBORDER 0\nPLAYER A 1 2 RIGHT 5\nPLAYER B 18 19 LEFT 5\n\n"
	for _, c := range []struct {
		name, game string
		seat       int
		views      []string
		want       string
	}{
		{"vg101", "tank", 0, []string{tank, tank, strings.Replace(tank, "LEFT", "DOWN", 1), tank}, "1 2 18 19 2 0\n0\n1\n2\n"},
		{"vg101", "tank", 1, []string{tank, strings.Replace(tank, "RIGHT", "UP", 1)}, "18 19 1 2 0 2\n1\n"},
		{"google2010", "tron", 1, []string{"TRON\nTURN 2\nBOARD\n######\n#x1 2#\n######\n\n"}, "6 3\n######\n##2 1#\n######\n"},
		{
			"cmimc", "bet", 1, []string{"BET\nTURN 12\nROUND 1 5\nPRIZE 3\nPLAYER A 22 3 4\nPLAYER B 58 2 10\nPLAYER C 21 13 14\n\n"},
			`{"hand": [2, 10], "others": [[3, 4], [13, 14]], "card": 3, "scores": [58, 22, 21]}` + "\n",
		},
		{"cmimc", "scotty", 1, []string{"SCOTTY\nTURN 1\nBOARD\n.S\n#x\n\n"}, `{"board": [[0, 1], [2, 3]], "role": "trapper"}` + "\n"},
		{"cmimc", "spaceships", 0, []string{"SPACESHIPS\nTURN 1 9\nSHIP 1 4 6 -1 0.500000\n\n"}, `{"ship": [4, 6, -1, 0.500000], "others": []}` + "\n"},
	} {
		wire, got := Find(c.name, c.game).Open(c.seat), ""
		for _, view := range c.views {
			got += string(wire.Request([]byte(view)))
		}
		if got != c.want {
			t.Errorf("%s in seat %d of %s:\n%s", c.name, c.seat, c.game, cmp.Diff(c.want, got))
		}
	}
}

// moves feeds output in chunks, and gives "?" for each answer that is no move.
func moves(wire Wire, chunks ...string) (all []string) {
	for _, chunk := range chunks {
		wire.Feed([]byte(chunk))
		for answer, framing := wire.Next(); framing == protocol.Complete; answer, framing = wire.Next() {
			move, err := wire.Move(answer)
			if err != nil {
				move = "?"
			}
			all = append(all, move)
		}
	}
	return all
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		name, game   string
		chunks, want []string
	}{
		{"vg101", "tank", []string{"12", "\n", "0\ndebug\n", "2", " 1\n", "-1\n", "\n0\n"}, []string{"LEFT", "FORWARD", "RIGHT", "?", "?", "?"}},
		{"google2010", "tron", []string{"go 0 5 ", "1\n2", "\r\n34"}, []string{"UP", "RIGHT", "DOWN", "LEFT"}},
		{"cmimc", "bet", []string{"debug\n\n1", "4\r\n7.0\n7.5\nnull\ntrue\nNaN\n[7]\n1e99\n"}, []string{"14", "7", "?", "?", "?", "?", "?", "?"}},
		{"cmimc", "scotty", []string{strings.Repeat("x", 9000), "1\n(1, 2)\n[-1,", " 15]\n[1]\n[null, 1]\n3\n"}, []string{"-1 15", "?", "?", "?"}},
	} {
		if got := moves(Find(c.name, c.game).Open(0), c.chunks...); !slices.Equal(got, c.want) {
			t.Errorf("%s of %s: got %q, want %q", c.name, c.game, got, c.want)
		}
	}
}

func TestEveryCMIMCRequestIsJSON(t *testing.T) {
	for name, players := range map[string]int{"bet": 3, "scotty": 2, "spaceships": 12} {
		g, _ := games.Find(name)
		state := gametest.Start(t, g, game.Setup{Players: players})
		for seat, more := state.Next(); more; seat, more = state.Next() {
			if request := Find("cmimc", name).Open(seat).Request(state.View()); !json.Valid(request) {
				t.Fatalf("%s", request)
			}
			gametest.Answer(t, state, state.Choices()[0].Move)
		}
	}
}

func FuzzOutputIsHeldInBoundedMemory(f *testing.F) {
	f.Add("[1, 2]\nx", 3)
	f.Add("no answer\n", 2000)
	f.Fuzz(func(t *testing.T, chunk string, times int) {
		for _, d := range all {
			if d.Greets {
				continue
			}
			wire := d.Open(0)
			if moves(wire, slices.Repeat([]string{chunk}, min(max(times, 0), 2000))...); len(wire.Pending()) > protocol.MaxAnswer {
				t.Errorf("%s holds %d bytes", d.Name, len(wire.Pending()))
			}
		}
	})
}

// BenchmarkMove is the whole of a wire's work for one move. scripts/bench sets it beside the referee's.
func BenchmarkMove(b *testing.B) {
	answers := map[string]string{"tank": "0\n", "tron": "2\n", "bet": "7\n", "scotty": "[1, 1]\n", "spaceships": "[1, 2]\n"}
	for _, d := range all {
		if d.Greets {
			continue
		}
		b.Run(d.Name+"-"+d.Game, func(b *testing.B) {
			g, _ := games.Find(d.Game)
			view := gametest.Start(b, g, game.Setup{Players: max(g.MinPlayers, g.UsualPlayers)}).View()
			wire, answer := d.Open(1), []byte(answers[d.Game])
			for b.Loop() {
				wire.Request(view)
				wire.Feed(answer)
				text, _ := wire.Next()
				if _, err := wire.Move(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
