package tronai

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai/network"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

const (
	hindsight   = 0.75 // TD(λ)'s λ: the share of a position's target that comes from later ones
	strayEvery  = 40   // one move in so many is random
	detourEvery = 2    // one position in so many also gives a sample off the line of play
	detourPlies = 4    // at most
	epochs      = 6    // over the samples, in each round

	unsearched = -infinity // the score of a position in which the two-player search gave none
)

// Course says how the champion's evaluation is learned.
type Course struct {
	Seed   uint64
	Rounds int
	Growth int // round r plays r times this many matches
	Work   int // for a move
}

// Fit learns the champion's evaluation, and returns what weights.bin should hold. It starts
// from the difference of the longest paths. Each round, the champion plays itself, and is then
// fitted to the later half of the rounds so far. A line for each round goes to progress.
func Fit(course Course, progress io.Writer) ([]byte, error) {
	rng := botkit.NewRand(course.Seed)
	s := &school{rng: rng, effort: botkit.Effort{Work: course.Work}, table: make([]entry, tableSize)}
	s.judge = judge{network.New(rng), network.New(rng)}
	var starts [phases][]int // of each round's samples
	for round := 1; round <= course.Rounds; round++ {
		for phase, samples := range s.samples {
			starts[phase] = append(starts[phase], len(samples))
		}
		for range round * course.Growth {
			if err := s.playMatch(); err != nil {
				return nil, err
			}
		}
		fmt.Fprintf(progress, "round %d:", round)
		for phase, samples := range s.samples {
			fresh := samples[starts[phase][round-1]:]
			fmt.Fprintf(progress, "  %d new samples, loss %.4f", len(fresh), s.judge[phase].Loss(fresh))
			s.judge[phase].Fit(samples[starts[phase][round/2]:], epochs, rng)
		}
		fmt.Fprintln(progress)
	}
	return network.Encode(s.judge[:])
}

// school is where the champion plays itself.
type school struct {
	rng     *rand.Rand
	effort  botkit.Effort
	judge   judge
	table   []entry // both seats share it
	samples [phases][]network.Sample
}

// lesson is a position on a match's line of play.
type lesson struct {
	view    survey
	seat    int
	score   int  // the search's, or unsearched
	strayed bool // the move was random, so what followed says nothing of the position
}

func (s *school) playMatch() error {
	state, err := tron.Game.Start(game.Setup{Players: 2, Seed: s.rng.Uint64(), Map: s.drawMap()})
	if err != nil {
		return err
	}
	clear(s.table)
	pupils := [2]*champion{newChampion(s.rng, s.effort, &s.judge, s.table), newChampion(s.rng, s.effort, &s.judge, s.table)}
	var lessons []lesson
	for seat, ok := state.Next(); ok; seat, ok = state.Next() {
		position, err := tron.Parse(strings.Split(strings.TrimSpace(string(state.View())), "\n")[1:])
		if err != nil {
			return err
		}
		c := pupils[seat]
		c.duel.score, c.duel.learning = unsearched, true
		move := c.choose(position, seat)
		if moves := c.moves(nil); len(moves) > 1 {
			l := lesson{seat: seat, score: c.duel.score}
			c.surveyor.survey(&c.board, &l.view)
			if l.score != unsearched {
				if l.strayed = s.rng.IntN(strayEvery) == 0; l.strayed {
					move = moves[s.rng.IntN(len(moves))]
				}
				if s.rng.IntN(detourEvery) == 0 {
					s.detour(c)
				}
			}
			lessons = append(lessons, l)
		}
		if err := state.Play(move.String()); err != nil {
			return err
		}
	}
	s.review(lessons, float32(state.Outcome().Scores[0]))
	return nil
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
		c.surveyor.survey(&c.board, &view)
		s.add(&view, chanceOf(c.duel.score))
	}
}

// review goes back from the first seat's result, and gives each position its TD(λ) return.
func (s *school) review(lessons []lesson, result float32) {
	chances := [2]float32{result, 1 - result}
	for _, l := range slices.Backward(lessons) {
		chance := chances[l.seat]
		if l.strayed {
			chance = chanceOf(l.score)
		} else if l.score != unsearched {
			chance += (1 - hindsight) * (chanceOf(l.score) - chance)
		}
		chances[l.seat], chances[1-l.seat] = chance, 1-chance
		s.add(&l.view, chance)
	}
}

func (s *school) add(view *survey, chance float32) {
	s.samples[view.phase()] = append(s.samples[view.phase()], network.Sample{Input: view.describe(), Chance: chance})
}

func chanceOf(score int) float32 { return network.Chance(float32(score) / 1000) }

// drawMap returns a bundled map, mostly the random one, or else a plain room.
func (s *school) drawMap() game.Map {
	switch s.rng.IntN(4) {
	case 0:
		return tron.Game.Maps[s.rng.IntN(len(tron.Game.Maps))]
	case 1:
		return game.Map{Name: tron.Game.VariedMap}
	}
	side := func() int { return shortestSide + s.rng.IntN(longestSide-shortestSide+1) }
	width, height := side(), side()
	inside := bytes.Repeat([]byte{tron.Space}, width*height)
	place := func(first, facing byte) {
		cell := s.rng.IntN(len(inside) / 2)
		inside[cell], inside[len(inside)-1-cell] = first, facing
	}
	for range s.rng.IntN(2) * s.rng.IntN(len(inside)/10) {
		place(tron.Wall, tron.Wall)
	}
	place('1', '2')
	rim := strings.Repeat("#", width+2) + "\n"
	text := rim
	for row := range slices.Chunk(inside, width) {
		text += "#" + string(row) + "#\n"
	}
	return game.Map{Name: "room", Text: text + rim}
}
