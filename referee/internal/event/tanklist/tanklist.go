// Package tanklist plays a finished list of Tank War moves, in the format of the course's lab.
package tanklist

import (
	"fmt"
	"maps"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/tank"
	"botmatch/referee/textfile"
)

// Judge plays the list until the match ends, and ignores the rest. The first
// line is the start. A start among the options replaces it, and then that line
// may be left out. The options must be valid.
// Watch sees the state at the opening and after each turn.
func Judge(name, content string, options game.Options, seed uint64, watch func(game.State)) (game.Outcome, error) {
	lines := textfile.Lines(name, content)
	if len(lines) == 0 {
		return game.Outcome{}, &textfile.Error{File: name, Cause: `the list is empty; it begins with the start, such as "0 0 19 19 2 0"`}
	}
	last := lines[len(lines)-1]
	state, lines, err := open(lines, options, seed)
	if err != nil {
		return game.Outcome{}, err
	}
	watch(state)
	for _, line := range lines {
		if line.Text == "" {
			continue
		}
		if err := playTurn(state, line); err != nil {
			return game.Outcome{}, err
		}
		watch(state)
		if _, more := state.Next(); !more {
			return state.Outcome(), nil
		}
	}
	sofar := state.Outcome()
	return game.Outcome{}, last.Errorf(0, "the list stops after turn %d, before the match has ended; the lives are %d for A and %d for B",
		sofar.Turns, sofar.Stats[0]["life"], sofar.Stats[1]["life"])
}

// open starts the match, and returns the lines that hold moves.
func open(lines []textfile.Line, options game.Options, seed uint64) (game.State, []textfile.Line, error) {
	setup := game.Setup{Players: 2, Seed: seed, Options: game.Options{"start": lines[0].Text}}
	maps.Copy(setup.Options, options)
	_, replaced := options["start"]
	state, err := tank.Game.Start(setup)
	switch {
	case err != nil:
		return nil, nil, lines[0].Errorf(0, "%v", err)
	case replaced && len(strings.Fields(lines[0].Text)) != 6 && lines[0].Text != "random":
		return state, lines, nil
	}
	return state, lines[1:], nil
}

func playTurn(state game.State, line textfile.Line) error {
	words := strings.Fields(line.Text)
	if len(words) != 2 {
		return line.Errorf(0, `a turn is A's action and B's with a space between, such as "0 2", not %.40q`, line.Text)
	}
	column := 0
	for seat, word := range words {
		column += strings.Index(line.Text[column:], word)
		if len(word) != 1 || word[0]-'0' >= byte(tank.Moves) {
			return line.Errorf(column+1, "%s's action must be 0 (forward), 1 (left) or 2 (right), not %.20q", tank.Game.Seats[seat], word)
		}
		column += len(word)
		if err := state.Play(tank.Move(word[0] - '0').String()); err != nil {
			return fmt.Errorf("turn %d: %w", state.Turn(), err)
		}
	}
	return nil
}
