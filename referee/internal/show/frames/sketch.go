package frames

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
)

// maxCurves is how many names one bot may plot. Its lines for any more stay text.
const maxCurves = 8

// Mark is a cell that a bot has marked for one turn, by the line "@mark X Y [colour] [text]".
// Like all that comes from stderr it is private to its seat, and its text is a stranger's.
type Mark struct {
	Seat   int
	At     game.Point // in the picture
	Given  game.Point // in the game's coordinates
	Colour string     // as #rrggbb; empty for its seat's
	Text   string
}

// Curve is what a bot has plotted under one name, by lines "@plot NAME VALUE". It is as private as a [Mark].
type Curve struct {
	Seat   int
	Name   string
	Points []Point // the last of each frame, in order
}

// Point is a curve's value in a frame.
type Point struct {
	Frame int
	Value float64
}

// Until returns the points up to a frame.
func (c *Curve) Until(frame int) []Point {
	count, _ := slices.BinarySearchFunc(c.Points, frame+1, func(p Point, frame int) int { return p.Frame - frame })
	return c.Points[:count]
}

// Grid places a game's coordinates in a picture.
type Grid struct {
	Width, Height int
	Origin        game.Point
	Upward        bool // y grows towards the top
}

// GridOf is that of a picture of a match.
func GridOf(spec *match.Spec, p *game.Picture) Grid {
	if p.Text != "" {
		return Grid{}
	}
	return Grid{p.Width, p.Height, p.Origin, spec.Own == nil && spec.Game == "spaceships"}
}

// Mark reads a line of stderr, and reports whether it marks one of the grid's cells.
func (g Grid) Mark(line match.StderrLine) (Mark, bool) {
	words := command(line, "@mark")
	if len(words) < 2 {
		return Mark{}, false
	}
	x, badX := strconv.Atoi(words[0])
	y, badY := strconv.Atoi(words[1])
	mark := Mark{Seat: line.Seat, Given: game.Point{X: x, Y: y}, At: game.Point{X: x - g.Origin.X, Y: y - g.Origin.Y}}
	if g.Upward {
		mark.At.Y = g.Height - 1 - mark.At.Y
	}
	if words = words[2:]; len(words) > 0 {
		if mark.Colour = colour(words[0]); mark.Colour != "" {
			words = words[1:]
		}
	}
	mark.Text = strings.Join(words, " ")
	return mark, badX == nil && badY == nil && mark.At.X >= 0 && mark.At.X < g.Width && mark.At.Y >= 0 && mark.At.Y < g.Height
}

// command returns the words after a line's first, if that is the name.
func command(line match.StderrLine, name string) []string {
	if !strings.HasPrefix(strings.TrimSpace(line.Text), name) {
		return nil
	}
	if words := strings.Fields(line.Text); words[0] == name {
		return words[1:]
	}
	return nil
}

var hexColour = regexp.MustCompile(`^#[0-9a-f]{6}$`)

// colour is empty for a word that names none.
func colour(word string) string {
	word = strings.ToLower(word)
	if hexColour.MatchString(word) {
		return word
	}
	return game.Colours[word]
}

// addStderr gives each line to its frame, as a mark, a point of a curve, or else as text.
func (s *builder) addStderr(lines []match.StderrLine) {
	curves := make([][]Curve, len(s.Match.Players))
	for _, line := range lines {
		if line.Seat < 0 || line.Seat >= len(curves) {
			continue
		}
		index := s.FrameOf(line.Turn)
		frame := &s.Frames[index]
		grid := GridOf(&s.Match.Spec, &game.Picture{Width: frame.Width, Height: frame.Height, Origin: frame.Origin, Text: frame.Text})
		if mark, ok := grid.Mark(line); ok {
			frame.Marks = append(frame.Marks, mark)
		} else if !plot(&curves[line.Seat], line, index) {
			frame.Stderr = append(frame.Stderr, line)
		}
		if line.Until > line.Turn {
			s.Gaps = append(s.Gaps, line)
		}
	}
	s.Curves = slices.Concat(curves...)
}

// plot reports whether a line is a point of one of its bot's curves, and adds it.
func plot(curves *[]Curve, line match.StderrLine, frame int) bool {
	words := command(line, "@plot")
	if len(words) < 2 {
		return false
	}
	name := strings.Join(words[:len(words)-1], " ")
	value, err := strconv.ParseFloat(words[len(words)-1], 64)
	if err != nil || !(math.Abs(value) < math.MaxFloat64/1000) { // so that a chart's arithmetic stays finite
		return false
	}
	i := slices.IndexFunc(*curves, func(c Curve) bool { return c.Name == name })
	if i < 0 && len(*curves) == maxCurves {
		return false
	} else if i < 0 {
		i, *curves = len(*curves), append(*curves, Curve{Seat: line.Seat, Name: name})
	}
	c := &(*curves)[i]
	c.Points = append(c.Until(frame-1), Point{frame, value})
	return true
}
