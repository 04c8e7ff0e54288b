// Package tankai holds the strategies for Tank War.
package tankai

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

// The rules treat both seats alike, so every strategy sees its own tank first.
const me, foe = 0, 1

// player turns a choice of move into a player.
func player(choose func(*tank.Position) tank.Move) botkit.Player {
	return func(request protocol.Request) (string, error) {
		position, err := tank.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		seat := slices.Index(tank.Game.Seats, request.Seat)
		if seat < 0 {
			return "", fmt.Errorf("seat %q is neither A nor B", request.Seat)
		}
		position.Tanks = [2]tank.Tank{me: position.Tanks[seat], foe: position.Tanks[1-seat]}
		return choose(&position).String(), nil
	}
}

// Random plays each of the three moves equally often.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(*tank.Position) tank.Move { return tank.Move(rng.IntN(int(tank.Moves))) })
}

// Forward never turns.
func Forward() botkit.Player {
	return player(func(*tank.Position) tank.Move { return tank.Forward })
}

// Dodge looks one turn ahead. It keeps out of the bullets' way; failing any
// such worry, it gets inside the border; and failing that, it aims at the enemy.
func Dodge() botkit.Player { return player(dodge) }

func dodge(p *tank.Position) tank.Move {
	border := p.Border
	if p.Turn%tank.ShrinkEvery == 0 {
		border++
	}
	var worries [tank.Moves][]int // most urgent first
	best := tank.Forward
	for m := range tank.Moves {
		pose := p.Tanks[me].After(m)
		hits, stray := 0, 0
		for _, bullet := range p.Bullets {
			if ahead, aside := bearing(bullet, pose.At); aside == 0 && ahead >= 0 && ahead <= tank.BulletSpeed {
				hits++
			}
		}
		if !tank.Inside(pose.At, border) {
			stray = offCentre(pose.At)
		}
		ahead, aside := bearing(pose, p.Tanks[foe].At)
		if ahead <= 0 {
			aside += tank.Size - ahead // facing away is worse than any miss
		}
		worries[m] = []int{hits, stray, aside}
		if slices.Compare(worries[m], worries[best]) < 0 {
			best = m
		}
	}
	return best
}

// bearing says how far a cell lies ahead of a pose, and how far to either side.
func bearing(from tank.Pose, to game.Point) (ahead, aside int) {
	step, dx, dy := game.Point{}.Step(from.Heading), to.X-from.At.X, to.Y-from.At.Y
	return dx*step.X + dy*step.Y, abs(dx*step.Y - dy*step.X)
}

// offCentre counts the steps to the nearest of the map's four middle cells.
func offCentre(at game.Point) int {
	return abs(2*at.X-tank.Size+1)/2 + abs(2*at.Y-tank.Size+1)/2
}

func abs(n int) int { return max(n, -n) }
