// Package tankai holds the strategies for Tank War.
//
// [Best] solves each turn ahead as a 3 by 3 matrix game (search.go, matrix.go).
// Perfect play gives no reason to aim at one cell over another, so the values
// lean toward what it has learnt of the enemy's habits (profile.go), among them how
// far ahead it sees. On the last 4 by 4 map, proofs rule out every move that could lose (endgame.go).
// [Tune] fits the numbers by which it judges (temper.go).
package tankai

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game/tank"
)

// player turns a choice of move into a player.
func player(choose func(*node) tank.Move) botkit.Player {
	return func(request protocol.Request) (string, error) {
		position, err := tank.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		seat := slices.Index(tank.Game.Seats, request.Seat)
		if seat < 0 {
			return "", fmt.Errorf("seat %q is neither A nor B", request.Seat)
		}
		return choose(new(newNode(&position, seat))).String(), nil
	}
}

// moveSet has a bit for each move.
type moveSet uint8

const anyMove moveSet = 1<<tank.Moves - 1

func (s moveSet) has(m tank.Move) bool { return s&(1<<m) != 0 }

func (s moveSet) size() int { return bits.OnesCount8(uint8(s)) }

// draw picks a move from a set that is not empty.
func (s moveSet) draw(rng *rand.Rand) tank.Move {
	for range rng.IntN(s.size()) {
		s &= s - 1
	}
	return tank.Move(bits.TrailingZeros8(uint8(s)))
}

// Random plays each of the three moves equally often.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(*node) tank.Move { return anyMove.draw(rng) })
}

// Forward never turns.
func Forward() botkit.Player {
	return player(func(*node) tank.Move { return tank.Forward })
}

// Dodge looks one turn ahead. It keeps out of the bullets' way; failing any
// such worry, it gets inside the border; and failing that, it aims at the enemy.
func Dodge() botkit.Player { return player(dodge) }

func dodge(n *node) (best tank.Move) {
	var f fork
	f.open(n)
	var worries [tank.Moves][3]int // most urgent first
	for m, after := range f.sides[me] {
		stray := 0
		if after.astray {
			stray = 1 + int(after.offCentre)
		}
		miss := aimError(after.pose.bearing(n.sides[foe].pose))
		worries[m] = [3]int{int(after.hits), stray, miss}
		if slices.Compare(worries[m][:], worries[best][:]) < 0 {
			best = tank.Move(m)
		}
	}
	return best
}

// Minimax searches depth turns ahead with alpha-beta, as if the enemy saw each
// of its moves before answering. It draws lots among equally good moves.
func Minimax(depth int, rng *rand.Rand) botkit.Player {
	return player(func(n *node) tank.Move { return minimaxMoves(n, depth).draw(rng) })
}

// The scores of minimax, in steps from the centre.
const (
	lifeSteps = 100
	winSteps  = 10_000
)

// minimaxMoves returns the moves with the best score.
func minimaxMoves(n *node, depth int) (best moveSet) {
	var f fork
	f.open(n)
	bestScore := math.MinInt + 1
	for m := range tank.Moves {
		if score := minimise(&f, m, depth, bestScore-1, math.MaxInt); score > bestScore {
			best, bestScore = 1<<m, score
		} else if score == bestScore {
			best |= 1 << m
		}
	}
	return best
}

// maximise is the score of the best own move. It tries them from the centre outward, which prunes more.
func maximise(n node, depth, alpha, beta int) int {
	var f fork
	f.open(&n)
	for _, m := range f.inward(me) {
		alpha = max(alpha, minimise(&f, m, depth, alpha, beta))
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// minimise is the score of an own move after the enemy's best answer.
func minimise(f *fork, mine tank.Move, depth, alpha, beta int) int {
	var next node
	for _, theirs := range f.inward(foe) {
		switch f.play(&next, mine, theirs); {
		case next.over:
			beta = min(beta, max(-1, min(1, next.lead()))*(winSteps+depth))
		case depth == 1:
			beta = min(beta, lifeSteps*next.lead()+int(next.sides[foe].offCentre-next.sides[me].offCentre))
		default:
			beta = min(beta, maximise(next, depth-1, alpha, beta))
		}
		if alpha >= beta {
			break
		}
	}
	return beta
}

// inward lists a tank's moves, first the one that leads nearest to the centre.
func (f *fork) inward(who int) [tank.Moves]tank.Move {
	after := &f.sides[who]
	switch forward, left, right := after[tank.Forward].offCentre, after[tank.Left].offCentre, after[tank.Right].offCentre; {
	case forward <= min(left, right):
		return [...]tank.Move{tank.Forward, tank.Left, tank.Right}
	case left < right:
		return [...]tank.Move{tank.Left, tank.Forward, tank.Right}
	}
	return [...]tank.Move{tank.Right, tank.Forward, tank.Left}
}
