package tankai

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/tank"
)

const (
	longestMatch = 164 // turns
	lifeWorth    = 100 // in steps from the centre
	winWorth     = 10_000
)

// Minimax searches depth turns ahead with alpha-beta, as if the enemy saw each
// of its moves before answering. It draws lots among equally good moves.
func Minimax(depth int, rng *rand.Rand) botkit.Player {
	depth = min(depth, longestMatch)
	search := minimax{stack: make([]tank.Position, depth)}
	return player(func(p *tank.Position) tank.Move {
		best, bestScore := tank.Forward, math.MinInt
		for _, m := range rng.Perm(int(tank.Moves)) {
			if score := search.reply(p, tank.Move(m), depth, bestScore, math.MaxInt); score > bestScore {
				best, bestScore = tank.Move(m), score
			}
		}
		return best
	})
}

type minimax struct {
	stack []tank.Position // a scratch position for each depth
}

// choose is the score of the best own move.
func (s minimax) choose(p *tank.Position, depth, alpha, beta int) int {
	for m := tank.Forward; m < tank.Moves && alpha < beta; m++ {
		alpha = max(alpha, s.reply(p, m, depth, alpha, beta))
	}
	return alpha
}

// reply is the score of an own move after the enemy's best answer.
func (s minimax) reply(p *tank.Position, mine tank.Move, depth, alpha, beta int) int {
	next := &s.stack[depth-1]
	for m := tank.Forward; m < tank.Moves && alpha < beta; m++ {
		switch over := p.Advance(next, [2]tank.Move{me: mine, foe: m}); {
		case over:
			beta = min(beta, verdict(next.Tanks[me].Life, next.Tanks[foe].Life)*(winWorth+depth))
		case depth == 1:
			own, other := next.Tanks[me], next.Tanks[foe]
			beta = min(beta, lifeWorth*(own.Life-other.Life)+offCentre(other.At)-offCentre(own.At))
		default:
			beta = min(beta, s.choose(next, depth-1, alpha, beta))
		}
	}
	return beta
}

// verdict is 1, 0 or -1 for a match that has ended with these lives.
func verdict(own, other int) int {
	return max(-1, min(1, max(own, 0)-max(other, 0)))
}
