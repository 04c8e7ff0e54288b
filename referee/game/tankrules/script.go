package tankrules

import (
	"math/rand/v2"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/tank"
)

// rule says how to draw a match in which one rule matters, and what of it to compare.
type rule struct {
	name       string
	turns      int // at most
	careful    int // the turns for which the tanks keep inside the border
	reach      int // how far apart they may start; 0 is the lab's own start
	mostBorder int
	aimed      int // bullets, at most, that are set up to hit
	fits       func(*script) bool

	// seesBullet picks the bullets that are compared. Nil is none.
	seesBullet func(at game.Point, border int) bool
}

const wholeMatch = 164

func isQuiet(s *script) bool { return s.hits == 0 && s.strays == 0 && s.result == goesOn }

var allRules = []rule{
	{name: "moves", turns: 14, careful: 14, reach: tank.Size, fits: isQuiet},
	{name: "firing", turns: 14, careful: 14, reach: tank.Size, fits: isQuiet, seesBullet: tank.Inside},
	{
		name: "hits", turns: 14, careful: 14, reach: tank.Size, aimed: 5,
		fits: func(s *script) bool { return s.result != goesOn && s.strays == 0 && !s.collided },
	},
	{
		name: "collisions", turns: 6, careful: 6, reach: 3, aimed: 1,
		fits: func(s *script) bool { return (s.collided || s.swapped) && s.strays == 0 },
	},
	{
		name: "border", turns: 50, careful: 17, reach: tank.Size, mostBorder: 4,
		fits: func(s *script) bool { return s.result != goesOn && s.hits == 0 && !s.collided },
	},
	{
		name: "margin", turns: 14, careful: 14, reach: tank.Size, mostBorder: 3, fits: isQuiet,
		seesBullet: func(game.Point, int) bool { return true },
	},
	{name: "matches", turns: wholeMatch, careful: wholeMatch, fits: func(s *script) bool { return s.result != goesOn }, seesBullet: tank.Inside},
}

func ruleNames() (names []string) {
	for _, r := range allRules {
		names = append(names, r.name)
	}
	return names
}

func findRule(name string) *rule { return &allRules[slices.Index(ruleNames(), name)] }

// script is a match as the judge plays it.
type script struct {
	moves     [][2]tank.Move
	positions []tank.Position // the opening, and after each turn
	result    result

	hits, strays      int
	collided, swapped bool
	disputed          bool // it has a case that the handout leaves open
}

func (r *rule) draw(rng *rand.Rand) script {
	for {
		opening := r.drawOpening(rng)
		moves, paths := r.drawMoves(opening, rng)
		for range rng.IntN(r.aimed + 1) {
			opening.Bullets = append(opening.Bullets, aim(paths, rng))
		}
		if s := judge(opening, moves); !s.disputed && r.fits(&s) {
			return s
		}
	}
}

func drawHeading(rng *rand.Rand) game.Direction {
	return game.Direction(rng.IntN(int(game.Directions)))
}

func (r *rule) drawOpening(rng *rand.Rand) tank.Position {
	p := tank.Position{Turn: 1, Border: rng.IntN(r.mostBorder + 1)}
	a, b := tank.Pose{Heading: game.Right}, tank.Pose{At: game.Point{X: tank.Size - 1, Y: tank.Size - 1}, Heading: game.Left}
	if r.reach > 0 {
		near := func(n int) int { return n - r.reach + rng.IntN(2*r.reach+1) }
		a = tank.Pose{At: game.Point{X: rng.IntN(tank.Size), Y: rng.IntN(tank.Size)}, Heading: drawHeading(rng)}
		b = tank.Pose{At: game.Point{X: near(a.At.X), Y: near(a.At.Y)}, Heading: drawHeading(rng)}
	}
	p.Tanks = [2]tank.Tank{{Pose: a, Life: tank.Lives}, {Pose: b, Life: tank.Lives}}
	return p
}

// drawMoves also returns where the tanks are after each turn, which no bullet changes.
func (r *rule) drawMoves(opening tank.Position, rng *rand.Rand) (moves [][2]tank.Move, paths [][2]tank.Pose) {
	poses := [2]tank.Pose{opening.Tanks[0].Pose, opening.Tanks[1].Pose}
	for turn := 1; turn <= r.turns; turn++ {
		var chosen [2]tank.Move
		for seat, pose := range poses {
			for _, move := range rng.Perm(int(tank.Moves)) {
				chosen[seat] = tank.Move(move)
				if turn > r.careful || tank.Inside(pose.After(chosen[seat]).At, opening.Border+turn/tank.ShrinkEvery) {
					break
				}
			}
			poses[seat] = pose.After(chosen[seat])
		}
		moves, paths = append(moves, chosen), append(paths, poses)
	}
	return moves, paths
}

// aim sets up a bullet that meets a tank in one of the first turns.
func aim(paths [][2]tank.Pose, rng *rand.Rand) tank.Pose {
	turn, heading := rng.IntN(4), drawHeading(rng)
	at := paths[turn][rng.IntN(2)].At
	for range turn*tank.BulletSpeed + rng.IntN(tank.BulletSpeed+1) {
		at = at.Step((heading + 2) % game.Directions)
	}
	return tank.Pose{At: at, Heading: heading}
}

func judge(opening tank.Position, moves [][2]tank.Move) script {
	s := script{positions: []tank.Position{opening}, disputed: isCrowded(opening)}
	for _, turn := range moves {
		before, after := s.positions[len(s.positions)-1], tank.Position{}
		over := before.Advance(&after, turn)
		s.moves, s.positions = append(s.moves, turn), append(s.positions, after)
		s.note(before, after)
		if over {
			s.result = resultOf(after)
			break
		}
	}
	return s
}

// isCrowded reports an opening with something outside the border, or with a tank that shares its cell.
func isCrowded(p tank.Position) bool {
	a, b := p.Tanks[0].At, p.Tanks[1].At
	return a == b || !tank.Inside(a, p.Border) || !tank.Inside(b, p.Border) ||
		slices.ContainsFunc(p.Bullets, func(bullet tank.Pose) bool {
			return bullet.At == a || bullet.At == b || !tank.Inside(bullet.At, p.Border)
		})
}

func (s *script) note(before, after tank.Position) {
	a, b := after.Tanks[0].At, after.Tanks[1].At
	s.collided = a == b
	s.swapped = s.swapped || a == before.Tanks[1].At && b == before.Tanks[0].At
	hit := false
	for seat, t := range after.Tanks {
		lost := before.Tanks[seat].Life - t.Life
		s.hits, s.strays, hit = s.hits+lost/tank.Damage, s.strays+lost%tank.Damage, hit || lost >= tank.Damage
		s.disputed = s.disputed || !tank.Inside(t.After(tank.Forward).At, -tank.Margin) // beyond the lab's array
	}
	// The course's judge lets one bullet wound both tanks, and its handout does not.
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	s.disputed = s.disputed || hit && dx*dy == 0 && dx+dy <= tank.BulletSpeed
}

func resultOf(p tank.Position) result {
	switch a, b := max(p.Tanks[0].Life, 0), max(p.Tanks[1].Life, 0); {
	case a > b:
		return aWins
	case b > a:
		return bWins
	}
	return draw
}
