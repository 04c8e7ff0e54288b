package tronai

import (
	"testing"

	"pgregory.net/rapid"

	"botmatch/bots/internal/botkit"
)

func TestChambersFillsARegionExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := classic{board: *loadBoard(t, drawRegion(t), 0), budget: botkit.Effort{Work: 1 << 30}.Begin(1)}
		s.surveyor = newSurveyor(len(s.cells), len(s.cells))
		want, got := longestPath(&s.board), 0
		for moves := s.moves(nil); len(moves) > 0; moves = s.moves(nil) {
			s.play(s.deepen(moves, s.fillAfter))
			s.mover = 0
			got++
		}
		if got != want {
			t.Fatalf("it made %d moves, but a path of %d exists", got, want)
		}
	})
}
