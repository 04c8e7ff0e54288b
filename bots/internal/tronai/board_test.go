package tronai

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/game/tron"
)

// requestLines turns a drawing, indented by tabs, into a request. Keys go in front of it.
func requestLines(drawing string, keys ...string) []string {
	rows := strings.Split(strings.TrimSpace(strings.ReplaceAll(drawing, "\t", "")), "\n")
	return slices.Concat(keys, []string{"BOARD"}, rows)
}

// emptyRoom has a side that includes its walls, and player 2 opposite player 1.
func emptyRoom(side int, first game.Point) string {
	rim := strings.Repeat("#", side) + "\n"
	text := []byte(rim + strings.Repeat("#"+strings.Repeat(" ", side-2)+"#\n", side-2) + rim)
	at := first.Y*len(rim) + first.X
	text[at], text[len(text)-2-at] = '1', '2'
	return string(text)
}

// drawSmallBoard draws four rows of cells from the contents. Up to a width of 6, trying every line on it is quick.
func drawSmallBoard(t *rapid.T, contents string, width int) []string {
	return drawHeads(t, rapid.SliceOfN(rapid.SampledFrom([]byte(contents)), 4*width, 4*width).Draw(t, "cells"), width)
}

// drawHeads puts the players on two of the cells, and returns a request with their rows inside a wall.
func drawHeads(t *rapid.T, cells []byte, width int) []string {
	heads := rapid.SliceOfNDistinct(rapid.IntRange(0, len(cells)-1), 2, 2, rapid.ID).Draw(t, "heads")
	cells[heads[0]], cells[heads[1]] = '1', '2'
	rim := strings.Repeat("#", width+2)
	lines := []string{"BOARD", rim}
	for row := range slices.Chunk(cells, width) {
		lines = append(lines, "#"+string(row)+"#")
	}
	return append(lines, rim)
}

func loadBoard(t rapid.TB, lines []string, mover int) *board {
	t.Helper()
	position, err := tron.Parse(lines)
	if err != nil {
		t.Fatal(err)
	}
	b := new(board)
	b.load(position, mover)
	return b
}

func samePosition(a, b *board) bool {
	x, y := a.status, b.status
	x.hash, y.hash = 0, 0
	return x == y && slices.Equal(a.cells, b.cells) && slices.Equal(a.solid, b.solid)
}

func TestBoardFollowsTheRules(t *testing.T) {
	m := game.Map{Name: "crowded", Text: "##########\n#1? ? ?x #\n#? ?#? ?x#\n# x? ?x ?#\n#? ?#? ? #\n#x? ? ? 2#\n##########"}
	rapid.Check(t, func(rt *rapid.T) {
		state := gametest.Start(t, tron.Game, game.Setup{Players: 2, Seed: rapid.Uint64().Draw(rt, "seed"), Map: m})
		for seat, ok := state.Next(); ok; {
			lines := gametest.Lines(state)
			b := loadBoard(rt, lines, seat)
			key, moves := b.key(), b.moves(nil)
			if len(moves) == 0 {
				_ = state.Play(game.Direction(rapid.IntRange(0, 3).Draw(rt, "crash")).String())
				if state.InPlay(seat) {
					rt.Fatalf("the rules allow a move that the board lacks:\n%s", strings.Join(lines, "\n"))
				}
				return
			}
			d := rapid.SampledFrom(moves).Draw(rt, "move")
			before := b.play(d)
			_ = state.Play(d.String())
			seat, ok = state.Next()
			leftToChance := b.undrawn
			if !ok || b.key() == key || !leftToChance && !samePosition(b, loadBoard(rt, gametest.Lines(state), seat)) {
				rt.Fatalf("%v is misplayed in\n%s", d, strings.Join(lines, "\n"))
			}
			if b.undo(before); b.key() != key || !samePosition(b, loadBoard(rt, lines, before.mover)) {
				rt.Fatalf("%v is not taken back in\n%s", d, strings.Join(lines, "\n"))
			}
		}
	})
}

func TestKeysAgreeFromMoveToMove(t *testing.T) {
	played := loadBoard(t, requestLines("######\n#1!x #\n#   2#\n######"), 0)
	played.rehash()
	start := played.key()
	played.play(game.Right)
	played.play(game.Left)
	loaded := loadBoard(t, requestLines("######\n# 1  #\n#  2x#\n######"), 0)
	loaded.rehash()
	if played.key() != loaded.key() || played.key() == start {
		t.Errorf("%x at the start, %x when played and %x when loaded", start, played.key(), loaded.key())
	}
}
