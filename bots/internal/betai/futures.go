package betai

import (
	"math"

	"botmatch/referee/game/bet"
)

const (
	mostPasses   = 3  // over all the swaps of two cards
	challenges   = 64 // how many there can be
	significance = 2  // standard errors by which a swap must gain
)

// totals holds three players' totals, a byte each, with the planner's lowest.
// Sums and differences of them may be taken whole.
type totals uint32

func pack(own, a, b int) totals { return totals(own + a<<8 + b<<16) }

func (t totals) unpack() (own, a, b int) {
	return int(t & 0xff), int(t >> 8 & 0xff), int(t >> 16 & 0xff)
}

// payoff is bet.Payoff for the planner, with no branch.
func (t totals) payoff() int {
	own, a, b := t.unpack()
	beatsA, beatsB := (a-own)>>63&1, (b-own)>>63&1
	return own + 100*(1+beatsA+beatsB+2*beatsA*beatsB)
}

// challenge is what matters of the rivals' bids for a prize: the higher one times
// four, plus 1 or 2 for the rival that made it alone.
type challenge uint8

func challengeOf(a, b int) challenge { return challenge(max(a, b)<<2 | (b-a)>>63&1 | (a-b)>>63&2) }

// award is what an auction adds to the totals.
func (c challenge) award(prize, card int) totals {
	switch bid, rival := int(c>>2), c&3; {
	case card > bid:
		return totals(prize)
	case card == bid || rival == 0:
		return 0
	default:
		return totals(prize) << (8 * rival)
	}
}

// futures are imagined ends of a round.
type futures struct {
	count      int
	challenges [bet.High + 1][]challenge            // by prize, then by future
	times      [bet.High + 1][2][bet.High + 1]int64 // by prize, rival and bid

	ends    []totals // of each future, under the plan being improved
	payoffs []int16  // of those ends
	value   [1 << bet.Auctions]int64
}

func (f *futures) reset() {
	f.count = 0
	clear(f.times[:])
	for prize := range f.challenges {
		f.challenges[prize] = f.challenges[prize][:0]
	}
}

func (f *futures) add(prizes []int, a, b plan) {
	f.count++
	for _, prize := range prizes {
		f.challenges[prize] = append(f.challenges[prize], challengeOf(a[prize], b[prize]))
		f.times[prize][0][a[prize]]++
		f.times[prize][1][b[prize]]++
	}
}

// bestPlan starts from the plan with the best mean lead, and swaps cards while that raises the mean payoff.
func (f *futures) bestPlan(prizes []int, hand bet.Hand, start totals) plan {
	cards := f.leadingPlan(prizes, hand)
	f.ends, f.payoffs = f.ends[:0], f.payoffs[:0]
	for i := range f.count {
		end := start
		for _, prize := range prizes {
			end += f.challenges[prize][i].award(prize, cards[prize])
		}
		f.ends, f.payoffs = append(f.ends, end), append(f.payoffs, int16(end.payoff()))
	}
	for pass, improved := 0, true; pass < mostPasses && improved; pass++ {
		improved = false
		for i, p := range prizes {
			for _, q := range prizes[:i] {
				improved = f.trySwap(&cards, p, q) || improved
			}
		}
	}
	return cards
}

// trySwap exchanges the cards for two prizes if that earns more than the luck of the draw would explain.
func (f *futures) trySwap(cards *plan, p, q int) bool {
	changeP, changeQ := change(p, cards[p], cards[q]), change(q, cards[q], cards[p])
	n := len(f.ends)
	forP, forQ, payoffs := f.challenges[p][:n], f.challenges[q][:n], f.payoffs[:n]
	gain, squares := 0, 0
	for i, end := range f.ends {
		d := (end + changeP[forP[i]%challenges] + changeQ[forQ[i]%challenges]).payoff() - int(payoffs[i])
		gain, squares = gain+d, squares+d*d
	}
	if gain <= 0 || gain*gain < significance*significance*squares {
		return false
	}
	for i := range f.ends {
		f.ends[i] += changeP[forP[i]] + changeQ[forQ[i]]
		payoffs[i] = int16(f.ends[i].payoff())
	}
	cards[p], cards[q] = cards[q], cards[p]
	return true
}

// change is what bidding another card for a prize adds to the totals.
func change(prize, from, to int) (by [challenges]totals) {
	for c := challenge(min(from, to) << 2); int(c>>2) <= max(from, to); c++ {
		by[c] = c.award(prize, to) - c.award(prize, from)
	}
	return by
}

// leads gives, for each card, the mean lead over the rivals that it gains in an
// auction, up to a factor and a constant. The rivals bid independently.
func (f *futures) leads(prize int) (leads [bet.High + 1]int64) {
	a, b := &f.times[prize][0], &f.times[prize][1]
	var belowA, belowB, denied int64
	for card := range bet.FullHand.Cards() {
		denied += a[card]*belowB + b[card]*belowA
		leads[card] = int64(prize) * (2*belowA*belowB + denied)
		belowA, belowB = belowA+a[card], belowB+b[card]
	}
	return leads
}

// leadingPlan assigns the cards for the greatest lead. A lead is a sum over the
// prizes, so the best use of each part of the hand gives it exactly.
func (f *futures) leadingPlan(prizes []int, hand bet.Hand) (cards plan) {
	var lead [bet.Auctions][bet.High + 1]int64
	for i, prize := range prizes {
		lead[i] = f.leads(prize)
	}
	// A part of n cards goes to the first n prizes.
	lastCard := func(part bet.Hand) (best int, most int64) {
		most = math.MinInt64
		leads := &lead[part.Len()-1]
		for card := range part.Cards() {
			if v := f.value[part.Without(card)>>bet.Low] + leads[card]; v > most {
				best, most = card, v
			}
		}
		return best, most
	}
	for part := hand & -hand; part != 0; part = (part - hand) & hand {
		_, f.value[part>>bet.Low] = lastCard(part)
	}
	for hand != 0 {
		card, _ := lastCard(hand)
		hand = hand.Without(card)
		if hand.Len() < len(prizes) {
			cards[prizes[hand.Len()]] = card
		}
	}
	return cards
}
