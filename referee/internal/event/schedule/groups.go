package schedule

import (
	"cmp"
	"math/bits"
	"slices"
)

// groups is a first stage in which each group plays a round robin, all at once.
type groups struct {
	members [][]int
	bots    int
	rounds  []*Round
}

// newGroups deals the bots out and back again, so that the groups' seeds add up alike.
func newGroups(order []int, count int) *groups {
	g := &groups{members: make([][]int, count), bots: len(order)}
	for place, bot := range order {
		group := place % count
		if place/count%2 == 1 {
			group = count - 1 - group
		}
		g.members[group] = append(g.members[group], bot)
	}
	return g
}

func (g *groups) next() []*Round {
	if g.rounds != nil {
		return nil
	}
	for i, members := range g.members {
		round, all := &Round{Part: GroupPart, Number: i + 1}, pairs(len(members))
		for k := range all.count() {
			pair := all.at(k)
			round.Ties = append(round.Ties, newTie(members[pair[0]], members[pair[1]]))
		}
		g.rounds = append(g.rounds, round)
	}
	return g.rounds
}

func (g *groups) tiesLeft() int { return 0 }

// finish seeds the groups' winners first, then the runners-up, and so on; and among those by their share of the points.
func (g *groups) finish(advance int) (seeds, outside []int) {
	lines, headToHead := newAccount(g.bots), make([]int, g.bots)
	place, group := make([]int, g.bots), make([]int, g.bots)
	outside = make([]int, g.bots)
	for i, round := range g.rounds {
		lines.add(round.Ties)
		for _, t := range round.Ties {
			if a, b := t.Bots[0], t.Bots[1]; lines[a].Halves == lines[b].Halves {
				headToHead[a] += t.Halves[0]
				headToHead[b] += t.Halves[1]
			}
		}
		order := lines.ranked(g.members[i], headToHead)
		round.Table, seeds = lines.table(order, advance), append(seeds, order[:advance]...)
		for k, bot := range order {
			place[bot], group[bot], outside[bot] = k, i, max(0, k+1-advance)
		}
	}
	slices.SortStableFunc(seeds, func(a, b int) int {
		return cmp.Or(cmp.Compare(place[a], place[b]), cmp.Compare(lines[b].Halves*lines[a].Matches, lines[a].Halves*lines[b].Matches))
	})
	keepApart(seeds, group, len(g.members))
	return seeds, outside
}

// keepApart swaps seeds of the same place in their groups, other than winners, for as
// long as that makes bots of one group meet later in the bracket.
func keepApart(seeds, group []int, groups int) {
	slot := placesOf(bracketOrder(len(seeds)), 2*len(seeds))
	held := make([][]int, groups) // each group's seeds, by place
	for seed, bot := range seeds {
		held[group[bot]] = append(held[group[bot]], seed)
	}
	// closeness is higher the sooner a seed would meet the other places of a group.
	closeness := func(seed, of int) (sum int) {
		for place, mate := range held[of] {
			if place != seed/groups {
				sum += 1 << 60 >> (3 * bits.Len(uint(slot[seed]^slot[mate])))
			}
		}
		return sum
	}
	for swapped := true; swapped; {
		swapped = false
		for i := groups; i < len(seeds); i++ {
			place := i / groups
			for j := i + 1; j < (place+1)*groups; j++ {
				if a, b := group[seeds[i]], group[seeds[j]]; closeness(j, a)+closeness(i, b) < closeness(i, a)+closeness(j, b) {
					seeds[i], seeds[j], held[a][place], held[b][place], swapped = seeds[j], seeds[i], j, i, true
				}
			}
		}
	}
}
