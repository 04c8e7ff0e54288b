package shipai

import (
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/spaceships"
)

// Random makes any move that avoids the sun and wrecks.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(p *spaceships.Position, seat int) int {
		return safeMoves(p.Ships[seat].At, wrecksOf(p)).or(allMoves).draw(rng)
	})
}

// Circle hugs the sun, and ignores other ships.
func Circle() botkit.Player {
	return player(func(p *spaceships.Position, seat int) int {
		return newSite(p.Ships[seat].At, p.Ships[seat].Direction, nil).circle.first()
	})
}

// Deferred hugs the sun, and keeps off the cells that other ships may land on.
// If every move is contested, it supposes that the others only gain angle, then
// that they fly as [Circle] does, and at last it draws lots. It does not prolong
// two trips back and forth between the same cells.
func Deferred(rng *rand.Rand) botkit.Player {
	var flown trail
	var before game.Point // the centre of the sun, from which no move is ever made
	return player(func(p *spaceships.Position, seat int) int {
		me, wrecks := p.Ships[seat], wrecksOf(p)
		flown, before = flown.then(moveBetween(before, me.At)), me.At
		fliers := []flier{{newSite(me.At, me.Direction, wrecks), me.At, flown}}
		for other, ship := range p.Ships {
			if other != seat && !ship.Crashed() && mayMeet(me.At, ship.At) {
				fliers = append(fliers, flier{site: newSite(ship.At, ship.Direction, nil), at: ship.At})
			}
		}
		return fliers[0].deferredMoves(contestOf(&fliers[0], fliers)).draw(rng)
	})
}

// deferredMoves is the one move that Deferred makes, or those from which it draws.
func (f *flier) deferredMoves(c contest) moves {
	allowed := f.safe &^ f.trail.toAndFro()
	for _, contested := range [...]moves{c.byAny, c.byForward, c.byCircle} {
		if free := allowed &^ contested; free != 0 {
			return f.best(free)
		}
	}
	return allowed.or(f.safe).or(allMoves)
}
