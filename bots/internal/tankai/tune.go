package tankai

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tuned"
	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

// lossInWins is how many wins the tuning gives up to avoid one loss.
const lossInWins = 4

// Tune returns temper.txt. Each step tries two tempers with so much work, from one start and against one enemy, both drawn at random.
// A path wanders where the numbers hardly matter, so its end replaces the first guess only if it does clearly better on fresh starts.
func Tune(steps, work int, rng *rand.Rand) []byte {
	guess := []float64{150, 15, 0.6, 0.667, 5, 2, 0.3}
	scaled := func(doublings []float64) (weights []float64) {
		for i, d := range doublings {
			weights = append(weights, guess[i]*math.Exp2(d))
		}
		return weights
	}
	lead := func(a, b []float64) float64 {
		start, seed := anyStart(rng), rng.Uint64()
		reward := func(doublings []float64) float64 {
			c := newChampion(DefaultTrust, botkit.Effort{Work: work}, botkit.NewRand(seed), temperOf(scaled(doublings)))
			result := float64(duel(start, c.choose, anyEnemy(botkit.NewRand(^seed))))
			return min(result, lossInWins*result)
		}
		return reward(a) - reward(b)
	}
	first := make([]float64, len(guess))
	best := tuned.Evolution{Steps: steps, Nudge: 0.5, Rate: 0.02}.Evolve(first, rng, lead)
	var sum, squares float64
	for range steps / 2 {
		gain := lead(best, first)
		sum, squares = sum+gain, squares+gain*gain
	}
	if sum <= 1.96*math.Sqrt(squares) {
		best = first
	}
	return temperTable().Format(scaled(best))
}

// anyStart puts the tanks on two cells of the map.
func anyStart(rng *rand.Rand) tank.Position {
	p := tank.Position{Turn: 1}
	for p.Tanks[0].At == p.Tanks[1].At {
		for seat := range p.Tanks {
			at := game.Point{X: rng.IntN(tank.Size), Y: rng.IntN(tank.Size)}
			p.Tanks[seat] = tank.Tank{Pose: tank.Pose{At: at, Heading: game.Direction(rng.IntN(int(game.Directions)))}, Life: tank.Lives}
		}
	}
	return p
}

// anyEnemy searches 1 to 4 turns ahead. In a share of its moves, which may be none or all, it only dodges and aims.
func anyEnemy(rng *rand.Rand) func(*node) tank.Move {
	depth, hasty := 1+rng.IntN(4), 2*rng.Float64()-0.5
	return func(n *node) tank.Move {
		if rng.Float64() < hasty {
			return dodge(n)
		}
		return minimaxMoves(n, depth).draw(rng)
	}
}

// duel plays a match out, and returns 1 if the first tank wins, -1 if it loses, and 0 for a draw.
func duel(p tank.Position, first, second func(*node) tank.Move) int {
	for over := false; !over; {
		var next tank.Position
		over = p.Advance(&next, [2]tank.Move{first(new(newNode(&p, 0))), second(new(newNode(&p, 1)))})
		p = next
	}
	return max(-1, min(1, new(newNode(&p, 0)).lead()))
}
