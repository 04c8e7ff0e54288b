// Package connect4 is the rules of Connect Four: two seats take turns to drop a
// piece into one of seven columns, and four in a line win.
//
// [Game] is the rules. A bot reads a request with [Parse]; [ReadBoard] reads a
// board that a person typed.
package connect4

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
	"botmatch/referee/textfile"
)

// Game is Connect Four.
var Game = &game.Game{
	Name:         "connect4",
	Title:        "Connect Four",
	Summary:      "drop pieces into seven columns; four in a line win",
	Credit:       "the board game by Howard Wexler and Ned Strongin (Milton Bradley, 1974)",
	RulesVersion: 1,
	Seats:        []string{"R", "Y"},
	MinPlayers:   2,
	Timeout:      2 * time.Second,
	Options: []game.Option{
		{Name: "first", Default: "R", Choices: []string{"R", "Y"}, Help: "the seat that drops the first piece, on a map too"},
		{Name: "opening", Default: "0", Max: 40, Help: "random moves played before the bots take over"},
	},
	TakesMap:      true,
	VariedOptions: map[string]string{"opening": "4"},
	Answer:        "MOVE 4 (a column from 1 to 7 that is not full)",
	Position: "TURN n  the move being played, from 1; only the bots' own moves count\n" +
		"BOARD   then six rows of seven cells, top row first: O is open, R and Y are the seats' pieces",
	New: newState,
}

// pieces holds each seat's cell.
const pieces = "RY"

type state struct {
	board Board
	mover int
	turns int // those that have been played or forfeited
	four  line
	duel  rules.Duel
	view  []byte
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	s := &state{board: emptyBoard()}
	if setup.Options["first"] == "Y" {
		s.mover = 1
	}
	var err error
	if setup.Map != (game.Map{}) {
		if s.board, err = ReadBoard(setup.Map.Name, textfile.Lines(setup.Map.Name, setup.Map.Text)); err != nil {
			return nil, err
		}
	}
	moves := setup.Options.Int("opening")
	if s.board, err = playOpening(s.board, s.mover, moves, rng); err != nil {
		return nil, err
	}
	s.mover = (s.mover + moves) % 2
	return s, nil
}

func (s *state) Next() (int, bool) { return s.mover, !s.duel.Over() }
func (s *state) Turn() int         { return s.turns + 1 }
func (s *state) InPlay(int) bool   { return !s.duel.Over() }

func (s *state) View() []byte {
	s.view = append(s.view[:0], "CONNECT4\nTURN "...)
	s.view = strconv.AppendInt(s.view, int64(s.Turn()), 10)
	s.view = append(s.view, "\nBOARD\n"...)
	for y := range s.board {
		s.view = append(append(s.view, s.board[y][:]...), '\n')
	}
	s.view = append(s.view, '\n')
	return s.view
}

func (s *state) Choices() (choices []game.Choice) {
	for column := range Columns {
		if at, ok := s.board.landing(column); ok {
			choices = append(choices, game.Choice{Move: strconv.Itoa(column + 1), At: at})
		}
	}
	return choices
}

func (s *state) Play(move string) error {
	var column int
	if err := rules.Ints(move, &column); err != nil {
		return err
	}
	if column < 1 || column > Columns {
		return rules.Illegal("there is no column %.20s; the columns are 1 to %d", move, Columns)
	}
	at, ok := s.board.landing(column - 1)
	if !ok {
		return rules.Illegal("column %d is full", column)
	}
	piece := pieces[s.mover]
	s.board[at.Y][at.X] = piece
	s.turns++
	s.mover = 1 - s.mover
	var won bool
	if s.four, won = s.board.lineThrough(at, piece); won {
		s.duel.Lose(s.mover, fmt.Sprintf("%c has four %s", piece, s.four.direction()))
	} else if s.board.full() {
		s.duel.Draw("the board is full")
	}
	return nil
}

// PlayDefault forfeits, since this game has no default move.
func (s *state) PlayDefault(cause string) {
	s.Forfeit(game.Forfeit{Seat: s.mover, Asked: true, Cause: cause})
}

func (s *state) Forfeit(f game.Forfeit) {
	if f.Asked {
		s.turns++
	}
	s.duel.Forfeit(f.Seat, fmt.Sprintf("%c %s", pieces[f.Seat], f.Cause))
}

func (s *state) Outcome() game.Outcome {
	return game.Outcome{Turns: s.turns, Scores: s.duel.Scores(), Reason: s.duel.Reason(), Final: s.board.String()}
}
