package maze

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"botmatch/referee/game"
)

// namedDeaths is how many deaths a reason spells out.
const namedDeaths = 3

type runner struct {
	cell    int
	heading game.Point
	score   int
	death   string // reads on from the letter; empty while it lives
}

type gem struct{ cell, lastLoop int }

type state struct {
	board
	rng     *rand.Rand
	runners []runner
	dead    []int // seats, in the order of their deaths
	gems    []gem // oldest first

	loop, loops int
	begun       int // loops in which a bot has been asked
	next        int
	over        bool
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	s := &state{rng: rng, runners: make([]runner, setup.Players), loop: 1, loops: setup.Options.Int("loops")}
	s.gems = make([]gem, 0, GemLoops*setup.Players)
	if setup.Map == (game.Map{}) {
		s.board = generateBoard(setup.Options["kind"], setup.Options["size"], rng)
	} else {
		var err error
		if s.board, err = readBoard(setup.Map, setup.Players); err != nil {
			return nil, err
		}
	}
	s.indexFree()
	if err := s.placeRunners(); err != nil {
		return nil, err
	}
	// A map's gems last as long as those that are drawn at the start.
	for cell, content := range s.view {
		if content == Gem {
			s.gems = append(s.gems, gem{cell: cell, lastLoop: GemLoops})
		}
	}
	missing := setup.Options.Int("coins") - bytes.Count(s.view, []byte{Coin})
	for range min(missing, len(s.free)) {
		s.scatter(Coin, rng)
	}
	s.drawGems()
	return s, nil
}

// placeRunners finds the starts that a map has fixed, and draws the rest.
func (s *state) placeRunners() error {
	var unplaced []int
	for seat := range s.runners {
		if i := bytes.IndexByte(s.view[len(header):], letters[seat]); i >= 0 {
			s.runners[seat].cell = len(header) + i
		} else {
			unplaced = append(unplaced, seat)
		}
	}
	if lacking := len(unplaced) - len(s.free); lacking > 0 {
		return fmt.Errorf("more bots than free cells: the board has room for %d, not %d", len(s.runners)-lacking, len(s.runners))
	}
	for _, seat := range unplaced {
		s.runners[seat].cell, _ = s.scatter(letters[seat], s.rng)
	}
	return nil
}

func (s *state) drawGems() {
	for s.rng.IntN(GemOdds) == 0 {
		if cell, ok := s.scatter(Gem, s.rng); ok {
			s.gems = append(s.gems, gem{cell: cell, lastLoop: s.loop + GemLoops - 1})
		}
	}
}

func (s *state) expireGems() {
	expired := 0
	for expired < len(s.gems) && s.gems[expired].lastLoop == s.loop {
		s.clear(s.gems[expired].cell)
		expired++
	}
	s.gems = slices.Delete(s.gems, 0, expired)
}

func (s *state) Next() (seat int, ok bool) { return s.next, !s.over }

func (s *state) Turn() int { return s.loop }

func (s *state) View() []byte { return s.view }

func (s *state) InPlay(seat int) bool { return !s.over && s.runners[seat].death == "" }

func (s *state) Choices() []game.Choice {
	choices := make([]game.Choice, game.Directions)
	for d := range game.Directions {
		choices[d] = game.Choice{Move: d.String(), Arrow: d.String()}
	}
	return choices
}

func (s *state) Play(move string) error {
	d, err := game.ParseDirection(move)
	if err != nil {
		return err
	}
	s.begun = s.loop
	to := s.runners[s.next].cell + s.offset(d)
	switch found := s.view[to]; {
	case Safe(found):
		s.runners[s.next].heading = game.Point{}.Step(d)
		s.enter(to)
	case found == Wall:
		s.kill(s.next, fmt.Sprintf("moved %s into a wall", d))
	default:
		s.kill(s.next, fmt.Sprintf("moved %s into %c", d, found))
	}
	s.passTurn()
	return nil
}

// enter moves the seat whose turn it is to a safe cell, and feeds it what lies there.
func (s *state) enter(cell int) {
	mover, found := &s.runners[s.next], s.view[cell]
	s.put(cell, letters[s.next])
	s.clear(mover.cell)
	mover.cell = cell
	switch found {
	case Coin:
		mover.score++
		s.scatter(Coin, s.rng)
		s.drawGems()
	case Gem:
		mover.score += 2
		s.gems = slices.DeleteFunc(s.gems, func(g gem) bool { return g.cell == cell })
	}
}

func (s *state) kill(seat int, cause string) {
	s.runners[seat].death = cause
	s.clear(s.runners[seat].cell)
	s.dead = append(s.dead, seat)
	s.over = s.over || len(s.dead) == len(s.runners)
}

// passTurn goes to the next living bot, in this loop or the following one.
func (s *state) passTurn() {
	for !s.over {
		s.next++
		if s.next == len(s.runners) {
			s.endLoop()
		}
		if s.InPlay(s.next) {
			return
		}
	}
}

func (s *state) endLoop() {
	s.expireGems()
	s.next, s.over = 0, s.loop == s.loops
	if !s.over {
		s.loop++
	}
}

// PlayDefault is a forfeit, since the maze has no default move.
func (s *state) PlayDefault(cause string) {
	s.Forfeit(game.Forfeit{Seat: s.next, Asked: true, Cause: cause})
}

func (s *state) Forfeit(f game.Forfeit) {
	if s.runners[f.Seat].death != "" {
		return
	}
	if f.Asked {
		s.begun = s.loop
	}
	s.kill(f.Seat, f.Cause)
	if f.Seat == s.next {
		s.passTurn()
	}
}

func (s *state) Outcome() game.Outcome {
	outcome := game.Outcome{Turns: s.begun, Reason: s.reason(), Final: s.rows()}
	for _, r := range s.runners {
		outcome.Scores = append(outcome.Scores, float64(r.score))
		outcome.Stats = append(outcome.Stats, map[string]any{"alive": r.death == ""})
	}
	return outcome
}

func (s *state) reason() string {
	var deaths []string
	for _, seat := range s.dead[:min(len(s.dead), namedDeaths)] {
		deaths = append(deaths, fmt.Sprintf("%c %s", letters[seat], s.runners[seat].death))
	}
	if len(s.dead) > namedDeaths {
		deaths = append(deaths, fmt.Sprintf("and %d more died", len(s.dead)-namedDeaths))
	}
	switch list := strings.Join(deaths, ", "); {
	case !s.over:
		return ""
	case len(s.dead) == len(s.runners):
		return "no bot is alive: " + list
	case len(s.dead) > 0:
		return fmt.Sprintf("all %d loops were played; %s", s.loops, list)
	}
	return fmt.Sprintf("all %d loops were played", s.loops)
}
