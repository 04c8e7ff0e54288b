package grade

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"botmatch/referee/internal/bot/starter"
	"botmatch/referee/internal/event/grade/likeness"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// enoughMoves is how many moves two bots must share before that says anything.
const enoughMoves = 30

// Likeness is some works that are the same, for the teacher to look at. It costs no points.
type Likeness struct {
	Works   []*Work
	InMoves bool // and not in their source
}

// moves sums up how a bot played its cases, which are the same for all.
type moves struct {
	sum   [sha256.Size]byte
	count int
}

// add takes the bot's matches in the order of the suite.
func (sofar *moves) add(m *record.Match) error {
	steps, err := m.Steps()
	text, seat := sofar.sum[:], m.SeatOf(0)
	for _, step := range steps {
		if step.Seat == seat && step.Kind == match.Moved {
			text = append(append(text, step.Move...), 0)
			sofar.count++
		}
	}
	sofar.sum = sha256.Sum256(text)
	return err
}

// identity is the same for works that must be equally strong: they differ only in comments, or only in names and in no move.
func (w *Work) identity() string {
	switch {
	case w.playsAsAnother:
		return w.shape() + string(w.moves.sum[:])
	case slices.ContainsFunc(w.names, likeness.MayBeData):
		return w.bot.Hash
	}
	return cmp.Or(w.print.Text, w.bot.Hash)
}

// shape is the same for copies, even of a program that came compiled.
func (w *Work) shape() string {
	if w.print.Shape == "" && w.Plays() {
		return w.bot.Hash
	}
	return w.print.Shape
}

// IsStarter reports whether the work is a starter, unchanged but for comments and spacing.
func (w *Work) IsStarter() bool { return w.print.IsStarter }

// compareSources finds the unchanged starters, and the copies among the rest.
func (c *Class) compareSources() error {
	for _, w := range c.Works {
		files, err := likeness.Read(w.Dir)
		if err != nil {
			return err
		}
		w.print = c.starters.Print(files)
	}
	for _, works := range c.groups((*Work).shape) {
		c.Alike = append(c.Alike, Likeness{Works: works})
	}
	return nil
}

// readStarters gathers the course's own, and those of `referee new`.
func (c *Class) readStarters() error {
	c.starters = likeness.Starters{}
	for _, path := range c.Starters {
		files, err := likeness.Read(path)
		if err != nil {
			return fmt.Errorf("--starter: %w", err)
		} else if len(files) == 0 {
			return fmt.Errorf("--starter: %s holds no source", path)
		}
		c.starters.Add(files)
	}
	for _, plan := range slices.CompactFunc(c.Course.Plans(), func(a, b *settings.Plan) bool { return a.GameArg() == b.GameArg() }) {
		ownPath := ""
		if plan.Own != nil {
			ownPath = plan.Own.Arg
		}
		for _, f := range starter.Every(plan.Game, ownPath) {
			c.starters.Add(likeness.Files{f.Name: string(f.Content)})
		}
	}
	return nil
}

// compareMoves adds the works that play alike, unless their source has said so already.
func (c *Class) compareMoves() {
	byMoves := func(w *Work) string {
		if w.moves.count < enoughMoves {
			return ""
		}
		return string(w.moves.sum[:])
	}
	for _, works := range c.groups(byMoves) {
		for _, w := range works {
			w.playsAsAnother = true
		}
		if slices.ContainsFunc(works, func(w *Work) bool {
			return w.shape() != works[0].shape()
		}) {
			c.Alike = append(c.Alike, Likeness{Works: works, InMoves: true})
		}
	}
}

// groups lists the works that share a key other than "", less the starters.
func (c *Class) groups(key func(*Work) string) (groups [][]*Work) {
	places := map[string]int{}
	for _, w := range c.Works {
		if k := key(w); k != "" && !w.IsStarter() {
			if _, seen := places[k]; !seen {
				places[k], groups = len(groups), append(groups, nil)
			}
			groups[places[k]] = append(groups[places[k]], w)
		}
	}
	return slices.DeleteFunc(groups, func(works []*Work) bool { return len(works) < 2 })
}
