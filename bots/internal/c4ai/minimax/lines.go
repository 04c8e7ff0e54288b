package minimax

import (
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
)

// Points for a line of four cells that the other player is not in.
const (
	lineWithOne   = 1
	lineWithTwo   = 4
	lineWithThree = 10

	plainHalfway = 50 // the lead in points that is worth half a win
)

// countLines compares the lines that each player can still complete.
func countLines(b board.Board) int { return squash(linePoints(b)-linePoints(b.Play(0)), plainHalfway) }

func linePoints(b board.Board) (points int) {
	for _, step := range [...]uint{1, 7, 8, 9} {
		l := openLines(b, step)
		points += lineWithOne*bits.OnesCount64(l.begun&^l.half) +
			lineWithTwo*bits.OnesCount64(l.half&^l.odd) +
			lineWithThree*bits.OnesCount64(l.half&l.odd)
	}
	return points
}

// lines holds the first cells of lines, by how many of the mover's pieces are in them.
type lines struct {
	begun, half, odd uint64 // one or more, two or more, one or three
}

// openLines finds all the lines of a direction that the other player is not in.
func openLines(position board.Board, step uint) lines {
	own, open := position.Own, board.Fours(board.All&^position.Other(), step)
	a, b, c, d := own&open, own>>step&open, own>>(2*step)&open, own>>(3*step)&open
	return lines{begun: a | b | c | d, half: a&b | c&d | (a|b)&(c|d), odd: a ^ b ^ c ^ d}
}

// squash takes a lead in points to a value strictly between a loss and a win.
func squash(lead, halfway int) int { return maxHeuristic * lead / (max(lead, -lead) + halfway) }
