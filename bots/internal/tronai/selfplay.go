package tronai

import (
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai/network"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// The method's settings. None of them is used in play.
const (
	hindsight    = 0.85    // TD(λ)'s λ: the share of a position's target that comes from later ones
	strayEvery   = 60      // one move in so many is random
	detourEvery  = 3       // one position in so many also gives a sample off the line of play
	detourPlies  = 4       // at most
	settleEvery  = 4       // a settled match ends at one move in so many
	resignScore  = 2400    // a score beyond this settles a match too
	fightEvery   = 4       // but for one match in so many, which is played on
	openingPlies = 6       // half the matches begin with up to so many random moves
	schoolTable  = 1 << 13 // entries

	// A share of a result comes from the margin, on a scale of so many cells. That tells
	// good moves from bad in a match that looks decided, and so keeps a lead from being wasted.
	marginShare, marginScale = 0.1, 16
)

// schoolPruning is where the tuner starts. With what it finds, the weights would depend on themselves.
var schoolPruning = Pruning{Swing: 150, Doubt: 15, Reduction: 100}

// unsearched is the score of a position in which the two-player search gave none.
const unsearched = -infinity

// school is where the champion plays a match against itself, with no mirror.
type school struct {
	rng     *rand.Rand
	setup   game.Setup
	effort  botkit.Effort
	weights *network.Network
	samples []network.Sample
}

func newSchool(seed uint64, effort botkit.Effort, weights *network.Network) *school {
	rng := botkit.NewRand(seed)
	return &school{rng: rng, setup: game.Setup{Players: 2, Seed: rng.Uint64(), Map: drawMap(rng)}, effort: effort, weights: weights}
}

// lesson is a position on a match's line of play.
type lesson struct {
	sample  network.Sample
	seat    int
	score   int  // the search's, or unsearched
	strayed bool // the move was random, so what followed says nothing of the position
}

func (s *school) playMatch() error {
	state, err := tron.Game.Start(s.setup)
	if err != nil {
		return err
	}
	table := make([]entry, schoolTable) // both seats share it
	var pupils [2]*champion
	for seat := range pupils {
		pupils[seat] = newChampion(s.rng, s.effort, s.weights, table)
		pupils[seat].duel.pruning = schoolPruning
	}
	opening, resigns := s.rng.IntN(2)*s.rng.IntN(openingPlies+1), s.rng.IntN(fightEvery) > 0
	var lessons []lesson
	for ply := 0; ; ply++ {
		seat, _ := state.Next()
		position, err := tron.Parse(botkit.Lines(state))
		if err != nil {
			return err
		}
		c := pupils[seat]
		c.duel.score = unsearched
		move := c.choose(position, seat)
		l := lesson{sample: network.NewSample(c.duel.describe(&c.board), 0), seat: seat, score: c.duel.score}
		view, moves := c.duel.view, c.moves(nil)
		if len(moves) > 1 {
			if l.score != unsearched {
				l.strayed = ply < opening || s.rng.IntN(strayEvery) == 0
				if l.strayed {
					move = moves[s.rng.IntN(len(moves))]
				}
				if s.rng.IntN(detourEvery) == 0 {
					s.detour(c)
				}
			}
			lessons = append(lessons, l)
		}
		lead := max(l.score, -l.score)
		switch mayEnd := s.rng.IntN(settleEvery) == 0; {
		case len(moves) == 0, mayEnd && view.settled():
			s.review(lessons, seat, view.result(len(moves) > 0))
			return nil
		case mayEnd && resigns && resignScore < lead && lead < proven:
			s.review(lessons, seat, chanceOf(l.score))
			return nil
		}
		if err := state.Play(move.String()); err != nil {
			return err
		}
	}
}

// settled reports whether only filling is left, with a lead that no likely slip would undo.
func (v *survey) settled() bool {
	lead := v.own.fill - v.other.fill
	return v.apart() && v.own.plain() && v.other.plain() && max(lead, -lead) > 2+v.own.fill/16
}

// result is what an ended or settled match is worth to the mover.
func (v *survey) result(alive bool) float32 {
	lead := v.own.fill - v.other.fill
	return (1-marginShare)*float32(oneIf(alive && lead > 0)) + marginShare*network.Chance(float32(lead)/marginScale)
}

// detour learns the score of a position a few random moves away, since a search meets more of those than of good ones.
func (s *school) detour(c *champion) {
	defer c.undo(c.snapshot())
	moves := c.moves(nil)
	for range 1 + s.rng.IntN(detourPlies) {
		c.play(moves[s.rng.IntN(len(moves))])
		moves = c.moves(moves[:0])
		if c.undrawn || len(moves) == 0 {
			return
		}
	}
	c.duel.budget, c.duel.score = s.effort.Begin(1), unsearched
	c.duel.choose(moves)
	if c.duel.score != unsearched {
		s.samples = append(s.samples, network.NewSample(c.duel.describe(&c.board), chanceOf(c.duel.score)))
	}
}

// review goes back from a seat's result, and gives each position its TD(λ) return.
func (s *school) review(lessons []lesson, seat int, result float32) {
	var chances [2]float32
	chances[seat], chances[1-seat] = result, 1-result
	for _, l := range slices.Backward(lessons) {
		chance := chances[l.seat]
		if l.strayed {
			chance = chanceOf(l.score)
		} else if -proven < l.score && l.score < proven {
			chance += (1 - hindsight) * (chanceOf(l.score) - chance)
		}
		chances[l.seat], chances[1-l.seat] = chance, 1-chance
		l.sample.Chance = chance
		s.samples = append(s.samples, l.sample)
	}
}

func chanceOf(score int) float32 { return network.Chance(float32(score) / 1000) }
