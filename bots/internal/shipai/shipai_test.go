package shipai

import (
	"math"
	"math/rand/v2"
	"testing"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/spaceships"
)

type maker = func(*rand.Rand) botkit.Player

func circle(*rand.Rand) botkit.Player   { return Circle() }
func best(rng *rand.Rand) botkit.Player { return Best(rng, botkit.Effort{Work: 30}) }

// wobbly is like none of the exact kinds: it is wary, and often takes its second choice.
func wobbly(rng *rand.Rand) botkit.Player {
	return player(func(p *spaceships.Position, seat int) int {
		me := p.Ships[seat]
		here := newSite(me.At, me.Direction, wrecksOf(p))
		free := here.safe
		for other, ship := range p.Ships {
			if other != seat && !ship.Crashed() {
				free &^= sharedMoves(me.At, ship.At)
			}
		}
		free = free.or(here.safe).or(allMoves)
		if rng.IntN(4) == 0 {
			free = (free &^ here.best(free)).or(free)
		}
		return here.best(free).first()
	})
}

// race returns the first bot's mean score and its crashes, among so many others.
func race(t *testing.T, matches uint64, options game.Options, first, other maker, others int) (mean float64, crashes int) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays long matches")
	}
	for seed := range matches {
		rng := botkit.NewRand(seed)
		players := []botkit.Player{first(rng)}
		for range others {
			players = append(players, other(rng))
		}
		outcome := arena.Play(t, spaceships.Game, game.Setup{Seed: seed, Options: options}, players...)
		mean += outcome.Scores[0] / float64(matches)
		if outcome.Stats[0]["crashed"] == true {
			crashes++
		}
	}
	return mean, crashes
}

func TestDeferredScoresAsPublished(t *testing.T) {
	for _, c := range []struct {
		other  maker
		others int
		want   float64
	}{{nil, 0, 46.76}, {Random, 7, 46.0}, {Deferred, 7, 31.5}} {
		if got, crashes := race(t, 12, nil, Deferred, c.other, c.others); math.Abs(got-c.want) > 1 || crashes > 0 {
			t.Errorf("got %.2f with %d crashes, want %.2f", got, crashes, c.want)
		}
	}
}

func TestBestLearnsStrangers(t *testing.T) {
	got, crashes := race(t, 4, nil, best, wobbly, 7)
	if plain, _ := race(t, 4, nil, Deferred, wobbly, 7); got < 1.15*plain || crashes > 0 {
		t.Errorf("it scores %.2f with %d crashes, and deferred %.2f", got, crashes, plain)
	}
	if again, _ := race(t, 4, nil, best, wobbly, 7); again != got {
		t.Errorf("the same seeds gave %v, then %v", got, again)
	}
}

func TestBestFliesInFromAfar(t *testing.T) {
	if got, _ := race(t, 1, game.Options{"ships": "300 -200 1"}, best, nil, 0); got < 30 {
		t.Errorf("it scores %.2f", got)
	}
}

func TestMovesAreTheGames(t *testing.T) {
	if knight != spaceships.Moves() {
		t.Errorf("got %v", knight)
	}
	for i := range 13 * 13 {
		other := game.Point{X: i%13 - 6, Y: i/13 - 6}
		for move := range knight {
			want := moveBetween(other, knight[move]) >= 0
			if sharedMoves(game.Point{}, other).has(move) != want || want && !mayMeet(game.Point{}, other) {
				t.Errorf("a ship at %v can land on %v: %t", other, knight[move], want)
			}
		}
	}
}

func TestToAndFro(t *testing.T) {
	for _, c := range []struct {
		flown []int
		want  moves
	}{{nil, 0}, {[]int{5, 1, 5}, 0}, {[]int{1, 5, 1, 5}, 1 << 1}, {[]int{3, 6, 2, 6, 2}, 1 << 6}, {[]int{1, 4, 1, 4}, 0}, {[]int{1, 1, 1, 1}, 0}} {
		var flown trail
		for _, move := range c.flown {
			flown = flown.then(move)
		}
		if got := flown.toAndFro(); got != c.want {
			t.Errorf("after %v it forbids %08b, want %08b", c.flown, got, c.want)
		}
	}
}
