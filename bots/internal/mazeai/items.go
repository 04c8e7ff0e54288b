package mazeai

import (
	"math"

	"botmatch/referee/game/maze"
)

const (
	maxItems = 12 // the nearest coins and gems are all that a plan considers
	forever  = math.MaxInt32
)

// item is a coin or a gem, real or imagined.
type item struct {
	*field
	expires int // the last step, counted from the present, on which it can be eaten
}

func (i item) isGem() bool { return i.expires != forever }

func (i item) points() int {
	if i.isGem() {
		return 2
	}
	return 1
}

// items is a list that is copied by assignment, with room for imagined gems.
type items struct {
	list  [maxItems + 4]item
	count int
}

func (s *items) all() []item { return s.list[:s.count] }

func (s *items) add(i item) {
	if s.count < len(s.list) {
		s.list[s.count] = i
		s.count++
	}
}

// remove moves the last item into the gap.
func (s *items) remove(index int) {
	s.count--
	s.list[index] = s.list[s.count]
}

// eat takes an item on a step, and imagines what the rules then put on the sites.
// Each coin takes one draw from the dice, so that two rollouts with the same
// dice see the same coins appear, in whatever order they eat.
func (s *items) eat(index, step int, sites []*field, d *dice) (points int) {
	eaten := s.list[index]
	s.remove(index)
	if !eaten.isGem() {
		s.restock(eaten.cell, step, sites, d)
	}
	return eaten.points()
}

// restock adds the coin, and any gems, that follow a coin.
func (s *items) restock(eater, step int, sites []*field, d *dice) {
	own := dice(d.next())
	s.add(item{s.vacant(sites, eater, &own), forever})
	for own.roll(maze.GemOdds) == 0 {
		s.add(item{s.vacant(sites, eater, &own), step + maze.GemLoops - 1})
	}
}

// vacant draws a site that holds neither an item nor the eater. On a crowded
// board it gives up after a few tries.
func (s *items) vacant(sites []*field, eater int, d *dice) (site *field) {
	for range 4 {
		site = sites[d.roll(len(sites))]
		if site.cell != eater && s.find(site.cell) < 0 {
			break
		}
	}
	return site
}

// sparseness is 1 for up to the three coins that the weights were fitted for. With
// more it falls, since the next coin is then near wherever the bot stands.
func (s *items) sparseness() float32 { return networkCoins / float32(max(s.coins(), networkCoins)) }

func (s *items) coins() (coins int) {
	for _, it := range s.all() {
		if !it.isGem() {
			coins++
		}
	}
	return coins
}

func (s *items) find(cell int) int {
	for i := range s.all() {
		if s.list[i].cell == cell {
			return i
		}
	}
	return -1
}

// dice is SplitMix64: a generator so small that each rollout can start its own.
type dice uint64

func (d *dice) next() uint64 {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// roll returns a number from 0 to n-1.
func (d *dice) roll(n int) int { return int((d.next() >> 32) * uint64(n) >> 32) }

// fraction returns a number from 0 up to 1.
func (d *dice) fraction() float32 { return float32(d.next()>>40) / (1 << 24) }
