package match

import (
	"slices"
	"testing"

	"botmatch/referee/internal/play/engine"
)

func TestRanks(t *testing.T) {
	killed := &Fault{}
	for _, c := range []struct {
		name    string
		players []Player
		ranks   []int
		winner  string
	}{
		{"equal scores share", []Player{{Score: 5}, {Score: 5}, {Score: 1}}, []int{1, 1, 3}, ""},
		{"killed below all", []Player{{Score: 9, Fault: killed}, {Seat: "B", Score: 1}, {Score: 2, Fault: killed}}, []int{2, 1, 3}, "B"},
		{"alone", []Player{{Seat: "A"}}, []int{1}, "A"},
		{"alone and killed", []Player{{Seat: "A", Score: 3, Fault: killed}}, []int{1}, ""},
	} {
		r := Result{Players: c.players}
		r.rank(func(seat int) bool { return c.players[seat].Fault != nil })
		var ranks []int
		for _, p := range r.Players {
			ranks = append(ranks, p.Rank)
		}
		if !slices.Equal(ranks, c.ranks) || (r.Winner == nil) != (c.winner == "") || r.Winner != nil && *r.Winner != c.winner {
			t.Errorf("%s: ranks %v, winner %v", c.name, ranks, r.Winner)
		}
	}
}

func TestWhoResignsDoesNotWin(t *testing.T) {
	for seed := range uint64(8) {
		l, err := NewLedger(Spec{Game: "spaceships", Seed: seed, Options: map[string]string{"turns": "1"}, Seats: make([]Seat, 2)}, engine.Conversation{})
		if err != nil {
			t.Fatal(err)
		}
		for seat, kind := range []StepKind{Resigned, Late} {
			if err := l.Apply(&Step{Turn: 1, Seat: seat, Kind: kind, Fault: map[StepKind]*Fault{Late: {}}[kind]}); err != nil {
				t.Fatal(err)
			}
		}
		if r := l.Result(); r.Winner == nil || *r.Winner != r.Players[1].Seat {
			t.Errorf("seed %d: %+v", seed, r)
		}
	}
}

// A change here would change the matches of every repeatable bot, and so break golden files.
func TestBotSeedIsStable(t *testing.T) {
	if got := botSeed(7, "A", "tankbot"); got != 1046691622 {
		t.Errorf("got %d", got)
	}
}
