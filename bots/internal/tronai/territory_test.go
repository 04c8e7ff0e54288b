package tronai

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
)

func TestFillCountsOnlyWhatOnePathCanVisit(t *testing.T) {
	for name, c := range map[string]struct {
		drawing     string
		cells, fill int
	}{
		"one of two dead ends": {`
			##########
			#  1   #2#
			##########`, 5, 3},
		"the scarcer colour": {`
			#######
			# 1 #2#
			#   ###
			#   ###
			#######`, 8, 7},
		"a room, then one of the two behind it": {`
			###########
			#1 #    #2#
			#       ###
			## ########
			#  ########
			###########`, 15, 11},
	} {
		b := loadBoard(t, requestLines(c.drawing), 0)
		if got := newSurveyor(len(b.cells), len(b.cells)).measureAlone(b); got.cells != c.cells || got.fill != c.fill {
			t.Errorf("%s: %d cells and a fill of %d, want %d and %d", name, got.cells, got.fill, c.cells, c.fill)
		}
	}
}

func TestARoomBehindIsNotHeldWhileTheFrontIsOpen(t *testing.T) {
	b := loadBoard(t, requestLines(`
		###############
		#   ###########
		#   ###########
		#  1#########2#
		## ########## #
		##            #
		###############`), 0)
	var v survey
	newVast(newSurveyor(len(b.cells), len(b.cells))).survey(b, &v)
	if v.apart() || v.own.front != 1 || v.own.fill != 14 || v.own.held != 8 || v.other.cells != 7 {
		t.Errorf("%+v", v)
	}
}

// drawRegion draws a small plain board on which seat 1 is alone.
func drawRegion(t *rapid.T) []string {
	const width, height = 6, 4
	cells := rapid.SliceOfN(rapid.SampledFrom([]byte("   x")), width*height, width*height).Draw(t, "cells")
	cells[rapid.IntRange(0, len(cells)-1).Draw(t, "head")] = '1'
	rim := strings.Repeat("#", width+2)
	lines := []string{"BOARD", rim, "#2" + rim[2:], rim}
	for y := range height {
		lines = append(lines, "#"+string(cells[y*width:][:width])+"#")
	}
	return append(lines, rim)
}

// longestPath tries every path.
func longestPath(b *board) (longest int) {
	for _, d := range b.moves(make([]game.Direction, 0, game.Directions)) {
		before := b.play(d)
		b.mover = before.mover
		longest = max(longest, 1+longestPath(b))
		b.undo(before)
	}
	return longest
}

// The one-player search stops when its plan equals fill, so that must be a true bound.
func TestFillIsNeverTooLow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawRegion(t), 0)
		got := newSurveyor(len(b.cells), len(b.cells)).measureAlone(b)
		if longest := longestPath(b); got.fill < longest || got.fill > got.cells {
			t.Fatalf("a fill of %d in %d cells, with a path of %d", got.fill, got.cells, longest)
		}
	})
}
