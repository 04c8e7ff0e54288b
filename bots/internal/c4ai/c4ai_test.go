package c4ai

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/connect4"
)

// entrant is a strategy and its N, which for best is its work.
type entrant struct {
	name string
	n    int
}

func (e entrant) player(seed uint64) botkit.Player {
	strategies := Strategies()
	i := slices.IndexFunc(strategies, func(s botkit.Strategy) bool { return s.Name == e.name })
	return strategies[i].New(botkit.Config{Rand: botkit.NewRand(seed), N: e.n, Effort: botkit.Effort{Work: e.n}})
}

// score is the first entrant's mean, with each in turn taking each colour and moving first.
func score(t *testing.T, first, second entrant, matches int, opening string) (mean float64) {
	for k := range uint64(matches) {
		players, seat := []botkit.Player{first.player(2 * k), second.player(2*k + 1)}, k%2
		setup := game.Setup{Seed: k / 2, Options: game.Options{"opening": opening, "first": connect4.Game.Seats[k/2%2]}}
		mean += arena.Play(t, connect4.Game, setup, players[seat], players[1-seat]).Scores[seat] / float64(matches)
	}
	return mean
}

func TestStrength(t *testing.T) {
	if testing.Short() {
		t.Skip("only computes")
	}
	for _, c := range []struct {
		stronger, weaker entrant
		matches          int
		opening          string
		least            float64
	}{
		{entrant{"dlmm", 3}, entrant{"ur", 0}, 40, "0", 0.95},
		{entrant{"pmcgs", 500}, entrant{"ur", 0}, 40, "0", 0.95},
		{entrant{"uct", 500}, entrant{"pmcgs", 500}, 100, "0", 0.6},
		{entrant{"dlmm-plus", 4}, entrant{"dlmm", 4}, 400, "4", 0.6},
		{entrant{"uct-plus", 200}, entrant{"uct", 200}, 400, "4", 0.6},
		{entrant{"best", 50_000}, entrant{"uct", 10_000}, 20, "0", 0.95},
	} {
		got := score(t, c.stronger, c.weaker, c.matches, c.opening)
		if t.Logf("%v scores %.3f against %v", c.stronger, got, c.weaker); got < c.least-1e-9 {
			t.Errorf("want at least %v", c.least)
		}
	}
}

func TestEveryStrategyRepeatsAndTreatsTheColoursAlike(t *testing.T) {
	for _, strategy := range Strategies() {
		for _, n := range []int{1, 4} {
			e, other := entrant{strategy.Name, n}, entrant{"uct", 50}
			play := func(first string, red, yellow botkit.Player) game.Outcome {
				return arena.Play(t, connect4.Game, game.Setup{Options: game.Options{"first": first, "opening": "6"}}, red, yellow)
			}
			asRed, again, asYellow := play("R", e.player(1), other.player(2)), play("R", e.player(1), other.player(2)), play("Y", other.player(2), e.player(1))
			if !reflect.DeepEqual(asRed, again) || strings.NewReplacer("R", "Y", "Y", "R").Replace(asYellow.Final) != asRed.Final {
				t.Errorf("%v: as Red\n%s\nagain\n%s\nas Yellow\n%s", e, asRed.Final, again.Final, asYellow.Final)
			}
		}
	}
}

func TestBestAnswersForcedMovesWithNoSearch(t *testing.T) {
	const want = "1" // a win for Red, and a block for Yellow
	for _, seat := range connect4.Game.Seats {
		rng := botkit.NewRand(1)
		best := Best(botkit.Config{Rand: rng, Effort: botkit.Effort{Time: time.Second}})
		lines := strings.Fields("BOARD OOOOOOO OOOOOOO OOOOOOO ROOOOOO ROOOOOY ROOOOOY")
		if got, err := best(protocol.Request{Seat: seat, Lines: lines}); got != want || err != nil {
			t.Errorf("%s plays %s (%v), want %s", seat, got, err, want)
		}
		if rng.Uint64() != botkit.NewRand(1).Uint64() {
			t.Errorf("%s ran simulations", seat)
		}
	}
}
