// Package ladder is the arithmetic of a contest's ladder: whom to rate how, and who plays next. It does no I/O.
//
// A [Log] gathers the ladder's results, and [Log.Fit] rates every version in the joint
// fit of a tournament. [Settled] says whose place is known, and [Choose] picks the
// table that teaches most about the rest.
package ladder

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/server/store"
)

const (
	eloPerLogit = 400 / math.Ln10
	z95         = 1.96

	// Half an interval, in Elo: of a version with no rating yet, of one that is no longer provisional, and of one that is settled.
	unknown, narrow, settled = 700, 100, 50

	// A version plays at least so many matches, and is never the reason for more than so many.
	leastMatches, mostMatches = 20, 400

	// usualInformation is what a match between near opponents adds to the precision of a rating, in logits.
	usualInformation = 0.2
)

// Rating is an entrant's. One with no matches yet has its team's last Elo, and a wide interval.
func Rating(e store.Entrant) stats.Rating {
	if e.Rated == 0 {
		return stats.Rating{Elo: e.Elo, Low: e.Elo - unknown, High: e.Elo + unknown}
	}
	return e.Rating
}

// variance is in logits, and allows for the matches that are not rated yet.
func variance(e *store.Entrant) float64 {
	r := Rating(*e)
	deviation := (r.High - r.Low) / 2 / z95 / eloPerLogit
	return 1 / (1/(deviation*deviation) + usualInformation*float64(max(0, e.Played-e.Rated)))
}

// byElo gives the places in a field, from the weakest up.
func byElo(field []store.Entrant) []int {
	order := make([]int, len(field))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(field[a].Elo, field[b].Elo) })
	return order
}

// Settled says of each entrant whether more matches would teach little: its interval is
// very narrow, or is clear of its neighbours', or it has played a great many.
func Settled(field []store.Entrant) []bool {
	order := byElo(field)
	is := make([]bool, len(field))
	for place, i := range order {
		e := &field[i]
		isClear := e.Rated >= leastMatches &&
			(place == 0 || Rating(field[order[place-1]]).High < e.Low) &&
			(place == len(order)-1 || Rating(field[order[place+1]]).Low > e.High)
		isNarrow := z95*eloPerLogit*math.Sqrt(variance(e)) <= settled
		is[i] = e.Played >= mostMatches || e.Played >= leastMatches && (isClear || isNarrow)
	}
	return is
}

// Provisional says of each entrant whether its rating may still move far.
func Provisional(field []store.Entrant) []bool {
	is := Settled(field)
	for i, e := range field {
		is[i] = e.Rated < leastMatches || !is[i] && e.High-e.Low > 2*narrow
	}
	return is
}

// needs says of each entrant how much a match would do for the order. That is more
// the less certain its rating is, and the more neighbours it might change places with.
func needs(field []store.Entrant, variances []float64) []float64 {
	const neighbours, least = 8, 0.05
	order, need := byElo(field), make([]float64, len(field))
	for place, i := range order {
		doubt := least / variances[i]
		for _, j := range order[max(0, place-neighbours):min(len(order), place+neighbours+1)] {
			if j != i {
				gap, both := (field[i].Elo-field[j].Elo)/eloPerLogit, variances[i]+variances[j]
				doubt += math.Exp(-gap*gap/both/2) / both
			}
		}
		need[i] = variances[i] * variances[i] * doubt
	}
	return need
}

// Choose returns the places in the field of so many entrants to play next, or nil if the ladder can rest.
// Burden is by how much to hold each team back: 1 for not at all, and infinite for one that cannot play now.
//
// The first has the greatest need for its burden. Its opponents are drawn by how much a match
// would teach, so that they are near it, and yet not always the same.
func Choose(field []store.Entrant, seats int, burden func(team int64) float64, random *rand.Rand) []int {
	variances, burdens := make([]float64, len(field)), make([]float64, len(field))
	for i := range field {
		variances[i], burdens[i] = variance(&field[i]), burden(field[i].Team)
	}
	need := needs(field, variances)
	first, most := -1, 0.0
	for i, isSettled := range Settled(field) {
		const tieBreak = 0.01
		if claim := need[i] / burdens[i] * (1 + tieBreak*random.Float64()); !isSettled && claim > most {
			first, most = i, claim
		}
	}
	if first < 0 {
		return nil
	}
	var others []int
	worth := make([]float64, len(field))
	for i := range field {
		if i != first && !math.IsInf(burdens[i], 1) {
			near := nearness((field[first].Elo-field[i].Elo)/eloPerLogit, variances[first]+variances[i])
			others, worth[i] = append(others, i), near*(need[first]+need[i])/burdens[i]/random.ExpFloat64()
		}
	}
	if len(others) < seats-1 {
		return nil
	}
	slices.SortFunc(others, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
	return append([]int{first}, others[:seats-1]...)
}

// nearness is how open a match between two bots is, up to 1, from the gap between them and its variance.
// It is raised to a power, so that the many far opponents together do not outweigh the few near ones.
func nearness(gap, variance float64) float64 {
	win := 1 / (1 + math.Exp(-gap/math.Sqrt(1+math.Pi*variance/8)))
	return math.Pow(4*win*(1-win), 8)
}
