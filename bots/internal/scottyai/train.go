package scottyai

import (
	"math"
	"math/rand/v2"
	"strings"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/scotty"
)

const (
	learningRate = 0.02
	exploreOdds  = 8   // one step in so many is taken at random
	hindsight    = 0.5 // the share of a target that is how the chase went on, the rest being the next estimate
)

// Train returns network.txt. It learns by temporal differences on so many generated boards, against all styles alike.
func Train(boards int, rng *rand.Rand) ([]byte, error) {
	s := &solver{budget: botkit.Effort{Work: math.MaxInt - 1}.Begin(0)}
	p := pupil{suspect: newSuspect(s, &deferred{rng: rng}), rng: rng}
	for _, weight := range p.network.weights() {
		*weight = float32(0.2 * rng.NormFloat64())
	}
	for i := range boards {
		state, err := scotty.Game.Start(game.Setup{Seed: rng.Uint64(), Players: 2})
		if err != nil {
			return nil, err
		}
		position, err := scotty.Parse(strings.Split(strings.TrimSpace(string(state.View())), "\n")[1:])
		if err != nil {
			return nil, err
		}
		p.rate = learningRate * float32(boards-i) / float32(boards)
		for s := range styles {
			p.chase(boardOf(&position), s)
		}
	}
	var values []float64
	for _, weight := range p.network.weights() {
		values = append(values, float64(*weight))
	}
	return networkTable().Format(values), nil
}

type pupil struct {
	network network
	suspect suspect
	rng     *rand.Rand
	rate    float32
}

// chase plays on from the Trapper's move, learns from each step, and returns a target for the step that led here.
func (p *pupil) chase(b board, s style) float64 {
	barrier := p.suspect.answer(b, s)
	if barrier == nowhere {
		return 0
	}
	b = b.blocking(barrier)
	if !b.steps().and(rim()).empty() {
		return 1
	}
	var room [8]outlook
	list := outlooks(b, room[:0])
	if len(list) == 0 {
		return 0
	}
	best, most := 0, 0.0
	for i := range list {
		units := p.network.activity(&list[i])
		if chance := p.network.chance(&units, s); chance > most {
			best, most = i, chance
		}
	}
	taken := best
	if p.rng.IntN(exploreOdds) == 0 {
		taken = p.rng.IntN(len(list))
	}
	target := p.chase(board{b.open, list[taken].step}, s)
	p.learn(&list[taken], s, target)
	if taken != best {
		return most
	}
	return hindsight*target + (1-hindsight)*most
}

func (p *pupil) learn(o *outlook, s style, target float64) {
	units := p.network.activity(o)
	stride := p.rate * float32(target-p.network.chance(&units, s))
	for u, value := range units {
		if unit := &p.network[u]; value > 0 {
			for i, x := range &o.inputs {
				unit.inputs[i] += stride * unit.styles[s] * x
			}
			unit.styles[s] += stride * value
		}
	}
}
