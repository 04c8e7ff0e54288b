package tank

import (
	"errors"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

func (p *Position) appendRequest(out []byte) []byte {
	out = rules.AppendInts(append(out, "TANK\nTURN"...), p.Turn)
	out = rules.AppendInts(append(out, "\nBORDER"...), p.Border)
	for seat, t := range p.Tanks {
		out = append(append(out, "\nPLAYER "...), seats[seat]...)
		out = rules.AppendInts(appendPose(out, t.Pose), t.Life)
	}
	for _, bullet := range p.Bullets {
		out = appendPose(append(out, "\nBULLET"...), bullet)
	}
	return append(out, "\n\n"...)
}

func appendPose(out []byte, p Pose) []byte {
	out = rules.AppendInts(out, p.At.X, p.At.Y)
	return append(append(out, ' '), p.Heading.String()...)
}

// Parse reads the lines of a request that follow TANK.
func Parse(lines []string) (Position, error) {
	var p Position
	var found [2]bool
	_, err := rules.ReadPosition(lines, map[string]func(string) error{
		"TURN":   func(values string) error { return rules.Ints(values, &p.Turn) },
		"BORDER": func(values string) error { return rules.Ints(values, &p.Border) },
		"PLAYER": func(values string) error {
			words := strings.Fields(values)
			if len(words) != 5 || !slices.Contains(seats[:], words[0]) {
				return errors.New("a player is A or B, x, y, a direction and lives")
			}
			seat := slices.Index(seats[:], words[0])
			found[seat] = true
			return errors.Join(p.Tanks[seat].read(words[1:]), rules.Ints(words[4], &p.Tanks[seat].Life))
		},
		"BULLET": func(values string) error {
			words := strings.Fields(values)
			if len(words) != 3 {
				return errors.New("a bullet is x, y and a direction")
			}
			p.Bullets = append(p.Bullets, Pose{})
			return p.Bullets[len(p.Bullets)-1].read(words)
		},
	})
	if err == nil && (p.Turn < 1 || !found[0] || !found[1]) {
		err = errors.New("a position needs a TURN from 1, PLAYER A and PLAYER B")
	}
	return p, err
}

// read takes the first three words: x, y and the name of a direction.
func (p *Pose) read(words []string) (err error) {
	p.Heading, err = game.ParseDirection(words[2])
	return errors.Join(rules.Ints(words[0], &p.At.X), rules.Ints(words[1], &p.At.Y), err)
}
