package mazeai

import (
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// longestLife returns the most steps, up to enough, that any bot could take in a seat. It tries every line of play under the
// game's own rules, as if it knew beforehand every rival's answer and every new coin.
// For each line, begin must start the same match afresh, with the given player in the seat.
func longestLife(begin func(own botkit.Player) match, seat, enough int) (longest int) {
	var untried []ways // for each step of the present line, the direction that it takes and those after it
	for {
		steps := 0
		m := begin(player(func(p maze.Position, me game.Point) game.Direction {
			if steps == len(untried) {
				var safe ways
				for d := range game.Directions {
					safe |= ways(oneIf(maze.Safe(p.At(me.Step(d))))) << d
				}
				untried = append(untried, safe)
			}
			if untried[steps] == 0 {
				return game.Up
			}
			steps++
			return untried[steps-1].first()
		}))
		for m.InPlay(seat) && steps < enough {
			m.step()
		}
		if longest = max(longest, steps); longest == enough {
			return longest
		}
		for len(untried) > 0 && untried[len(untried)-1].count() <= 1 {
			untried = untried[:len(untried)-1]
		}
		if len(untried) == 0 {
			return longest
		}
		last := &untried[len(untried)-1]
		*last &= *last - 1
	}
}
