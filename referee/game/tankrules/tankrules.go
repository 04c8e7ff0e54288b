// Package tankrules is Task 1 of the Tank War lab, as a game for one: the bot is the judge.
//
// It is given a start and both tanks' moves, and answers each turn with its own
// board. It scores 1 if it agrees with package tank to the end, and otherwise
// stops at the first difference. The option rule picks matches in which one rule
// matters, and compares only what that rule decides, so that a mistake costs the
// marks of one rule and not of all.
package tankrules

import (
	"fmt"
	"math/rand/v2"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
	"botmatch/referee/game/tank"
)

// Game is the exercise.
var Game = &game.Game{
	Name:         "tank-rules",
	Title:        "The rules of Tank War",
	Summary:      "play out a match of Tank War as the judge does",
	Credit:       tank.Game.Credit,
	RulesVersion: 1,
	Seats:        []string{"1"},
	MinPlayers:   1,
	Points:       true,
	Timeout:      tank.Game.Timeout,
	Options:      []game.Option{{Name: "rule", Default: "matches", Choices: ruleNames(), Help: "what the match puts to the test"}},
	ShowsFinal:   true,
	Answer:       "MOVE 0 border, and then A, B or * with x and y for each tank and bullet; or MOVE 1 (A has won), 2 (B has) or 3 (a draw)",
	Position: `START xA yA xB yB dirA dirB  in the first request; directions 0 to 3 are left, up, right, down
BORDER b                     likewise, unless it is 0
BULLET x y dir               likewise, for each bullet that is already flying
MOVES a b                    in each later request: 0 is forward, 1 left and 2 right`,
	New: newState,
}

type state struct {
	rule     *rule
	script   script
	answered int    // the first answer is for the opening
	ending   string // "" while the match goes on
	boards   string // that differ
	passed   bool
	asked    bool
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	r := findRule(setup.Options["rule"])
	return &state{rule: r, script: r.draw(rng)}, nil
}

func (s *state) Next() (int, bool) { return 0, s.ending == "" }
func (s *state) InPlay(int) bool   { return s.ending == "" }
func (s *state) Turn() int         { return max(1, s.answered) }

func (s *state) View() []byte {
	view := []byte("TANK-RULES")
	if s.answered > 0 {
		moves := s.script.moves[s.answered-1]
		return append(rules.AppendInts(append(view, "\nMOVES"...), int(moves[0]), int(moves[1])), "\n\n"...)
	}
	opening := s.script.positions[0]
	a, b := opening.Tanks[0], opening.Tanks[1]
	view = rules.AppendInts(append(view, "\nSTART"...), a.At.X, a.At.Y, b.At.X, b.At.Y, int(a.Heading), int(b.Heading))
	if opening.Border > 0 {
		view = rules.AppendInts(append(view, "\nBORDER"...), opening.Border)
	}
	for _, bullet := range opening.Bullets {
		view = rules.AppendInts(append(view, "\nBULLET"...), bullet.At.X, bullet.At.Y, int(bullet.Heading))
	}
	return append(view, "\n\n"...)
}

func (s *state) Choices() []game.Choice {
	return []game.Choice{{Move: s.script.board(s.answered).answer()}}
}

func (s *state) Play(move string) error {
	given, err := parseBoard(move)
	if err != nil {
		return err
	}
	s.asked = true
	right := s.script.board(s.answered)
	switch difference := s.rule.difference(right, given); {
	case difference != "":
		when := "before the first turn"
		if s.answered > 0 {
			moves := s.script.moves[s.answered-1]
			when = fmt.Sprintf("on turn %d (moves %s and %s)", s.answered, moves[0], moves[1])
		}
		s.ending, s.boards = when+", "+difference, sideBySide(right, given)
	case s.answered == len(s.script.moves):
		s.ending, s.passed = "every board was the judge's", true
	default:
		s.answered++
	}
	return nil
}

// PlayDefault is a forfeit, since nobody can answer for the bot.
func (s *state) PlayDefault(cause string) { s.Forfeit(game.Forfeit{Asked: true, Cause: cause}) }

func (s *state) Forfeit(f game.Forfeit) {
	s.ending, s.passed, s.asked = "player 1 "+f.Cause, false, s.asked || f.Asked
}

func (s *state) Outcome() game.Outcome {
	outcome := game.Outcome{Scores: []float64{0}, Reason: s.ending, Final: s.boards}
	if s.asked {
		outcome.Turns = s.Turn()
	}
	if s.passed {
		outcome.Scores[0] = 1
	}
	return outcome
}

// Picture is the judge's board, as of the last answer.
func (s *state) Picture() game.Picture {
	shown := s.answered
	if s.ending == "" {
		shown = max(0, shown-1)
	}
	p := s.script.positions[shown].Picture()
	for i := range p.Pieces {
		p.Pieces[i].Seat = min(p.Pieces[i].Seat, 0)
	}
	p.Seats = []game.Status{{Value: s.Outcome().Scores[0], Text: s.ending, Out: s.ending != "" && !s.passed}}
	return p
}
