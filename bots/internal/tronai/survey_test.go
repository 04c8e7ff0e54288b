package tronai

import (
	"testing"

	"pgregory.net/rapid"
)

func scouted(b *board) (v survey) {
	s := newScout(b)
	s.load(b)
	s.survey(b, &v)
	return v
}

// drawBoard draws a board of any shape that a scout takes, with cells from an alphabet.
func drawBoard(t *rapid.T, alphabet string) []string {
	width := rapid.SampledFrom([]int{2, 5, 15, 16, 20, 31, 32, longestLane}).Draw(t, "width")
	cells := rapid.SliceOfN(rapid.SampledFrom([]byte(alphabet)), width, 250).Draw(t, "cells")
	return drawHeads(t, cells[:min(len(cells)/width, longestLane)*width], width)
}

func TestScoutAgreesWithASurveyCellByCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawBoard(t, "       x#"), rapid.IntRange(0, 1).Draw(t, "mover"))
		b.speed = rapid.IntRange(0, 3).Draw(t, "speed")
		var want survey
		newVast(newSurveyor(len(b.cells), len(b.cells))).survey(b, &want)
		got := scouted(b)
		got.own.held, got.other.held = want.own.held, want.other.held // a scout does not count the way to the front
		if got != want {
			t.Fatalf("got  %+v\nwant %+v", got, want)
		}
	})
}

func TestScoutFollowsTheMovesSinceItWasLoaded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawBoard(t, "          x#@^*!"), 0)
		s := newScout(b)
		s.load(b)
		for moves := b.moves(nil); len(moves) > 0 && len(b.changes) < 40; moves = b.moves(nil) {
			b.play(rapid.SampledFrom(moves).Draw(t, "move"))
			var got survey
			s.survey(b, &got)
			var fresh board
			fresh.copyFrom(b)
			if want := scouted(&fresh); got != want {
				t.Fatalf("got  %+v\nwant %+v", got, want)
			}
		}
	})
}

func TestWhatPowerUpsAllow(t *testing.T) {
	for name, c := range map[string]struct {
		drawing, armor string
		measure        func(side) int
		want           int
	}{
		"a speed wins two cells of a corridor": {`
			###############
			#1^          2#
			###############`, "0", func(s side) int { return s.dash }, 2},
		"armor reaches cells before their owner": {`
			#############
			#1x        2#
			#############`, "1", func(s side) int { return s.breach }, 4},
		"armor that must be fetched opens one barrier and not two": {`
			#############
			#1@x  x   #2#
			#############`, "0", func(s side) int { return s.pockets }, 2},
		"a bomb gives back what is in range, up to a wall": {`
			#############
			#1 !xx#x  #2#
			#############`, "0", func(s side) int { return s.refund }, 4},
		"a bomb opens a way to the opponent": {`
			#############
			#1!x       2#
			#############`, "0", func(s side) int { return s.blast }, 3},
		"a trap would cut a corridor": {`
			#############
			#1        ###
			#############
			#############
			#2*         #
			#############`, "0", func(s side) int { return s.exposure }, 6},
	} {
		if got := c.measure(scouted(loadBoard(t, requestLines(c.drawing, "ARMOR "+c.armor+" 0"), 0)).own); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
