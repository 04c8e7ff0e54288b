package tankai

import (
	"flag"
	"math/rand/v2"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

// These tests show what can be won from minimax:4, and that the champion wins it.
var (
	trapMatches = flag.Int("trap-matches", 6, "how many matches the champion plays against minimax:4 from each kind of start")
	largerMaps  = flag.Bool("larger-maps", false, "solve the play against minimax:4 on larger maps too, which takes a minute or two")
)

// afterMinimax visits the positions after an own move, one for each answer among which minimax:4 draws lots.
func afterMinimax(n node, visit func(mine tank.Move, next node, chance float64)) {
	flipped := n
	flipped.sides[me], flipped.sides[foe] = n.sides[foe], n.sides[me]
	answers := minimaxMoves(&flipped, 4)
	var f fork
	f.open(&n)
	for pair := range tank.Moves * tank.Moves {
		if mine, theirs := pair/tank.Moves, pair%tank.Moves; answers.has(theirs) {
			var next node
			f.play(&next, mine, theirs)
			visit(mine, next, 1/float64(answers.size()))
		}
	}
}

// exploiter knows how minimax:4 plays, all but the lots that it draws.
type exploiter struct {
	deficit int // the most lives by which it will fall behind
	known   map[uint64]float64
}

// chance is the highest chance of a win.
func (e exploiter) chance(n node) float64 {
	switch {
	case n.over && n.lead() > 0:
		return 1
	case n.over || n.lead() < -e.deficit:
		return 0
	}
	if _, ok := e.known[n.key()]; !ok {
		var byMove [tank.Moves]float64
		afterMinimax(n, func(mine tank.Move, next node, chance float64) { byMove[mine] += chance * e.chance(next) })
		e.known[n.key()] = max(byMove[0], byMove[1], byMove[2])
	}
	return e.known[n.key()]
}

// placings lists the ways to put the own tank inside a border, and the enemy on one of the four middle cells, for which minimax makes.
func placings(turn, border int) (list []node) {
	for _, own := range tanksInside(border) {
		for _, other := range tanksInside(tank.Size/2 - 1) {
			if own.At != other.At {
				list = append(list, newNode(&tank.Position{Turn: turn, Border: border, Tanks: [2]tank.Tank{own, other}}, 0))
			}
		}
	}
	return list
}

func tanksInside(border int) (list []tank.Tank) {
	side := tank.Size - 2*border
	for i := range side * side * int(game.Directions) {
		at := game.Point{X: border + i%side, Y: border + i/side%side}
		list = append(list, tank.Tank{Pose: tank.Pose{At: at, Heading: game.Direction(i / side / side)}, Life: tank.Lives})
	}
	return list
}

// colours is 0 for tanks on one chessboard colour, and otherwise 1. No move changes it.
func colours(n *node) int {
	ahead, aside := n.sides[me].pose.bearing(n.sides[foe].pose)
	return (ahead + aside) & 1
}

func TestTheBestChanceAgainstMinimax(t *testing.T) {
	if testing.Short() {
		t.Skip("CPU-heavy")
	}
	level, reckless := exploiter{0, map[uint64]float64{}}, exploiter{tank.Lives, map[uint64]float64{}}
	cases := []struct {
		exploiter
		border int
	}{{level, 8}, {reckless, 8}, {level, 7}, {reckless, 7}, {level, 6}}
	if !*largerMaps {
		cases = cases[:1]
	}
	for _, c := range cases {
		var most [2]float64
		turn := c.border*tank.ShrinkEvery + 1
		for _, n := range placings(turn, c.border) {
			most[colours(&n)] = max(most[colours(&n)], c.chance(n))
		}
		t.Logf("from turn %d, up to %d lives behind: at most %.4f on one colour, and %.4f on two", turn, c.deficit, most[0], most[1])
		if most[0] != 0 || most[1] < 0.25 || most[1] > 0.26 {
			t.Fail()
		}
	}
}

// The map is kept from shrinking, so the positions repeat with the firing, and all with level lives can be visited.
func TestMinimaxNeverFallsBehindInTheOpen(t *testing.T) {
	if !*largerMaps {
		t.Skip("needs -larger-maps")
	}
	seen := map[uint64]bool{}
	for queue := placings(1, 0); len(queue) > 0; {
		n := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		afterMinimax(n, func(_ tank.Move, next node, _ float64) {
			next.turn = (next.turn-1)%tank.FireEvery + 1
			if next.lead() > 0 {
				t.Fatalf("it is behind after %+v", n)
			}
			if !next.over && next.lead() == 0 && !seen[next.key()] {
				seen[next.key()], queue = true, append(queue, next)
			}
		})
	}
	t.Logf("in none of %d positions", len(seen))
}

// against plays the champion from some starts. It spends little but on the 4 by 4 map, where the traps are.
func against(t *testing.T, endgameWork int, start func(*rand.Rand) tank.Position) (wins int) {
	t.Helper()
	if testing.Short() {
		t.Skip("CPU-heavy")
	}
	for seed := range uint64(*trapMatches) {
		rng := botkit.NewRand(seed)
		c := newChampion(DefaultTrust, botkit.Effort{Work: endgameWork}, rng, loadTemper())
		thrifty := func(n *node) tank.Move {
			c.effort.Work = 1500
			if n.border == endgameBorder {
				c.effort.Work = endgameWork
			}
			return c.choose(n)
		}
		result := duel(start(rng), thrifty, func(n *node) tank.Move { return minimaxMoves(n, 4).draw(rng) })
		if result < 0 {
			t.Errorf("seed %d is lost", seed)
		}
		wins += max(result, 0)
	}
	t.Logf("%d wins in %d", wins, *trapMatches)
	return wins
}

func TestBestTrapsMinimaxFromUnlikeColours(t *testing.T) {
	wins := against(t, 200_000, func(rng *rand.Rand) tank.Position {
		x, y := rng.IntN(9), rng.IntN(9)
		return tank.Position{Turn: 1, Tanks: [2]tank.Tank{
			{Pose: tank.Pose{At: game.Point{X: x, Y: y}, Heading: game.Right}, Life: tank.Lives},
			{Pose: tank.Pose{At: game.Point{X: tank.Size - 1 - x, Y: tank.Size - 2 - y}, Heading: game.Left}, Life: tank.Lives},
		}}
	})
	if wins == 0 {
		t.Fail()
	}
}

// A start is uneven if the first tank can force a lead in lives within four turns, even if its moves are known.
func TestBestBeatsMinimaxFromUnevenStarts(t *testing.T) {
	tried := 0
	wins := against(t, 1500, func(rng *rand.Rand) tank.Position {
		for {
			p := anyStart(rng)
			tried++
			if maximise(newNode(&p, 0), 4, lifeSteps/2, lifeSteps/2+1) > lifeSteps/2 {
				return p
			}
		}
	})
	t.Logf("one start in %d is uneven", tried / *trapMatches)
	if wins*10 < *trapMatches*6 {
		t.Fail()
	}
}
