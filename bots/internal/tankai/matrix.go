package tankai

import (
	"math/rand/v2"

	"botmatch/referee/game/tank"
)

// matrix holds the value of each own move against each of the enemy's.
type matrix [tank.Moves][tank.Moves]int

// mix weighs the three moves. No weight is negative, and their sum is above 0.
type mix [tank.Moves]int

func (x mix) total() int { return x[0] + x[1] + x[2] }

func (x mix) draw(rng *rand.Rand) (m tank.Move) {
	for lot := rng.IntN(x.total()); lot >= x[m]; m++ {
		lot -= x[m]
	}
	return m
}

// guarantee is what a mix scores against the enemy's best answer to it.
func (q *matrix) guarantee(x mix) int {
	against := func(theirs int) int { return x[0]*q[0][theirs] + x[1]*q[1][theirs] + x[2]*q[2][theirs] }
	return min(against(0), against(1), against(2)) / x.total()
}

// solve returns the mix with the best guarantee, which is the value of the game.
// It is one move, or two that leave the enemy indifferent between two answers,
// or three that leave it indifferent among all.
func (q *matrix) solve() (best mix, value int) {
	first, ceiling := 0, max(q[0][0], q[1][0], q[2][0])
	value = min(q[0][0], q[0][1], q[0][2])
	for i := 1; i < len(q); i++ {
		if floor := min(q[i][0], q[i][1], q[i][2]); floor > value {
			first, value = i, floor
		}
		ceiling = min(ceiling, max(q[0][i], q[1][i], q[2][i]))
	}
	best[first] = 1
	if value == ceiling {
		return best, value
	}
	try := func(x mix) {
		if x.total() < 0 {
			x = mix{-x[0], -x[1], -x[2]}
		}
		if min(x[0], x[1], x[2]) >= 0 && x.total() > 0 {
			if guaranteed := q.guarantee(x); guaranteed > value {
				best, value = x, guaranteed
			}
		}
	}
	var gaps [tank.Moves]mix // for each pair of answers, how much they differ against each own move
	for pair := range gaps {
		gap := &gaps[pair]
		for mine := range gap {
			gap[mine] = q[mine][pair] - q[mine][(pair+1)%len(q)]
		}
		try(mix{gap[1], -gap[0], 0})
		try(mix{0, gap[2], -gap[1]})
		try(mix{-gap[2], 0, gap[0]})
	}
	a, b := gaps[0], gaps[1]
	try(mix{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]})
	return best, value
}
