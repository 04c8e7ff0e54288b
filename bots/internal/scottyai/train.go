package scottyai

import (
	"math"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/scotty"
)

// How the network is trained. None of these is used in play.
const (
	firstSpread  = 0.05 // of the random weights at the start
	learningRate = 0.01
	exploreOdds  = 8    // one step in so many is taken at random
	hindsight    = 0.5  // the share of a target that is how the chase went on, the rest being the next estimate
	trainerLapse = 0.02 // how often the Trapper plays in another style
)

// Train returns network.txt. It learns by temporal differences on so many generated boards, against all styles alike.
func Train(boards int, rng *rand.Rand) []byte {
	p := pupil{trapper: newTrapper(rng), rng: rng}
	table, rows := p.network.table()
	for _, row := range rows {
		for u := range row {
			row[u] = float32(firstSpread * rng.NormFloat64())
		}
	}
	for i := range boards {
		start := generated(rng)
		p.rate = learningRate * float32(boards-i) / float32(boards)
		for s := range styles {
			p.chase(start, s)
		}
	}
	values := make([]float64, len(rows)*hiddenUnits)
	for i := range values {
		values[i] = float64(rows[i%len(rows)][i/len(rows)])
	}
	return table.Format(values)
}

// newTrapper plays any style, with no limit on its work.
func newTrapper(rng *rand.Rand) *suspect {
	s := &solver{budget: botkit.Effort{Work: math.MaxInt - 1}.Begin(0)}
	return new(newSuspect(s, &deferred{rng: rng}, temper{lapses: trainerLapse}))
}

// generated is a start as the game makes them. With no map and no option, only a bug can make that fail.
func generated(rng *rand.Rand) board {
	state, err := scotty.Game.Start(game.Setup{Seed: rng.Uint64(), Players: 2})
	if err != nil {
		panic(err)
	}
	position, err := scotty.Parse(botkit.Lines(state))
	if err != nil {
		panic(err)
	}
	return boardOf(&position)
}

type pupil struct {
	network network
	trapper *suspect
	rng     *rand.Rand
	rate    float32
}

// chase plays on from the Trapper's move, learns from each step, and returns a target for the step that led here.
func (p *pupil) chase(b board, s style) float64 {
	barrier := p.trapper.answer(b, s)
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
	return float64(hindsight*target) + float64((1-hindsight)*most)
}

func (p *pupil) learn(o *outlook, s style, target float64) {
	units := p.network.activity(o)
	stride := p.rate * float32(target-p.network.chance(&units, s))
	var change layer
	for u, value := range units {
		if value > 0 {
			change[u] = stride * p.network.styles[s][u]
			p.network.styles[s][u] += float32(stride * value)
		}
	}
	for place, count := range &o.counts {
		if row := &p.network.counts[place][count]; count > 0 {
			for u := range row {
				row[u] += change[u]
			}
		}
	}
}
