package tank

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"botmatch/referee/game"
)

// A tank or a bullet may be set up as much as a map's width outside the map.
const lowestCoordinate, highestCoordinate = -Size, 2*Size - 1

func openingPosition(options game.Options, rng *rand.Rand) (Position, error) {
	poses, err := readStart(options["start"], rng)
	if err != nil {
		return Position{}, fmt.Errorf("bad start: %w", err)
	}
	bullets, err := readBullets(options["bullets"])
	if err != nil {
		return Position{}, fmt.Errorf("bad bullets: %w", err)
	}
	tanks := [2]Tank{{Pose: poses[0], Life: Lives}, {Pose: poses[1], Life: Lives}}
	return Position{Turn: 1, Border: options.Int("border"), Tanks: tanks, Bullets: bullets}, nil
}

func readStart(start string, rng *rand.Rand) (poses [2]Pose, err error) {
	if start == "random" {
		x, y, heading := rng.IntN(Size), rng.IntN(Size), game.Direction(rng.IntN(int(game.Directions)))
		poses[0] = Pose{At: game.Point{X: x, Y: y}, Heading: heading}
		poses[1] = Pose{At: game.Point{X: Size - 1 - x, Y: Size - 1 - y}, Heading: (heading + 2) % game.Directions}
		return poses, nil
	}
	words := strings.Fields(start)
	if len(words) != 6 {
		return poses, fmt.Errorf(`%.60q is neither "random" nor the six numbers "xA yA xB yB dirA dirB"`, start)
	}
	for seat := range poses {
		if poses[seat], err = readPose(words[2*seat], words[2*seat+1], words[4+seat]); err != nil {
			return poses, fmt.Errorf("tank %s: %w", seats[seat], err)
		}
	}
	return poses, nil
}

func readBullets(list string) ([]Pose, error) {
	var bullets []Pose
	for item := range strings.SplitSeq(list, ";") {
		words := strings.Fields(item)
		if len(words) == 0 {
			continue
		}
		if len(words) != 3 {
			return nil, fmt.Errorf(`%.60q is not "x y dir"; put a semicolon between bullets`, strings.TrimSpace(item))
		}
		bullet, err := readPose(words[0], words[1], words[2])
		if err != nil {
			return nil, fmt.Errorf("bullet %d: %w", len(bullets)+1, err)
		}
		bullets = append(bullets, bullet)
	}
	return bullets, nil
}

// readPose takes the direction by number or by name.
func readPose(x, y, direction string) (p Pose, err error) {
	if p.At.X, err = readCoordinate(x); err != nil {
		return p, err
	}
	if p.At.Y, err = readCoordinate(y); err != nil {
		return p, err
	}
	for p.Heading = range game.Directions {
		if direction == p.Heading.String() || direction == strconv.Itoa(int(p.Heading)) {
			return p, nil
		}
	}
	return p, fmt.Errorf("a direction is 0, 1, 2 or 3 (LEFT, UP, RIGHT, DOWN), not %.20q", direction)
}

func readCoordinate(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < lowestCoordinate || n > highestCoordinate {
		return 0, fmt.Errorf("a coordinate is a whole number from %d to %d (the map is 0 to %d), not %.20q",
			lowestCoordinate, highestCoordinate, Size-1, word)
	}
	return n, nil
}
