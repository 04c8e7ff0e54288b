// Package bet is a card game for three: thirteen sealed-bid auctions a round,
// in which a shared highest bid wins nothing.
//
// [Game] is the rules. A bot reads a request with [Parse], and can play a round
// out with [Winner] and [Payoff].
package bet

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// The cards and the prizes both run from Low to High.
const (
	Low      = 2
	High     = 14
	Auctions = High - Low + 1 // in a round
	Players  = 3
)

const maxRounds = 10_000

var seats = []string{"A", "B", "C"}

// Game is the rules of Bet.
var Game = &game.Game{
	Name:         "bet",
	Title:        "Bet",
	Summary:      "three players bid cards for prizes, all at once; a shared highest bid wins nothing",
	Credit:       "the AI round of CMIMC 2021",
	RulesVersion: 1,
	Seats:        seats,
	MinPlayers:   Players,
	Points:       true,
	Simultaneous: true,
	Timeout:      300 * time.Millisecond,
	ContestBank:  time.Second,
	OnLate:       "bids its lowest card",
	OnIllegal:    "bids its lowest card",
	Options: []game.Option{
		{Name: "rounds", Default: "5", Min: 1, Max: maxRounds, Help: "rounds of 13 auctions; the score is their mean"},
		{Name: "prizes", Help: `the order of the prizes, 13 numbers a round, as in "8 13 11 ..."; unset, it comes from the seed`},
	},
	Answer: "MOVE 14 (a card in your hand)",
	Position: `TURN n               the auction, counted through the whole match
ROUND r rounds       this round, of how many
PRIZE p              what the sole highest bid wins
PLAYER A total hand  for A, B and C: prizes won this round, then the cards left, ascending`,
	New: newState,
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	rounds := setup.Options.Int("rounds")
	s := &state{Position: Position{Rounds: rounds}}
	if order := setup.Options["prizes"]; order == "" {
		s.prizes = shuffledPrizes(rounds, rng)
	} else {
		var err error
		if s.prizes, err = parsePrizes(order, rounds); err != nil {
			return nil, fmt.Errorf("option prizes: %w", err)
		}
	}
	s.Simultaneous = rules.NewSimultaneous(Players, s.resolve)
	s.beginAuction(1)
	return s, nil
}

func shuffledPrizes(rounds int, rng *rand.Rand) []int {
	prizes := make([]int, 0, rounds*Auctions)
	for range rounds {
		for _, i := range rng.Perm(Auctions) {
			prizes = append(prizes, Low+i)
		}
	}
	return prizes
}

func parsePrizes(order string, rounds int) ([]int, error) {
	var prizes []int
	var left Hand
	for i, word := range strings.Fields(order) {
		if i%Auctions == 0 {
			left = FullHand
		}
		prize, err := strconv.Atoi(word)
		switch {
		case err != nil || !FullHand.Has(prize):
			return nil, fmt.Errorf("%.40q is not a prize: they are the numbers from 2 to 14, with spaces between", word)
		case !left.Has(prize):
			return nil, fmt.Errorf("%d comes twice in round %d, which must be a permutation of 2 to 14", prize, i/Auctions+1)
		}
		prizes, left = append(prizes, prize), left.Without(prize)
	}
	switch given := len(prizes) / Auctions; {
	case left != 0:
		return nil, fmt.Errorf("round %d lacks %v: each round needs all 13 numbers from 2 to 14", given+1, left)
	case given != rounds:
		return nil, fmt.Errorf("rounds=%d needs %d numbers, not %d; give 13 a round, or set rounds=%d", rounds, rounds*Auctions, len(prizes), given)
	}
	return prizes, nil
}
