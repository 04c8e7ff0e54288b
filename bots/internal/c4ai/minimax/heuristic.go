package minimax

import (
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/solver"
)

// Points for a line of four cells that the other player is not in, and for an open cell that would complete one.
const (
	lineWithOne   = 1
	lineWithTwo   = 4
	lineWithThree = 10

	anyThreat      = 8
	favouredThreat = 30 // besides, on the rows that its owner gets when the board fills up
	stackedThreats = 40 // besides, for one right above another

	halfway = 50 // the lead in points that is worth half a win
)

// countLines compares the lines that each player can still complete.
func countLines(b board.Board) int { return squash(lineLead(b)) }

// weighThreats plays out forced moves, and then adds threats to [countLines].
func weighThreats(b board.Board) int {
	own, other := board.Threats(b.Own)&^b.Taken, board.Threats(b.Other())&^b.Taken
	moves := b.SafeMoves(other)
	switch {
	case b.Taken == board.All:
		return 0
	case own&b.Moves() != 0:
		return maxHeuristic
	case moves == 0:
		return -maxHeuristic
	case moves&(moves-1) == 0:
		return -weighThreats(b.Play(moves))
	}
	ceiling := solver.Ceiling(b, other)
	if ceiling < 0 {
		return -maxHeuristic
	}
	favoured := b.FavouredRows()
	lead := lineLead(b) + threatPoints(own&^(other<<1), favoured) - threatPoints(other&^(own<<1), ^favoured)
	if ceiling == 0 {
		lead = min(lead, 0)
	}
	return squash(lead)
}

func threatPoints(threats, favoured uint64) int {
	return anyThreat*bits.OnesCount64(threats) +
		favouredThreat*bits.OnesCount64(threats&favoured) +
		stackedThreats*bits.OnesCount64(threats&(threats>>1))
}

func lineLead(b board.Board) int { return linePoints(b.Own, b.Other()) - linePoints(b.Other(), b.Own) }

// linePoints scores all the lines of a direction at once, each by its first cell.
func linePoints(own, other uint64) (points int) {
	free := board.All &^ other
	for _, step := range [...]uint{1, 7, 8, 9} {
		lines := board.Fours(free, step)
		a, b, c, d := own&lines, own>>step&lines, own>>(2*step)&lines, own>>(3*step)&lines
		odd, twoOrMore := a^b^c^d, a&b|c&d|(a|b)&(c|d)
		points += lineWithOne*bits.OnesCount64(odd&^twoOrMore) +
			lineWithTwo*bits.OnesCount64(twoOrMore&^odd) +
			lineWithThree*bits.OnesCount64(odd&twoOrMore)
	}
	return points
}

// squash takes a lead in points to a value strictly between a loss and a win.
func squash(lead int) int { return maxHeuristic * lead / (max(lead, -lead) + halfway) }
