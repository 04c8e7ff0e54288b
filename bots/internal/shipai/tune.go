package shipai

import (
	"errors"
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tuned"
	"botmatch/referee/game"
	"botmatch/referee/game/spaceships"
)

// Tune returns temper.txt. Each step tries two tempers with so much work at one table that is drawn at random.
func Tune(steps, work int, rng *rand.Rand) ([]byte, error) {
	var failure error
	guess := []float64{1, -1, -1} // powers of 2
	best := tuned.Evolution{Steps: steps, Nudge: 1, Rate: 0.004}.Evolve(guess, rng, func(a, b []float64) float64 {
		seed := rng.Uint64()
		laps := func(powers []float64) float64 {
			score, err := trial(botkit.NewRand(seed), botkit.Effort{Work: work}, temperOf(raised(powers)))
			failure = errors.Join(failure, err)
			return score
		}
		return laps(a) - laps(b)
	})
	return temperTable().Format(raised(best)), failure
}

func raised(powers []float64) (weights []float64) {
	for _, power := range powers {
		weights = append(weights, math.Exp2(power))
	}
	return weights
}

// trial returns the champions' mean score at a table of 3 to 10, less their pride if they crash. The share of
// copies varies from table to table, since a ship that is bold among others may be too bold among its like.
func trial(rng *rand.Rand, effort botkit.Effort, numbers temper) (mean float64, err error) {
	var players []botkit.Player
	var champions []int
	copies := rng.Float64()
	for seat := range 3 + rng.IntN(8) {
		own := botkit.NewRand(rng.Uint64())
		if seat == 0 || rng.Float64() < copies {
			players, champions = append(players, newChampion(own, effort, numbers)), append(champions, seat)
		} else {
			others := []botkit.Player{stranger(own), Random(own), Circle(), Deferred(own)}
			players = append(players, others[rng.IntN(len(others))])
		}
	}
	g := spaceships.Game
	state, err := g.Start(game.Setup{Seed: rng.Uint64(), Players: len(players)})
	if err != nil {
		return 0, err
	}
	for _, ok := state.Next(); ok; _, ok = state.Next() {
		if err := botkit.Step(g, state, players); err != nil {
			return 0, err
		}
	}
	outcome := state.Outcome()
	for _, seat := range champions {
		score := outcome.Scores[seat]
		if outcome.Stats[seat]["crashed"] == true {
			score -= pride * topSpeed / (2 * math.Pi)
		}
		mean += score / float64(len(champions))
	}
	return mean, nil
}

// stranger is like none of the baselines. How often it minds other ships, and how often it passes over its first choice, are drawn at random.
func stranger(rng *rand.Rand) botkit.Player {
	wary, fickle := min(2*rng.Float64(), 1), rng.Float64()/2
	return player(func(p *spaceships.Position, seat int) int {
		me := p.Ships[seat]
		here := newSite(me.At, me.Direction, wrecksOf(p))
		free := here.safe
		if rng.Float64() < wary {
			for other, ship := range p.Ships {
				if other != seat && !ship.Crashed() {
					free &^= sharedMoves(me.At, ship.At)
				}
			}
		}
		free = free.or(here.safe).or(allMoves)
		if rng.Float64() < fickle {
			free = (free &^ here.best(free)).or(free)
		}
		return here.best(free).first()
	})
}
