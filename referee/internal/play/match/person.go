package match

import (
	"context"
	"errors"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
)

// Person plays the seats of `human`, with no clock.
type Person interface {
	// Choose returns the words after MOVE for the seat that the state names,
	// or [ErrResigned]. Refused says why the rules did not take its last choice
	// for this move, and is otherwise nil. It must return when ctx ends.
	Choose(ctx context.Context, g *game.Game, state engine.State, refused error) (string, error)
}

// ErrResigned is how a [Person] gives up.
var ErrResigned = errors.New("resigned")

// human seats a [Person], who is never at fault.
type human struct {
	ctx     context.Context
	game    *game.Game
	person  Person
	refusal error
}

func (h *human) ask(state engine.State) (answer, error) {
	move, err := h.person.Choose(h.ctx, h.game, state, h.refusal)
	h.refusal = nil
	return answer{move: strings.Join(strings.Fields(move), " ")}, err
}

func (h *human) refused(_ string, why *game.MoveError) *Fault {
	h.refusal = why
	return nil
}

func (*human) greet() (*Fault, error)       { return nil, nil }
func (*human) discardLate() (*Fault, error) { return nil, nil }
