package game

// Point is a cell of a grid. X grows to the right and Y downward.
type Point struct{ X, Y int }

// Step returns the neighbouring cell in a direction.
func (p Point) Step(d Direction) Point {
	switch d {
	case Left:
		p.X--
	case Up:
		p.Y--
	case Right:
		p.X++
	case Down:
		p.Y++
	}
	return p
}

// Direction is a step on a grid.
type Direction uint8

// The directions run clockwise, so that `for d := range Directions` visits all four.
const (
	Left Direction = iota
	Up
	Right
	Down
	Directions
)

var directionNames = [Directions]string{"LEFT", "UP", "RIGHT", "DOWN"}

// String returns the direction as messages spell it.
func (d Direction) String() string { return directionNames[d] }

// ParseDirection reads LEFT, UP, RIGHT or DOWN. An error is a *MoveError.
func ParseDirection(word string) (Direction, error) {
	for d := range Directions {
		if word == directionNames[d] {
			return d, nil
		}
	}
	return 0, &MoveError{Why: "the direction must be UP, DOWN, LEFT or RIGHT"}
}
