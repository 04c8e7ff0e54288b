// Package tank is Tank War, from the UM-SJTU Joint Institute's course VG101.
//
// Two tanks move at the same time and fire every third turn, on a map that shrinks.
//
// [Game] is the rules. A bot reads a request with [Parse], and answers with a [Move].
package tank

import (
	"fmt"
	"math/rand/v2"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

var seats = [2]string{"A", "B"}

// Game is Tank War's rules.
var Game = &game.Game{
	Name:         "tank",
	Title:        "Tank War",
	Summary:      "shoot the other tank and stay inside a shrinking border",
	Credit:       "the UM-SJTU Joint Institute's course VG101",
	RulesVersion: 1,
	Seats:        seats[:],
	MinPlayers:   2,
	Simultaneous: true,
	Timeout:      2 * time.Second,
	Options: []game.Option{
		{Name: "start", Default: "0 0 19 19 2 0", Help: `"xA yA xB yB dirA dirB", where directions 0 to 3 are LEFT, UP, RIGHT, DOWN; or random`},
		{Name: "border", Default: "0", Help: "how far the border has already closed in", Max: Size / 2},
		{Name: "bullets", Help: `bullets already in flight, as "x y dir; x y dir"`},
	},
	VariedOptions: map[string]string{"start": "random"},
	Answer:        "MOVE FORWARD (or LEFT, RIGHT)",
	Position: "TURN t: the turn to be played, from 1.\n" +
		"BORDER b: a tank loses a life each turn unless x and y are in b..19-b.\n" +
		"PLAYER seat x y direction lives: one line for A and one for B.\n" +
		"BULLET x y direction: one line for each, oldest first.",
	New: newState,
}

type state struct {
	*rules.Simultaneous
	duel     rules.Duel
	position Position
	moves    [2]Move // of the turn being played, which no view shows
	view     []byte
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	position, err := openingPosition(setup.Options, rng)
	if err != nil {
		return nil, err
	}
	s := &state{position: position}
	s.Simultaneous = rules.NewSimultaneous(len(seats), s.resolve)
	return s, nil
}

func (s *state) View() []byte {
	s.view = s.position.appendRequest(s.view[:0])
	return s.view
}

// Choices gives each move the arrow of the direction in which it leads.
func (s *state) Choices() []game.Choice {
	choices := make([]game.Choice, Moves)
	for m := range Moves {
		choices[m] = game.Choice{Move: m.String(), Arrow: s.position.Tanks[s.Asked()].After(m).Heading.String()}
	}
	return choices
}

func (s *state) Play(words string) error {
	move, err := parseMove(words)
	if err != nil {
		return err
	}
	s.moves[s.Asked()] = move
	s.Answered()
	return nil
}

// PlayDefault is a forfeit, since a tank has no default move.
func (s *state) PlayDefault(cause string) {
	s.Forfeit(game.Forfeit{Seat: s.Asked(), Asked: true, Cause: cause})
}

func (s *state) Forfeit(f game.Forfeit) {
	s.duel.Forfeit(f.Seat, seats[f.Seat]+" "+f.Cause)
	s.ForfeitMatch(f)
}

func (s *state) resolve() (over bool) {
	if !s.duel.Over() && s.position.Advance(&s.position, s.moves) {
		s.judge()
	}
	return s.duel.Over()
}

func (s *state) judge() {
	tanks := s.position.Tanks
	weaker := 0
	if tanks[1].Life < tanks[0].Life {
		weaker = 1
	}
	switch collided := s.position.collided(); {
	case collided && tanks[0].Life == tanks[1].Life:
		s.duel.Draw("the tanks collided with equal lives")
	case collided:
		s.duel.Lose(weaker, fmt.Sprintf("the tanks collided, and %s had fewer lives", seats[weaker]))
	case tanks[1-weaker].Life <= 0:
		s.duel.Draw("neither tank has any life left")
	default:
		s.duel.Lose(weaker, seats[weaker]+" has no life left")
	}
}

func (s *state) Outcome() game.Outcome {
	outcome := game.Outcome{Turns: s.Turns(), Scores: s.duel.Scores(), Reason: s.duel.Reason()}
	for _, t := range s.position.Tanks {
		outcome.Stats = append(outcome.Stats, map[string]any{"life": t.Life})
	}
	return outcome
}
