package tronai

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai/network"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// The method's settings. None of them is used in play.
const (
	hindsight    = 0.85 // TD(λ)'s λ: the share of a position's target that comes from later ones
	strayEvery   = 40   // one move in so many is random
	detourEvery  = 2    // one position in so many also gives a sample off the line of play
	detourPlies  = 4    // at most
	settleEvery  = 4    // a settled match ends at one move in so many
	draws        = 12   // from the samples, for each new one
	learningRate = 0.002
	schoolTable  = 1 << 13 // entries

	// A share of a result comes from the margin, on a scale of so many cells. That tells
	// good moves from bad in a match that looks decided, and so keeps a lead from being wasted.
	marginShare, marginScale = 0.1, 16
)

// unsearched is the score of a position in which the two-player search gave none.
const unsearched = -infinity

// Course says how the champion's evaluation is learned.
type Course struct {
	Seed    uint64
	Rounds  int
	Matches int // in a round
	Work    int // for a move
}

// Fit learns the champion's evaluation, and returns what weights.bin should hold. It starts from the
// difference of the longest paths. Each round, the champion plays itself, with no [Pruning] and no mirror,
// and is then fitted to the later half of the rounds so far. A line for each round goes to progress.
func Fit(course Course, progress io.Writer) ([]byte, error) {
	rng := botkit.NewRand(course.Seed)
	s := &school{rng: rng, effort: botkit.Effort{Work: course.Work}, table: make([]entry, schoolTable), judge: network.New(rng)}
	trainer := new(network.Trainer)
	var counts []int // of each round's samples
	for round := range course.Rounds {
		earlier := len(s.samples)
		for range course.Matches {
			if err := s.playMatch(); err != nil {
				return nil, err
			}
		}
		fresh := s.samples[earlier:]
		fmt.Fprintf(progress, "round %d: %d new samples, loss %.4f\n", round+1, len(fresh), s.judge.Loss(fresh))
		counts = append(counts, len(fresh))
		if round%2 == 1 {
			s.samples = s.samples[counts[round/2]:]
		}
		left := 1 - float64(round)/float64(course.Rounds)
		trainer.Fit(s.judge, s.samples, draws*len(fresh), learningRate*min(1, 2*left), rng)
	}
	return s.judge.Encode()
}

// school is where the champion plays itself.
type school struct {
	rng     *rand.Rand
	effort  botkit.Effort
	judge   *network.Network
	table   []entry // both seats share it
	samples []network.Sample
}

// lesson is a position on a match's line of play.
type lesson struct {
	view    survey
	seat    int
	score   int  // the search's, or unsearched
	strayed bool // the move was random, so what followed says nothing of the position
}

func (s *school) playMatch() error {
	state, err := tron.Game.Start(game.Setup{Players: 2, Seed: s.rng.Uint64(), Map: drawMap(s.rng)})
	if err != nil {
		return err
	}
	clear(s.table)
	pupils := [2]*champion{newChampion(s.rng, s.effort, s.judge, s.table), newChampion(s.rng, s.effort, s.judge, s.table)}
	var lessons []lesson
	for {
		seat, _ := state.Next()
		position, err := tron.Parse(botkit.Lines(state))
		if err != nil {
			return err
		}
		c := pupils[seat]
		c.duel.score = unsearched
		move := c.choose(position, seat)
		l := lesson{seat: seat, score: c.duel.score}
		c.duel.lookout.survey(&c.board, &l.view)
		moves := c.moves(nil)
		if len(moves) > 1 {
			if l.score != unsearched {
				l.strayed = s.rng.IntN(strayEvery) == 0
				if l.strayed {
					move = moves[s.rng.IntN(len(moves))]
				}
				if s.rng.IntN(detourEvery) == 0 {
					s.detour(c)
				}
			}
			lessons = append(lessons, l)
		}
		if len(moves) == 0 || l.view.settled() && s.rng.IntN(settleEvery) == 0 {
			s.review(lessons, seat, l.view.result(len(moves) > 0))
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
		var view survey
		c.duel.lookout.survey(&c.board, &view)
		s.add(&view, chanceOf(c.duel.score))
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
		s.add(&l.view, chance)
	}
}

func (s *school) add(view *survey, chance float32) {
	s.samples = append(s.samples, network.Sample{Chance: chance})
	view.describe(&s.samples[len(s.samples)-1].Input)
}

func chanceOf(score int) float32 { return network.Chance(float32(score) / 1000) }
