package schedule

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	fewTables = 250 // up to which every combination plays

	// In a sample a bot has enough tables to meet each other bot twice, within these bounds.
	minSampled, maxSampled = 20, 100
	sampleChoice           = 32 // how many bots are considered for a seat
)

// tables is the groups of bots that meet, in an order that keeps the bots'
// numbers of tables level throughout. A group is in rising order.
type tables interface {
	count() int
	at(i int) []int // the caller may change it
	find(group []int) (i int, ok bool)
}

// newTables seats bots 0 to bots-1 in groups of a size.
func newTables(bots, size int, seed uint64) tables {
	switch {
	case bots < size:
		return list(nil)
	case size == 2:
		return pairs(bots)
	case size == 1:
		return list(combinations(bots, 1))
	case isFew(bots, size):
		return list(levelled(bots, combinations(bots, size)))
	}
	return list(sample(bots, size, rand.New(rand.NewPCG(seed, 0))))
}

// pairs is every pair of so many bots, by the circle method: in each round, an
// odd number of bots pair off on either side of one of them, who meets the last
// bot if there is one over. It is computed, since thousands of bots have millions.
type pairs int

func (p pairs) count() int  { return int(p) * (int(p) - 1) / 2 }
func (p pairs) circle() int { return (int(p) - 1) | 1 }

func (p pairs) at(i int) []int {
	circle, perRound := p.circle(), int(p)/2
	centre, reach := (i/perRound+1)%circle, i%perRound+1
	if reach > circle/2 {
		return []int{centre, circle}
	}
	a, b := (centre+reach)%circle, (centre-reach+circle)%circle
	return []int{min(a, b), max(a, b)}
}

func (p pairs) find(group []int) (int, bool) {
	a, b, circle, perRound := group[0], group[1], p.circle(), int(p)/2
	centre, reach := a, perRound
	if b < circle {
		centre = (a + b) * (circle/2 + 1) % circle // halves the sum, on the circle
		reach = (a - centre + circle) % circle
		reach = min(reach, circle-reach)
	}
	return (centre-1+circle)%circle*perRound + reach - 1, a != b
}

// listed is tables that are few enough to keep.
type listed struct {
	groups [][]int
	index  map[string]int
}

// list leaves out any group that comes again.
func list(groups [][]int) *listed {
	l := &listed{index: map[string]int{}}
	for _, group := range groups {
		if _, again := l.find(group); !again {
			l.index[fmt.Sprint(group)], l.groups = len(l.groups), append(l.groups, group)
		}
	}
	return l
}

func (l *listed) count() int     { return len(l.groups) }
func (l *listed) at(i int) []int { return slices.Clone(l.groups[i]) }

func (l *listed) find(group []int) (int, bool) {
	i, ok := l.index[fmt.Sprint(group)]
	return i, ok
}

// gauntlet is bot 0 at each of the other bots' tables.
type gauntlet struct{ others tables }

func (g gauntlet) count() int     { return g.others.count() }
func (g gauntlet) at(i int) []int { return append([]int{0}, shifted(g.others.at(i), 1)...) }

func (g gauntlet) find(group []int) (int, bool) {
	if group[0] != 0 || group[1] == 0 {
		return 0, false
	}
	return g.others.find(shifted(slices.Clone(group[1:]), -1))
}

func shifted(group []int, by int) []int {
	for i := range group {
		group[i] += by
	}
	return group
}

func isFew(bots, size int) bool {
	count := 1
	for i := range min(size, bots-size) {
		if count = count * (bots - i) / (i + 1); count > fewTables {
			return false
		}
	}
	return true
}

func combinations(bots, size int) [][]int {
	if size == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for last := size - 1; last < bots; last++ {
		for _, others := range combinations(last, size-1) {
			all = append(all, append(others, last))
		}
	}
	return all
}

// levelled orders the groups so that each is the one whose bots have played least.
func levelled(bots int, groups [][]int) [][]int {
	played := make([]int, bots)
	load := func(group []int) (sum int) {
		for _, bot := range group {
			sum += played[bot] * played[bot]
		}
		return sum
	}
	for i := range groups {
		for j := i + 1; j < len(groups); j++ {
			if load(groups[j]) < load(groups[i]) {
				groups[i], groups[j] = groups[j], groups[i]
			}
		}
		for _, bot := range groups[i] {
			played[bot]++
		}
	}
	return groups
}

// sample gives every bot the same number of tables, all different.
func sample(bots, size int, rng *rand.Rand) [][]int {
	each := min(max(2*(bots-1)/(size-1)+1, minSampled), maxSampled)
	for bots*each%size != 0 {
		each++
	}
	for {
		if groups := deal(bots, size, bots*each/size, rng); list(groups).count() == len(groups) {
			return groups
		}
	}
}

// deal fills tables from one shuffle of the bots after another, giving each
// seat to a bot that has seldom met those who are seated.
func deal(bots, size, count int, rng *rand.Rand) [][]int {
	met := map[[2]int32]int32{}
	pair := func(a, b int) [2]int32 { return [2]int32{int32(min(a, b)), int32(max(a, b))} }
	groups := make([][]int, count)
	var waiting []int
	for i := range groups {
		var group []int
		for len(group) < size {
			if len(waiting) == 0 {
				waiting = rng.Perm(bots)
			}
			best, fewest := -1, int32(0)
			for j, bot := range waiting[:min(len(waiting), sampleChoice+size)] {
				meetings := int32(0)
				for _, seated := range group {
					meetings += met[pair(bot, seated)]
				}
				if (best < 0 || meetings < fewest) && !slices.Contains(group, bot) {
					if best, fewest = j, meetings; fewest == 0 {
						break
					}
				}
			}
			for _, seated := range group {
				met[pair(waiting[best], seated)]++
			}
			group = append(group, waiting[best])
			waiting[best], waiting = waiting[0], waiting[1:]
		}
		slices.Sort(group)
		groups[i] = group
	}
	return groups
}
