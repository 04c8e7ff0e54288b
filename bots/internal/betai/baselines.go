// Package betai holds the strategies for Bet.
//
// Any known plan loses to one that bids just above it, so [Best] predicts. It
// keeps a belief about each rival's habit (rival.go), draws futures from those
// beliefs, and finds the one plan that earns most over them (futures.go).
package betai

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game/bet"
)

// player makes a Player of a function that picks a card. A card that has left
// the hand, as after a late answer, gives way to the lowest.
func player(pick func(p bet.Position, seat int) int) botkit.Player {
	return func(request protocol.Request) (string, error) {
		p, err := bet.Parse(request.Lines)
		if err != nil {
			return "", err
		}
		seat := slices.Index(bet.Game.Seats, request.Seat)
		if seat < 0 {
			return "", fmt.Errorf("bet has no seat %q", request.Seat)
		}
		card := pick(p, seat)
		if !p.Hands[seat].Has(card) {
			card = p.Hands[seat].Lowest()
		}
		return strconv.Itoa(card), nil
	}
}

// Random bids any card in hand.
func Random(rng *rand.Rand) botkit.Player {
	return player(func(p bet.Position, seat int) int {
		cards := slices.Collect(p.Hands[seat].Cards())
		return cards[rng.IntN(len(cards))]
	})
}

// Shifted bids the prize's own value and so many more, wrapping from 14 to 2.
func Shifted(by int) botkit.Player {
	bids := shiftedPlan(by)
	return player(func(p bet.Position, _ int) int { return bids[p.Prize] })
}

// Deferred bids one above the prize in round 1, and after that answers the round before.
// Against two bots that bid the prize's own value it always scores 5.90.
func Deferred() botkit.Player {
	var seen memory
	return player(func(p bet.Position, seat int) int {
		seen.observe(p)
		return seen.deferredPlan(seat)[p.Prize]
	})
}
