package tankai

import "botmatch/referee/game/tank"

// fear is how well the own tank stands: lifeFear for each life that it leads by, and 1 for each step that it is nearer to the centre.
type fear int8

// These pack lives and steps into a byte, so that no number of steps outweighs a life.
const (
	lifeFear     = 16
	mostGround   = lifeFear/2 - 1
	decisiveFear = (tank.Lives + 1) * lifeFear
)

// lives leaves out the steps.
func (f fear) lives() int { return (int(f) + decisiveFear + mostGround) / lifeFear }

// fears are what an enemy sees that searches 1, 2, 3 or 4 turns ahead, supposing that the own
// tank always guesses right. They tell a trap that such an enemy will see from one that it will not.
type fears [4]fear

func steady(f fear) fears { return fears{f, f, f, f} }

// standing is the fears in a position that is searched no further.
func standing(n *node) fears {
	lead := max(-tank.Lives, min(tank.Lives, n.lead()))
	if n.over {
		return steady(fear(decisiveFear * max(-1, min(1, lead))))
	}
	return steady(fear(lifeFear*lead + max(-mostGround, min(mostGround, n.ground()))))
}

// leastOf lets the enemy choose its best move for each depth.
func leastOf(byMove *[tank.Moves]fears) (least fears) {
	for turn := range least {
		least[turn] = min(byMove[0][turn], byMove[1][turn], byMove[2][turn])
	}
	return least
}
