package mazeai

import (
	"cmp"
	"maps"
	"slices"

	"botmatch/referee/game/maze"
)

// seer bounds what any bot can score alone under the whole rules, by an information relaxation.
//
// It knows where every coin and gem will appear, and plays the best line. But at each coin it pays for its luck:
// by how much the network likes what did appear better than the average of what might have. A bot that cannot see the future
// pays nothing on average, whether the network is right or wrong, and the seer could copy any such bot. So none earns more than it does.
type seer struct {
	tourPlanner
	worth float64 // of a point, in steps
	width int     // the lines that it follows at once
}

// line is a way of playing, up to a moment at which a coin is gone and its successor has yet to appear.
type line struct {
	walk    tour
	profit  float64 // in steps: the worth of the points, less the walk and the luck
	promise float64 // the profit less the network's cost of the position
}

// pointCeiling returns the most points a step. It is tightest if usual is close to that.
func pointCeiling(land *terrain, usual float64, coins, width int, luck dice) float64 {
	p := newPractice(land, trainedNetwork(), networkCoins, luck.next())
	p.pointsPerStep(100) // to forget the start
	s := seer{p.tourPlanner, 1 / usual, width}
	var lines []line
	s.extend(line{walk: p.walk}, func(l line) { lines = append(lines, l) })
	lines = s.best(lines)[:1]
	start := lines[0].promise
	for range coins {
		appears, samples := dice(luck.next()), dice(luck.next())
		var longer []line
		for _, l := range lines {
			expected := s.expectedCost(l.walk, samples)
			d := appears
			l.walk.items.restock(l.walk.at.cell, l.walk.steps, s.sites, &d)
			l.profit += s.cost(&l.walk) - expected
			s.extend(l, func(l line) { longer = append(longer, l) })
		}
		lines = s.best(longer)
	}
	// A coin brings at least its own point, and at most its gems' too. The profit is spread over whichever flatters the bot.
	profit := (lines[0].promise - start) / float64(coins)
	return 1 / (s.worth - max(profit, profit/(1+2.0/(maze.GemOdds-1))))
}

func (s *seer) cost(walk *tour) float64 {
	_, cost := s.guess(walk)
	return float64(cost)
}

// expectedCost tries the new coin on every cell, once with no gem and once with gems drawn at random.
// The error of that sample has a mean of zero, so it can only raise the bound.
func (s *seer) expectedCost(walk tour, d dice) float64 {
	sum, cells := 0.0, 0.0
	for _, site := range s.sites {
		own := dice(d.next())
		if site == walk.at || walk.items.find(site.cell) >= 0 {
			continue
		}
		after := walk
		after.items.add(item{site, forever})
		sum, cells = sum+(maze.GemOdds-1)*s.cost(&after), cells+1
		for more := true; more; more = own.roll(maze.GemOdds) == 0 {
			after.items.add(item{after.items.vacant(s.sites, walk.at.cell, &own), walk.steps + maze.GemLoops - 1})
		}
		sum += s.cost(&after)
	}
	return sum / cells / maze.GemOdds
}

// extend yields every way to go on: any gems in any order, and then a coin. It may pass over an item.
func (s *seer) extend(from line, yield func(line)) {
	for i, it := range from.walk.items.all() {
		l, steps := from, from.walk.at.to(it.field)
		l.walk.at, l.walk.steps = it.field, l.walk.steps+steps
		l.profit += s.worth*float64(it.points()) - float64(steps)
		if l.walk.steps > it.expires {
			continue
		}
		l.walk.items.remove(i)
		l.walk.forgetLostGems()
		if it.isGem() {
			s.extend(l, yield)
			continue
		}
		l.promise = l.profit - float64(s.afterCoin(&from.walk.items, meal{i, 1 << i, l.walk.steps}))
		yield(l)
	}
}

// best keeps the most promising lines that end in different positions, best first.
func (s *seer) best(lines []line) []line {
	byPosition := map[uint64]line{}
	for _, l := range lines {
		key := uint64(l.walk.at.cell)
		for _, it := range l.walk.items.all() {
			hash := dice(it.cell<<8 + min(it.expires-l.walk.steps, maze.GemLoops))
			key += hash.next()
		}
		if same, ok := byPosition[key]; !ok || l.profit > same.profit {
			byPosition[key] = l
		}
	}
	lines = lines[:0]
	for _, key := range slices.Sorted(maps.Keys(byPosition)) {
		lines = append(lines, byPosition[key])
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.promise, a.promise) })
	return lines[:min(len(lines), s.width)]
}
