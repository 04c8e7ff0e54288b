package betai

import (
	"math/rand/v2"
	"slices"

	"botmatch/referee/game/bet"
)

// A rival is taken to aim at one of these plans in each round. The first
// thirteen are the prize plus 0 to 12.
const (
	repeatsLast    = bet.Auctions + iota // its own bids of the round before
	repeatsEarlier                       // of the round before that
	repeatsMean                          // of all rounds
	answersHigh                          // as Deferred does
	answersCheaply                       // with the lowest card that would have won
	plans
)

// It keeps to the plan more or less closely, or has none.
const (
	exactly = iota
	closely
	loosely
	spreads

	atRandom = plans * spreads
	habits   = atRandom + 1 // a habit is a plan and a spread, or atRandom
)

const (
	// High, because a plan shows within a few bids, while cards spent on outbidding a random player are lost.
	randomPrior = 0.7

	roundMemory = 0.7   // what a round's evidence keeps of its weight a round later
	roundDoubt  = 0.25  // the weight of the prior when a round begins, as against 1 for the round before
	turnDoubt   = 0.002 // the chance that a habit changes within a round
)

// rival is a belief about how one opponent bids.
type rival struct {
	seat   int
	plans  [plans]plan
	belief [habits]float64 // sums to 1
	shown  [habits]float64 // the beliefs that rounds ended with, fading

	deck     []int // its hand, shuffled
	rotation int   // of the deck, the next to deal
}

func prior(habit int) float64 {
	if habit == atRandom {
		return randomPrior
	}
	share := [plans]float64{
		0.14, 0.14, 0.08, 0.05, 0.02, 0.01, 0.005, 0.005, 0.005, 0.005, 0.005, 0.005, 0.01,
		repeatsLast: 0.22, repeatsEarlier: 0.02, repeatsMean: 0.08, answersHigh: 0.12, answersCheaply: 0.08,
	}
	return (1 - randomPrior) * share[habit/spreads] * [spreads]float64{0.5, 0.25, 0.25}[habit%spreads]
}

func (r *rival) beginRound(seen *memory) {
	for by := range bet.Auctions {
		r.plans[by] = shiftedPlan(by)
	}
	r.plans[repeatsLast] = seen.ownPlan(r.seat, 1)
	r.plans[repeatsEarlier] = seen.ownPlan(r.seat, 2)
	r.plans[repeatsMean] = seen.meanPlan(r.seat)
	r.plans[answersHigh] = seen.deferredPlan(r.seat)
	r.plans[answersCheaply] = seen.cheapPlan(r.seat)
	for habit := range habits {
		r.shown[habit] = float64(roundMemory*r.shown[habit]) + r.belief[habit]
		r.belief[habit] = r.shown[habit] + float64(roundDoubt*prior(habit))
	}
	r.normalise()
}

func (r *rival) normalise() {
	sum := 0.0
	for _, share := range r.belief {
		sum += share
	}
	for habit := range r.belief {
		r.belief[habit] /= sum
	}
}

// observe applies Bayes' rule to a bid.
func (r *rival) observe(prize int, hand bet.Hand, bid int) {
	r.deck = r.deck[:0]
	for habit := range habits {
		odds, sum := r.odds(habit, prize, hand)
		r.belief[habit] *= float64(odds[bid]) / float64(sum)
	}
	r.normalise()
	for habit := range habits {
		r.belief[habit] = float64((1-turnDoubt)*r.belief[habit]) + float64(turnDoubt*prior(habit))
	}
}

// nearness gives the odds of a card, by spread and by distance from the planned one.
var nearness = [spreads][bet.Auctions]int32{
	exactly: {1 << 20, 512, 64, 16, 8, 4, 2, 1, 1, 1, 1, 1, 1},
	closely: {1000, 450, 150, 50, 20, 10, 6, 5, 4, 3, 3, 3, 3},
	loosely: {100, 85, 62, 42, 28, 18, 12, 9, 7, 6, 5, 5, 5},
}

func (r *rival) odds(habit, prize int, hand bet.Hand) (odds [bet.High + 1]int32, sum int32) {
	for card := range hand.Cards() {
		odds[card] = 1
		if habit != atRandom {
			planned := r.plans[habit/spreads][prize]
			odds[card] = nearness[habit%spreads][min(max(card-planned, planned-card), bet.Auctions-1)]
		}
		sum += odds[card]
	}
	return odds, sum
}

// imagine draws a habit, and then its bids for the prizes in the order given.
func (r *rival) imagine(prizes []int, hand bet.Hand, rng *rand.Rand) (bids plan) {
	habit := atRandom
	for luck := rng.Float64() - r.belief[habit]; luck >= 0 && habit > 0; luck -= r.belief[habit] {
		habit--
	}
	if habit == atRandom {
		return r.deal(prizes, hand, rng)
	}
	for _, prize := range prizes {
		bids[prize] = r.draw(habit, prize, hand, rng)
		hand = hand.Without(bids[prize])
	}
	return bids
}

func (r *rival) draw(habit, prize int, hand bet.Hand, rng *rand.Rand) (card int) {
	if planned := r.plans[habit/spreads][prize]; habit%spreads == exactly && hand.Has(planned) {
		return planned
	}
	odds, sum := r.odds(habit, prize, hand)
	for luck := rng.Int32N(sum); luck >= 0; luck -= odds[card] {
		card++
	}
	return card
}

// deal gives the cards to the prizes at random. One shuffle is used in all its
// rotations, so that each prize meets each card equally often.
func (r *rival) deal(prizes []int, hand bet.Hand, rng *rand.Rand) (bids plan) {
	if len(r.deck) != hand.Len() || r.rotation >= len(r.deck) {
		r.deck, r.rotation = slices.AppendSeq(r.deck[:0], hand.Cards()), 0
		shuffle(r.deck, rng)
	}
	var left bet.Hand
	for _, prize := range prizes {
		left |= 1 << prize
	}
	i := r.rotation
	for prize := range left.Cards() {
		bids[prize] = r.deck[i]
		i++
		if i == len(r.deck) {
			i = 0
		}
	}
	r.rotation++
	return bids
}

func shuffle(numbers []int, rng *rand.Rand) {
	rng.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
}
