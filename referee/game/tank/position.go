package tank

import (
	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// The measures of the game.
const (
	Size        = 20 // the map's side
	Lives       = 5  // at the start
	Damage      = 2  // lives that a bullet takes
	BulletSpeed = 2  // cells a turn
	FireEvery   = 3  // turns, from the first
	ShrinkEvery = 16 // turns
	Margin      = 5  // cells that a bullet flies beyond the border
)

// Move is what a tank does before it steps.
type Move uint8

// The moves are numbered as in a list of moves. `for m := range Moves` visits all three.
const (
	Forward Move = iota
	Left
	Right
	Moves
)

var moveNames = [Moves]string{"FORWARD", "LEFT", "RIGHT"}

// String returns the move as answers spell it.
func (m Move) String() string { return moveNames[m] }

func parseMove(word string) (Move, error) {
	for m := range Moves {
		if word == moveNames[m] {
			return m, nil
		}
	}
	return 0, rules.Malformed("the move must be FORWARD, LEFT or RIGHT")
}

// Pose is where a tank or a bullet is, and which way it faces.
type Pose struct {
	At      game.Point
	Heading game.Direction
}

// After returns the pose after a turn of the wheel and one step.
func (p Pose) After(m Move) Pose {
	switch m {
	case Left:
		p.Heading = (p.Heading + game.Directions - 1) % game.Directions
	case Right:
		p.Heading = (p.Heading + 1) % game.Directions
	}
	p.At = p.At.Step(p.Heading)
	return p
}

// Tank is one seat's vehicle.
type Tank struct {
	Pose
	Life int
}

// Position is what a bot sees, which is the whole state of the game.
type Position struct {
	Turn    int // the one to be played, from 1
	Border  int
	Tanks   [2]Tank
	Bullets []Pose // oldest first
}

// Inside reports whether a cell is within a border.
func Inside(at game.Point, border int) bool {
	return min(at.X, at.Y) >= border && max(at.X, at.Y) < Size-border
}

// Advance plays one turn, and writes the position after it to next, which may
// be p itself and whose Bullets are overwritten in place. It reports whether the
// match is over: the tanks have collided, or one has no life left.
func (p *Position) Advance(next *Position, moves [2]Move) (over bool) {
	bullets := append(next.Bullets[:0], p.Bullets...)
	*next = *p
	next.Bullets = bullets
	next.drive(moves)
	next.fire()
	over = next.collided()
	if !over {
		next.flyBullets()
		next.shrink()
		next.punishStrays()
	}
	next.Turn++
	return over || next.Tanks[0].Life <= 0 || next.Tanks[1].Life <= 0
}

func (p *Position) drive(moves [2]Move) {
	for seat, move := range moves {
		p.Tanks[seat].Pose = p.Tanks[seat].After(move)
	}
}

func (p *Position) fire() {
	if p.Turn%FireEvery == 1 {
		p.Bullets = append(p.Bullets, p.Tanks[0].After(Forward), p.Tanks[1].After(Forward))
	}
}

func (p *Position) collided() bool { return p.Tanks[0].At == p.Tanks[1].At }

func (p *Position) flyBullets() {
	flying := p.Bullets[:0]
	for _, bullet := range p.Bullets {
		if !p.fly(&bullet) {
			flying = append(flying, bullet)
		}
	}
	p.Bullets = flying
}

// fly moves a bullet, unless it hits a tank on the way.
func (p *Position) fly(bullet *Pose) (hit bool) {
	for flown := 0; ; flown++ {
		for seat := range p.Tanks {
			if p.Tanks[seat].At == bullet.At {
				p.Tanks[seat].Life -= Damage
				return true
			}
		}
		if flown == BulletSpeed {
			return false
		}
		bullet.At = bullet.At.Step(bullet.Heading)
	}
}

func (p *Position) shrink() {
	if p.Turn%ShrinkEvery == 0 {
		p.Border++
	}
	near := p.Bullets[:0]
	for _, bullet := range p.Bullets {
		if Inside(bullet.At, p.Border-Margin) {
			near = append(near, bullet)
		}
	}
	p.Bullets = near
}

func (p *Position) punishStrays() {
	for seat := range p.Tanks {
		if !Inside(p.Tanks[seat].At, p.Border) {
			p.Tanks[seat].Life--
		}
	}
}
