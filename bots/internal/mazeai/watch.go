package mazeai

import (
	"math"
	"slices"

	"botmatch/referee/game"
)

// belief is the chance of each habit.
type belief [habits]float32

// openMind is the belief in a bot that has yet to move.
func openMind() (b belief) {
	for h := range b {
		b[h] = 1 / float32(habits)
	}
	return b
}

func (b *belief) likeliest() habit { return habit(slices.Index(b[:], slices.Max(b[:]))) }

// keen reports whether the bot is as likely as not to be after the items.
func (b *belief) keen() bool { return b[skirting]+b[heading] >= b[wandering]+b[hunting] }

func (b *belief) draw(d *dice) (h habit) {
	for left := d.fraction() - b[0]; left > 0 && h < habits-1; left -= b[h] {
		h++
	}
	return h
}

// rival is another bot in the champion's part of the board.
type rival struct {
	letter     int
	cell, came int // came is where it stood a loop ago, or 0 if it was not seen then
	belief     belief
}

// watchRivals brings the list of the other bots up to date, from their cells by letter.
func (c *champion) watchRivals(cells []int) {
	var known [maxRivals + 1]rival
	for _, other := range c.others {
		known[other.letter] = other
	}
	c.keen, c.others = c.keen[:0], c.others[:0]
	own := int(c.board.cells[c.me] - 'A')
	for turn := 1; turn < len(cells); turn++ {
		letter := (own + turn) % len(cells)
		if cell := cells[letter]; cell != 0 && c.terrain.centre.distance[cell] != unreachable {
			other := rival{letter, cell, known[letter].cell, known[letter].belief}
			if other.came == 0 {
				other.belief = openMind()
			}
			c.others = append(c.others, other)
		}
	}
	if len(c.others) == 0 {
		return
	}
	before := c.items
	c.items = c.itemsAt(c.routes(throughBots, maxItems))
	if !slices.ContainsFunc(c.others, func(r rival) bool { return r.came == 0 }) {
		c.replay(&before)
	}
	for _, other := range c.others {
		if other.belief.keen() {
			c.keen = append(c.keen, other.cell)
		}
	}
}

// replay goes through the last loop, and weighs each rival's step as evidence of its habit.
// A rival may also have changed its habit, most likely to one that is common in this crowd.
func (c *champion) replay(before *items) {
	s, past, usual := c.scene, crowd{me: c.me, items: *before}, openMind()
	for _, other := range c.others {
		past.join(actor{cell: other.came})
		for h, chance := range other.belief {
			usual[h] += chance
		}
	}
	s.prey = c.terrain.from(c.me)
	s.stage(&past)
	s.reveal(c.me, &c.items)
	for i := range c.others {
		other := &c.others[i]
		if d := slices.Index(s.steps[:], other.cell-other.came); d >= 0 {
			c.surprise -= math.Log(float64(s.weigh(&other.belief, other.came, game.Direction(d))))
		}
		for h, chance := range other.belief {
			other.belief[h] += float32(c.temper.change * (usual[h]/float32(len(c.others)+1) - chance))
		}
		s.shift(&s.rivals[i].cell, other.cell)
		s.reveal(other.cell, &c.items)
	}
}

// weigh applies Bayes's rule to a bot's step, and returns how likely that step was.
func (s *scene) weigh(b *belief, from int, step game.Direction) (chance float32) {
	exits := s.exits(from) | 1<<step
	for h := range habits {
		likelihood := s.slip / float32(exits.count())
		if choices := s.choices(h, from, exits); choices.has(step) {
			likelihood += (1 - s.slip) / float32(choices.count())
		}
		b[h] = float32(b[h] * likelihood)
		chance += b[h]
	}
	for h := range b {
		b[h] /= chance
	}
	return chance
}

// reveal lets a bot eat what lies under it. The champion does not see when in a loop
// each new item appeared, so they are all taken to come with the first meal.
func (s *scene) reveal(eater int, now *items) {
	eaten := s.items.find(eater)
	if eaten < 0 {
		return
	}
	s.items.remove(eaten)
	for _, it := range now.all() {
		if s.items.find(it.cell) < 0 {
			s.items.add(it)
		}
	}
}
