package schedule

import (
	"cmp"
	"slices"
)

// knockout is a single or double elimination. Its brackets are as wide as a power
// of two, with Nobody in the spare places, so the best seeds get the byes.
type knockout struct {
	seeds    []int
	seedOf   []int // by bot, from 0
	double   bool
	tiesLeft int

	winners, losers []int // who is still in each bracket, from its top
	dropped         []int // from the winners' bracket, and yet to play in the losers'
	last            *Round
	rounds          map[Part]int
	out             [][]int // by the round that put them out
}

func newKnockout(seeds []int, bots int, double bool) *knockout {
	k := &knockout{seeds: seeds, seedOf: placesOf(seeds, bots), double: double, tiesLeft: len(seeds) - 1, rounds: map[Part]int{}}
	if double {
		k.tiesLeft *= 2
	}
	for _, seed := range bracketOrder(len(seeds)) {
		bot := Nobody
		if seed < len(seeds) {
			bot = seeds[seed]
		}
		k.winners = append(k.winners, bot)
	}
	return k
}

// bracketOrder lists the seeds from the top of a bracket, so that the better two are, the later they meet.
func bracketOrder(entrants int) []int {
	order := []int{0}
	for len(order) < entrants {
		var wider []int
		for _, seed := range order {
			wider = append(wider, seed, 2*len(order)-1-seed)
		}
		order = wider
	}
	return order
}

// decide ends a tie that will play no more.
func (k *knockout) decide(t *Tie, extended bool) {
	points, score := cmp.Compare(t.Halves[0], t.Halves[1]), cmp.Compare(t.scores[0], t.scores[1])
	t.award(cmp.Or(points, score, cmp.Compare(k.seedOf[t.Bots[1]], k.seedOf[t.Bots[0]])))
	switch {
	case points != 0 && !extended:
		t.By = ByPoints
	case points != 0:
		t.By = ByExtraPairs
	case score != 0:
		t.By = ByScore
	default:
		t.By = BySeed
	}
}

// next gives one round, or none at the end.
func (k *knockout) next() []*Round {
	if k.last != nil {
		k.collect(k.last)
	}
	switch {
	case len(k.dropped) > 0:
		if k.rounds[BracketPart]%2 == 0 { // which puts off rematches
			slices.Reverse(k.dropped)
		}
		var places []int
		for i, bot := range k.dropped {
			places = append(places, k.losers[i], bot)
		}
		k.last, k.dropped = k.pair(LosersPart, places), nil
	case len(k.losers) > 1 && len(k.losers) == len(k.winners): // halved, to match those who drop next
		k.last = k.pair(LosersPart, k.losers)
	case len(k.winners) > 1:
		k.last = k.pair(BracketPart, k.winners)
	case len(k.losers) == 1:
		k.last = k.pair(FinalPart, []int{k.winners[0], k.losers[0]})
	default:
		k.last = nil
		return nil
	}
	return []*Round{k.last}
}

// pair makes a round of each two neighbours.
func (k *knockout) pair(part Part, places []int) *Round {
	k.rounds[part]++
	round := &Round{Part: part, Number: k.rounds[part]}
	for two := range slices.Chunk(places, 2) {
		t := newTie(two[0], two[1])
		round.Ties = append(round.Ties, t)
		if !t.IsBye() {
			k.tiesLeft = max(0, k.tiesLeft-1)
		}
	}
	return round
}

// collect moves on the bots of a round that is over.
func (k *knockout) collect(round *Round) {
	var won, lost []int
	for _, t := range round.Ties {
		won, lost = append(won, t.Winner), append(lost, t.loser())
	}
	switch {
	case round.Part == LosersPart:
		k.losers, k.out = won, append(k.out, lost)
	case round.Part == FinalPart && round.Number == 1 && won[0] == k.losers[0]: // now each has lost once, and they play again
	case round.Part == FinalPart || !k.double:
		k.winners, k.losers, k.out = won, nil, append(k.out, lost)
	case round.Number == 1:
		k.winners, k.losers = won, lost
	default:
		k.winners, k.dropped = won, lost
	}
}

// Seeds is the knockout's bots, the best first, or nil until it begins.
func (s *Staged) Seeds() []int {
	if s.knockout == nil {
		return nil
	}
	return s.knockout.seeds
}

// Places orders the bots as the knockout does, or is nil until it begins. For each bot it
// gives a number that is lower the further it came, and 0 if it is still in, or has won.
func (s *Staged) Places() []int {
	if s.knockout == nil {
		return nil
	}
	places, rounds := make([]int, len(s.labels)), len(s.knockout.out)
	for bot, place := range s.outside {
		if place > 0 {
			places[bot] = rounds + place
		}
	}
	for round, bots := range s.knockout.out {
		for _, bot := range bots {
			if bot != Nobody {
				places[bot] = rounds - round
			}
		}
	}
	return places
}
