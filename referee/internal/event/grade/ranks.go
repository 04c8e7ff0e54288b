package grade

import (
	"cmp"
	"math"
	"slices"

	"botmatch/referee/internal/event/standings"
)

// contender is a bot's strength, as far as the tournament shows it.
type contender struct {
	work           *Work
	elo, deviation float64
}

// shareRankPoints gives all the points to the first rank, and a share less for each bot
// above. A bot that was killed in every match has no rank.
func (c *Class) shareRankPoints(works []*Work) {
	if c.Course.Tournament == nil {
		return
	}
	tiers := [][]*Work{works} // too few to play cannot be told apart
	if c.Ranking != nil {
		tiers = c.tiers(byAlias(works))
	}
	ranked, above := len(slices.Concat(tiers...)), 0
	for _, tier := range tiers {
		for _, w := range tier {
			part := w.Parts[len(w.Parts)-1]
			part.Rank, part.Of, part.Sharing = above+1, ranked, len(tier)-1
			part.Points = round(part.Max * float64(ranked-above) / float64(ranked))
		}
		above += len(tier)
	}
}

// tiers groups the bots that cannot be told apart, best first.
func (c *Class) tiers(works map[string]*Work) [][]*Work {
	var rows []standings.Row
	for _, row := range c.Ranking.Rows {
		w := works[row.Label]
		w.Parts[len(w.Parts)-1].Tally = row.Tally
		if row.Faults < row.Matches {
			rows = append(rows, row)
		}
	}
	field := make([]contender, len(rows))
	for i, row := range rows {
		field[i] = contender{works[row.Label], row.Elo, (row.High - row.Low) / (2 * normalBound(1))}
		if c.Course.Tournament.EndsInKnockout() { // whose order is not that of the ratings, and is exact
			field[i] = contender{works[row.Label], -float64(row.Rank), 0}
		}
	}
	return split(c.poolTwins(field))
}

// poolTwins gives one strength to bots that have the same source, so that luck cannot part them.
func (c *Class) poolTwins(field []contender) []contender {
	twins := map[string][]float64{}
	for _, b := range field {
		twins[b.work.identity()] = append(twins[b.work.identity()], b.elo)
	}
	for i, b := range field {
		var sum float64
		for _, elo := range twins[b.work.identity()] {
			sum += elo
		}
		field[i].elo = sum / float64(len(twins[b.work.identity()]))
	}
	slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.elo, a.elo) })
	return field
}

// split cuts a field, which is in order, at its widest gap for as long as its best is surely stronger than its worst.
func split(field []contender) [][]*Work {
	if len(field) == 0 {
		return nil
	}
	best, worst, pairs := field[0], field[len(field)-1], len(field)*(len(field)-1)/2
	if pairs == 0 || best.elo-worst.elo <= normalBound(pairs)*math.Hypot(best.deviation, worst.deviation) {
		tier := make([]*Work, len(field))
		for i, b := range field {
			tier[i] = b.work
		}
		return [][]*Work{tier}
	}
	cut := 1
	for i := 2; i < len(field); i++ {
		if field[i-1].elo-field[i].elo > field[cut-1].elo-field[cut].elo {
			cut = i
		}
	}
	return append(split(field[:cut]), split(field[cut:])...)
}

// normalBound is how many deviations none of so many comparisons exceeds by chance, 19 times in 20.
func normalBound(comparisons int) float64 {
	return math.Sqrt2 * math.Erfcinv(0.05/float64(comparisons))
}
