package terminal

import (
	"slices"
	"strings"

	"botmatch/referee/game"
)

const longestEntry = 40

// picker turns keys into one of a position's moves. An arrow plays the move
// that is bound to it, or else takes a cursor from move to move. A move may
// always be typed instead. Moves that have no place in the picture are gone through in order.
type picker struct {
	choices   []game.Choice
	at        int    // the choice under the cursor
	entry     string // what has been typed
	complaint string
}

// newPicker starts with the cursor on the choice nearest to a cell, in its column if it can.
func newPicker(choices []game.Choice, near game.Point) *picker {
	p := &picker{choices: choices}
	p.moveTo(func(at game.Point) (int, int, bool) { return abs(at.X - near.X), abs(at.Y - near.Y), true })
	return p
}

func abs(n int) int { return max(n, -n) }

// moveTo puts the cursor on the allowed choice with the least cost, ties going by the second.
func (p *picker) moveTo(cost func(game.Point) (first, second int, allowed bool)) {
	var least []int
	for i, choice := range p.choices {
		first, second, allowed := cost(choice.At)
		if costs := []int{first, second}; allowed && choice.Arrow == "" && (least == nil || slices.Compare(costs, least) < 0) {
			p.at, least = i, costs
		}
	}
}

func (p *picker) isList() bool { return len(p.choices) == 0 || p.choices[0].At == game.Nowhere }

// cursor is nil if every move has an arrow, or none has a place.
func (p *picker) cursor() *game.Point {
	if p.isList() {
		return nil
	}
	if choice := p.choices[p.at]; choice.Arrow == "" {
		return &choice.At
	}
	return nil
}

// selection is what Enter would play.
func (p *picker) selection() string {
	if p.entry == "" && len(p.choices) > 0 && p.choices[p.at].Arrow == "" {
		return p.choices[p.at].Move
	}
	return p.entry
}

func (p *picker) help() string {
	if len(p.choices) == 0 {
		return "type a move and Enter; q resigns"
	}
	if p.choices[p.at].Arrow != "" {
		return "an arrow key plays, or type a move and Enter; q resigns"
	}
	return "arrows choose and Enter plays, or type a move; q resigns"
}

// resigns reports a q that begins no move, so far as they are known. Ctrl-D resigns always.
func (p *picker) resigns(pressed key) bool {
	beginsWithQ := func(c game.Choice) bool { return strings.HasPrefix(strings.ToLower(c.Move), "q") }
	return p.entry == "" && (pressed == "q" || pressed == "Q") && !slices.ContainsFunc(p.choices, beginsWithQ)
}

// press returns the move, once a key has made one. A typed one may be illegal.
func (p *picker) press(pressed key) (move string) {
	p.complaint = ""
	direction, err := game.ParseDirection(string(pressed))
	switch {
	case err == nil:
		p.entry = ""
		return p.steer(direction)
	case pressed == keyEnter, pressed == " " && p.entry == "":
		return spell(p.selection(), p.choices)
	case pressed == keyTab:
		p.at, p.entry = (p.at+1)%max(1, len(p.choices)), ""
	case pressed == keyEscape:
		p.entry = ""
	case pressed == keyBackspace:
		p.entry = p.entry[:max(len(p.entry)-1, 0)]
	case pressed.printable() && len(p.entry) < longestEntry:
		p.entry += string(pressed)
	}
	typed := spell(p.entry, p.choices)
	if i := slices.IndexFunc(p.choices, func(c game.Choice) bool { return c.Move == typed }); i >= 0 {
		p.at = i
	}
	return ""
}

func (p *picker) steer(direction game.Direction) (move string) {
	if i := slices.IndexFunc(p.choices, func(c game.Choice) bool { return c.Arrow == direction.String() }); i >= 0 {
		return p.choices[i].Move
	}
	step := game.Point{}.Step(direction)
	if n := max(1, len(p.choices)); p.isList() {
		p.at = (p.at + step.X + step.Y + n) % n
		return ""
	}
	from := p.cursor()
	if from == nil {
		p.complaint = "No move goes " + strings.ToLower(direction.String()) + " from here."
		return ""
	}
	// The nearest line ahead comes first, so that no column or row is passed over.
	p.moveTo(func(at game.Point) (int, int, bool) {
		dx, dy := at.X-from.X, at.Y-from.Y
		ahead, aside := dx*step.X+dy*step.Y, abs(dx*step.Y+dy*step.X)
		return ahead, aside, ahead > 0
	})
	return ""
}
