package tron

import (
	"bytes"
	"fmt"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// race is a match with simultaneous moves.
type race struct {
	*rules.Simultaneous
	track   *state
	moves   [2]game.Direction // of the turn being played, which no view shows
	excuses [2]string
	crashes []game.Point
}

func newRace(track *state, mapName string) (game.State, error) {
	if bytes.ContainsAny(track.cells, powerUps) {
		return nil, fmt.Errorf("%s has power-ups, and moves=simultaneous is played without: take empty_room, random, or a map that has none", mapName)
	}
	track.rule = simultaneousRule
	r := &race{track: track}
	r.Simultaneous = rules.NewSimultaneous(len(seatNames), r.resolve)
	return r, nil
}

func (r *race) View() []byte           { return r.track.view(r.Turn()) }
func (r *race) Choices() []game.Choice { return r.track.choices(r.Asked()) }

func (r *race) Play(move string) error {
	direction, err := game.ParseDirection(move)
	if err == nil {
		r.choose(direction, "")
	}
	return err
}

func (r *race) PlayDefault(cause string) { r.choose(game.Up, cause+", so ") }

func (r *race) choose(direction game.Direction, excuse string) {
	r.moves[r.Asked()], r.excuses[r.Asked()] = direction, excuse
	r.Answered()
}

func (r *race) Forfeit(f game.Forfeit) {
	r.track.Forfeit(game.Forfeit{Seat: f.Seat, Cause: f.Cause})
	r.ForfeitMatch(f)
}

// resolve leaves the board as it was before a turn in which anybody crashes.
func (r *race) resolve() (over bool) {
	t := r.track
	if t.duel.Over() {
		return true
	}
	targets := [2]game.Point{t.players[0].head.Step(r.moves[0]), t.players[1].head.Step(r.moves[1])}
	crashed := 0
	for seat, target := range targets {
		obstacle := obstacle(t.at(target), false)
		if obstacle == "" && targets[0] == targets[1] {
			obstacle = "the same cell"
		}
		if obstacle != "" {
			t.players[seat].fate = fmt.Sprintf("%smoved %s into %s", r.excuses[seat], r.moves[seat], obstacle)
			t.players[seat].heading = game.Point{}.Step(r.moves[seat])
			r.crashes, crashed = append(r.crashes, target), seat
		}
	}
	switch len(r.crashes) {
	case 0:
		t.drive(0, r.moves[0])
		t.drive(1, r.moves[1])
	case 1:
		t.duel.Lose(crashed, t.reason(crashed))
	default:
		t.duel.Draw(t.reason(0) + ", and " + t.reason(1))
	}
	return t.duel.Over()
}

func (r *race) Outcome() game.Outcome {
	outcome := r.track.Outcome()
	outcome.Turns = r.Turns()
	return outcome
}

// Picture marks the cells that were crashed into. In a draw both are out.
func (r *race) Picture() game.Picture {
	picture := r.track.Picture()
	picture.Line = append(picture.Line, r.crashes...)
	for seat, p := range r.track.players {
		picture.Seats[seat].Out = p.fate != ""
	}
	return picture
}
