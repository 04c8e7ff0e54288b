package betai

import (
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game/bet"
)

const (
	mostFutures = 8192 // more bring nothing that can be measured
	clockStride = 16   // futures
	// Imagining the futures gets this part of the time, as planning for them takes up to twice as long.
	imaginingPart = 4
)

// Best learns how each opponent bids, imagines the rest of the round many times,
// and follows the plan that earns most over all those futures.
func Best(rng *rand.Rand, effort botkit.Effort) botkit.Player {
	effort.Time /= imaginingPart
	c := &champion{rng: rng, effort: effort}
	return player(c.pick)
}

type champion struct {
	rng     *rand.Rand
	effort  botkit.Effort
	seen    memory
	rivals  [bet.Players - 1]rival
	futures futures
}

func (c *champion) pick(p bet.Position, seat int) int {
	c.learn(p, seat)
	hand := p.Hands[seat]
	if hand.Len() == 1 {
		return hand.Lowest()
	}
	// Too many prizes are left only if the bot has joined in the middle of a round.
	later := slices.Collect((bet.FullHand &^ c.seen.offered).Cards())
	shuffle(later, c.rng)
	prizes := append([]int{p.Prize}, later...)[:min(hand.Len(), len(later)+1)]

	a, b := &c.rivals[0], &c.rivals[1]
	c.futures.reset()
	for budget := c.effort.Begin(clockStride); c.futures.count < mostFutures && budget.Spend(1); {
		shuffle(prizes[1:], c.rng)
		c.futures.add(prizes, a.imagine(prizes, p.Hands[a.seat], c.rng), b.imagine(prizes, p.Hands[b.seat], c.rng))
	}
	return c.futures.bestPlan(prizes, hand, pack(p.Totals[seat], p.Totals[a.seat], p.Totals[b.seat]))[p.Prize]
}

func (c *champion) learn(p bet.Position, seat int) {
	before := c.seen.before
	bids, ok := c.seen.observe(p)
	for i := range c.rivals {
		r := &c.rivals[i]
		r.seat = (seat + 1 + i) % bet.Players
		if ok {
			r.observe(before.Prize, before.Hands[r.seat], bids[r.seat])
		}
		if p.Round != before.Round || before.Prize == 0 {
			r.beginRound(&c.seen)
		}
	}
}
