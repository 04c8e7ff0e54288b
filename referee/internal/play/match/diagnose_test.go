package match

import (
	"strings"
	"testing"

	"botmatch/referee/internal/play/engine"
)

func TestHintsForMalformedMoves(t *testing.T) {
	for _, c := range []struct{ game, got, hint string }{
		{"tron", "move UP", "in capitals"},
		{"tron", "MOVE up", "in capitals"},
		{"tron", "MOVE None", ""},
		{"connect4", "MOVE four", ""},
		{"tron", "up", "begins with the word MOVE"},
		{"connect4", "3", "begins with the word MOVE"},
		{"tron", "3", "debug text"},
		{"tron", "MOVEUP", "a space"},
		{"connect4", "MOVE: 3", "a space"},
		{"tron", "MOVES 3", "debug text"},
		{"tron", "OK", "another message"},
		{"tron", "MOVE UP\r\nMOVE UP\r\n", "empty line is missing"},
		{"tron", "MOVE UP\ndone", "debug text"},
	} {
		ledger, err := NewLedger(Spec{Game: c.game, Seats: make([]Seat, 2)}, engine.Conversation{})
		if err != nil {
			t.Fatal(err)
		}
		b := &bot{match: &live{Ledger: ledger}, turn: 1, expected: ledger.Game.Answer}
		if hint := b.malformed(c.got, "").Hint; !strings.Contains(hint, c.hint) || c.hint == "" && hint != "" {
			t.Errorf("%q in %s: got the hint %q, want %q", c.got, c.game, hint, c.hint)
		}
	}
}
