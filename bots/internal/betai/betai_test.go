package betai

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/bet"
)

type maker = func(*rand.Rand) botkit.Player

func mirror(*rand.Rand) botkit.Player   { return Shifted(0) }
func plusOne(*rand.Rand) botkit.Player  { return Shifted(1) }
func deferred(*rand.Rand) botkit.Player { return Deferred() }
func best(rng *rand.Rand) botkit.Player { return Best(rng, botkit.Effort{Work: 200}) }

// scrambled keeps to one plan of its own, which no prior favours.
func scrambled(rng *rand.Rand) botkit.Player {
	order := rng.Perm(bet.Auctions)
	return player(func(p bet.Position, _ int) int { return bet.Low + order[p.Prize-bet.Low] })
}

func meanScores(t *testing.T, matches uint64, table ...maker) (mean [bet.Players]float64) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many matches")
	}
	for seed := range matches {
		rng := botkit.NewRand(seed)
		for seat, score := range arena.Play(t, bet.Game, game.Setup{Seed: seed}, table[0](rng), table[1](rng), table[2](rng)).Scores {
			mean[seat] += score / float64(matches)
		}
	}
	return mean
}

func TestBaselinesScoreAsPublished(t *testing.T) {
	for _, c := range []struct {
		bot, others maker
		matches     uint64
		want        float64
	}{{mirror, Random, 600, 4.80}, {plusOne, Random, 600, 4.34}, {deferred, Random, 600, 4.03}, {deferred, mirror, 2, 5.90}} {
		if got := meanScores(t, c.matches, c.bot, c.others, c.others)[0]; math.Abs(got-c.want) > 0.1 {
			t.Errorf("got %.3f, want %.2f", got, c.want)
		}
	}
}

func TestBestLearnsAnyFixedPlan(t *testing.T) {
	if got := meanScores(t, 10, best, scrambled, scrambled); got[0] < 5.4 {
		t.Errorf("got %.2f", got)
	}
}

func TestBestRepeatsUnderOneSeed(t *testing.T) {
	if a, b := meanScores(t, 2, Random, best, deferred), meanScores(t, 2, Random, best, deferred); !reflect.DeepEqual(a, b) {
		t.Errorf("%v, then %v", a, b)
	}
}

// A position may be replayed to a bot on its own, and a late answer costs a card that the bot did not choose.
func TestEveryStrategyBidsFromAHandThatItDidNotExpect(t *testing.T) {
	lines := []string{"TURN 24", "ROUND 2 5", "PRIZE 9", "PLAYER A 31 2 5 14", "PLAYER B 12 3 4 9", "PLAYER C 20 2 7 8"}
	for i, newPlayer := range []maker{Random, mirror, plusOne, deferred, best} {
		card, err := newPlayer(botkit.NewRand(1))(protocol.Request{Seat: "A", Lines: lines})
		if !slices.Contains([]string{"2", "5", "14"}, card) {
			t.Errorf("strategy %d bids %q, %v", i, card, err)
		}
	}
}

func TestFuturesFollowTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		card, total := rapid.IntRange(bet.Low, bet.High), rapid.IntRange(0, 30)
		prize, bids := card.Draw(t, "prize"), [bet.Players]int{card.Draw(t, "own"), card.Draw(t, "a"), card.Draw(t, "b")}
		want := [bet.Players]int{total.Draw(t, "own"), total.Draw(t, "a"), total.Draw(t, "b")}
		got := pack(want[0], want[1], want[2]) + challengeOf(bids[1], bids[2]).award(prize, bids[0])
		if seat, ok := bet.Winner(bids); ok {
			want[seat] += prize
		}
		if got != pack(want[0], want[1], want[2]) || got.payoff() != bet.Payoff(want, 0) {
			t.Fatalf("got %06x, paying %d; want %v", got, got.payoff(), want)
		}
	})
}
