package schedule

import (
	"math/rand/v2"
	"slices"
)

// mostDisplaced is how many pairs are broken up to spare one bot a rematch. One is
// always enough while nobody has met half the field.
const mostDisplaced = 3

// swiss pairs each bot with the nearest in the table that it has not met. After the
// [SortingRounds], every second round is drawn by lot instead: were the lucky only to
// meet the lucky, the ratings would tell equal bots apart.
type swiss struct {
	lots      []int // the bots, in the order that breaks the last ties
	rounds    int
	played    []*Round
	counted   int // of those, in the account
	account   account
	opponents [][]int
	met       map[[2]int]bool
	byes      []int

	kept  [][][2]int
	needy []bool // has too few of the kept ties to be rated by them
}

func newSwiss(lots []int, rounds int, kept [][][2]int) *swiss {
	bots := len(lots)
	s := &swiss{
		lots: lots, rounds: rounds, account: newAccount(bots), opponents: make([][]int, bots), met: map[[2]int]bool{},
		byes: make([]int, bots), kept: kept[:min(len(kept), rounds)], needy: make([]bool, bots),
	}
	ties := make([]int, bots)
	for _, pair := range slices.Concat(s.kept...) {
		s.met[pairOf(pair[0], pair[1])] = true
		ties[pair[0]]++
		ties[pair[1]]++
	}
	for bot, count := range ties {
		s.needy[bot] = count == 0 || len(s.kept)-count > max(1, len(s.kept)/4)
	}
	return s
}

// order is the table after the rounds that have been paired, which must be over.
// The tie-break is the sum of the opponents' leads.
func (s *swiss) order() []int {
	for ; s.counted < len(s.played); s.counted++ {
		s.account.add(s.played[s.counted].Ties)
	}
	opposition := make([]int, len(s.lots))
	for bot, opponents := range s.opponents {
		for _, other := range opponents {
			opposition[bot] += s.account[other].lead()
		}
	}
	return s.account.ranked(s.lots, opposition)
}

func (s *swiss) next() []*Round {
	if len(s.played) == s.rounds {
		return nil
	}
	round, order := &Round{Part: SwissPart, Number: len(s.played) + 1}, s.order()
	var pairs [][2]int
	switch late := round.Number - SortingRounds(len(order)); {
	case len(s.played) < len(s.kept):
		pairs = s.addToKept(order, s.kept[len(s.played)])
	case late > 0 && late%2 == 0:
		pairs = s.pair(s.drawLots(round.Number))
	default:
		pairs = s.pair(order)
	}
	for _, pair := range pairs {
		a, b := pair[0], pair[1]
		s.met[pairOf(a, b)] = true
		s.opponents[a], s.opponents[b] = append(s.opponents[a], b), append(s.opponents[b], a)
		round.Ties = append(round.Ties, newTie(a, b))
	}
	busy := s.seated(pairs)
	for _, bot := range order {
		if !busy[bot] {
			s.byes[bot]++
			round.Ties = append(round.Ties, newTie(bot, Nobody))
		}
	}
	s.played = append(s.played, round)
	return []*Round{round}
}

func (s *swiss) drawLots(round int) []int {
	order := slices.Clone(s.lots)
	rand.New(rand.NewPCG(uint64(round), 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

func (s *swiss) seated(pairs [][2]int) []bool {
	busy := make([]bool, len(s.lots))
	for _, pair := range pairs {
		busy[pair[0]], busy[pair[1]] = true, true
	}
	return busy
}

// pair leaves out, of an odd field, the lowest bot of those with the fewest byes.
func (s *swiss) pair(order []int) (pairs [][2]int) {
	if len(order)%2 == 1 {
		fewest, bye := slices.Min(s.byes), len(order)-1
		for s.byes[order[bye]] > fewest {
			bye--
		}
		order = slices.Delete(slices.Clone(order), bye, bye+1)
	}
	m := matching{
		partner: slices.Repeat([]int{Nobody}, len(order)), moving: make([]bool, len(order)),
		allowed: func(i, j int) bool { return !s.met[pairOf(order[i], order[j])] },
	}
	m.fill(mostDisplaced)
	m.allowed = func(int, int) bool { return true }
	m.fill(0)
	for i, j := range m.partner {
		if i < j {
			pairs = append(pairs, [2]int{order[i], order[j]})
		}
	}
	return pairs
}

// addToKept gives each needy bot that is free the nearest opponent, for whom that may be a
// second tie in the round. So an update plays the ties of new and changed bots, and hardly any other.
func (s *swiss) addToKept(order []int, kept [][2]int) [][2]int {
	pairs, busy, added := slices.Clone(kept), s.seated(kept), make([]bool, len(order))
	for i, bot := range order {
		if !s.needy[bot] || busy[bot] || added[bot] {
			continue
		}
		for j := range nearest(i, len(order)) {
			if other := order[j]; !added[other] && !s.met[pairOf(bot, other)] {
				pairs, added[bot], added[other] = append(pairs, [2]int{bot, other}), true, true
				break
			}
		}
	}
	return pairs
}

// tiesLeft is an estimate where rounds are kept, since needy bots may meet each other or not.
func (s *swiss) tiesLeft() (ties int) {
	for round := len(s.played); round < s.rounds; round++ {
		if round >= len(s.kept) {
			ties += len(s.lots) / 2
			continue
		}
		ties += len(s.kept[round])
		for bot, busy := range s.seated(s.kept[round]) {
			if !busy && s.needy[bot] {
				ties++
			}
		}
	}
	return ties
}

func (s *swiss) finish(advance int) (seeds, outside []int) {
	order := s.order()
	s.played[len(s.played)-1].Table = s.account.table(order, advance)
	return cut(order, advance)
}

// Pairings gives, by round, who meets in a Swiss tournament: as paired so far, and then as kept.
func (s *Staged) Pairings() [][][2]int {
	pairings := make([][][2]int, len(s.Rounds))
	for i, round := range s.Rounds {
		for _, t := range round.Ties {
			if !t.IsBye() {
				pairings[i] = append(pairings[i], t.Bots)
			}
		}
	}
	return append(pairings, s.system.Kept[min(len(pairings), len(s.system.Kept)):]...)
}
