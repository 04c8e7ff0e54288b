package betai

import "botmatch/referee/game/bet"

// plan gives a card for each prize.
type plan [bet.High + 1]int

func shiftedPlan(by int) (bids plan) {
	for prize := range bet.FullHand.Cards() {
		bids[prize] = bet.Low + (prize-bet.Low+by)%bet.Auctions
	}
	return bids
}

// round holds each seat's bids.
type round [bet.Players]plan

// toBeat is the highest bid that a seat's rivals made for a prize.
func (r *round) toBeat(seat, prize int) int {
	return max(r[(seat+1)%bet.Players][prize], r[(seat+2)%bet.Players][prize])
}

// memory works out the bids, which no message states, from the cards that leave the hands.
type memory struct {
	rounds  []round // the finished ones
	current round
	offered bet.Hand     // this round's prizes so far
	before  bet.Position // the last one observed
}

// observe takes the next position. It returns the bids of the auction before, if it saw that one.
func (m *memory) observe(p bet.Position) (bids [bet.Players]int, ok bool) {
	newRound := p.Round != m.before.Round
	ok = m.before.Prize != 0 && p.Turn == m.before.Turn+1
	if ok {
		for seat, spent := range m.before.Hands {
			if !newRound {
				spent &^= p.Hands[seat]
			}
			bids[seat] = min(spent.Lowest(), bet.High)
			m.current[seat][m.before.Prize] = bids[seat]
		}
	}
	if newRound {
		if m.offered == bet.FullHand {
			m.rounds = append(m.rounds, m.current)
		}
		m.current, m.offered = round{}, 0
	}
	m.before = p
	m.offered |= 1 << p.Prize
	return bids, ok
}

// ownPlan is a seat's bids of so many rounds ago, or of the first round if there have been fewer.
func (m *memory) ownPlan(seat, ago int) plan {
	if len(m.rounds) == 0 {
		return shiftedPlan(0)
	}
	return m.rounds[max(len(m.rounds)-ago, 0)][seat]
}

// meanPlan is a seat's mean bid for each prize, over the last ten rounds.
func (m *memory) meanPlan(seat int) (bids plan) {
	recent := m.rounds[max(len(m.rounds)-10, 0):]
	if len(recent) == 0 {
		return shiftedPlan(0)
	}
	for prize := range bids {
		sum := len(recent) / 2
		for i := range recent {
			sum += recent[i][seat][prize]
		}
		bids[prize] = sum / len(recent)
	}
	return bids
}

// deferredPlan spends the highest card left on each prize that it can win.
func (m *memory) deferredPlan(seat int) plan { return m.answer(seat, bet.Hand.Highest) }

// cheapPlan spends the lowest card that wins.
func (m *memory) cheapPlan(seat int) plan { return m.answer(seat, bet.Hand.Lowest) }

// answer goes down from the 14, picking among the cards left that would have won
// the prize in the round before, and giving it the lowest if there are none.
// In round 1 it bids one above the prize.
func (m *memory) answer(seat int, pick func(bet.Hand) int) (bids plan) {
	if len(m.rounds) == 0 {
		return shiftedPlan(1)
	}
	last, hand := &m.rounds[len(m.rounds)-1], bet.FullHand
	for prize := bet.High; prize >= bet.Low; prize-- {
		bids[prize] = hand.Lowest()
		if winning := hand &^ (2<<last.toBeat(seat, prize) - 1); winning != 0 {
			bids[prize] = pick(winning)
		}
		hand = hand.Without(bids[prize])
	}
	return bids
}
