// Package engine puts a game behind one interface that can fail.
//
// The rules in package game cannot report trouble of their own, but whoever runs
// them must be ready for it. [Start] opens a match as a [State], whose every
// change and picture may give an error. Such an error is the game's, and never a
// bot's loss; only a [*game.MoveError] is about the move.
//
// A game is bundled, or is a user's program, an [Own]; [Find] takes either name. A match of
// the latter is a [Conversation] with a [Source]: live with its [Process], and afterwards with
// the [Transcript] in the record. So one piece of code checks and applies the replies
// both times, and opening a record runs nothing. What the program does wrong is an [*Error].
package engine

import (
	"errors"
	"fmt"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bug"
)

// Spectator is the viewer who has no seat.
const Spectator = -1

// State is a match in progress, with the contracts of [game.State]. What it says
// of the position came with its last change, and so cannot fail.
type State interface {
	Next() (seat int, ok bool)
	Turn() int
	View() []byte
	Choices() []game.Choice // none if a user's game does not list them
	InPlay(seat int) bool
	Outcome() game.Outcome

	// Gathering reports whether some of the seats that move at once have answered, and others have yet to.
	Gathering() bool

	// Refused is nil, unless the seat that Next names has moved in this turn already, and the
	// game refused that once it had every seat's move. It stands until the seat's next step.
	Refused() *Refusal

	Play(move string) error
	PlayDefault(cause string) error
	Forfeit(game.Forfeit) error

	// Picture draws what a seat, or the [Spectator], may see. It is fit to draw.
	Picture(viewer int) (game.Picture, error)
}

// Refusal is a move that a game took back.
type Refusal struct {
	Move string
	Why  *game.MoveError
}

// Start returns the rules of a bundled game, and a match's opening state.
func Start(name string, setup game.Setup) (_ *game.Game, _ State, err error) {
	defer bug.Catch(&err)
	g, err := all.Find(name)
	if err != nil {
		return nil, nil, err
	}
	state, err := g.Start(setup)
	return g, bundled{state, setup.Players}, err
}

// bundled is a game in this program. It fails only by a bug.
type bundled struct {
	game.State
	players int
}

func (bundled) Refused() *Refusal { return nil }

func (b bundled) Gathering() bool {
	turn, ok := b.State.(interface{ Gathering() bool })
	return ok && turn.Gathering()
}

func (b bundled) Play(move string) (err error) {
	defer bug.Catch(&err)
	return b.State.Play(move)
}

func (b bundled) PlayDefault(cause string) (err error) {
	defer bug.Catch(&err)
	b.State.PlayDefault(cause)
	return nil
}

func (b bundled) Forfeit(f game.Forfeit) (err error) {
	defer bug.Catch(&err)
	b.State.Forfeit(f)
	return nil
}

// Picture is alike for all viewers, since no bundled game has a secret but the
// moves of a turn that is not over, which no picture shows.
func (b bundled) Picture(int) (p game.Picture, err error) {
	defer bug.Catch(&err)
	p = b.State.Picture()
	return p, checkPicture(p, b.players)
}

// checkPicture refuses what would make a viewer look outside its cells or its seats.
func checkPicture(p game.Picture, players int) error {
	outside := func(at game.Point) bool { return at.X < 0 || at.Y < 0 || at.X >= p.Width || at.Y >= p.Height }
	strange := func(s game.Sprite) bool { return s.Seat < game.NoSeat || s.Seat >= players }
	var problem error
	switch {
	case p.Width < 1 || p.Height < 1 || len(p.Cells) != p.Width*p.Height:
		problem = fmt.Errorf("it is %d by %d, but has %d cells", p.Width, p.Height, len(p.Cells))
	case len(p.Seats) != players:
		problem = fmt.Errorf("it describes %d seats of %d", len(p.Seats), players)
	case slices.ContainsFunc(p.Line, outside), slices.ContainsFunc(p.Pieces, func(piece game.Piece) bool { return outside(piece.At) }):
		problem = errors.New("something lies outside it")
	case slices.ContainsFunc(p.Cells, strange), slices.ContainsFunc(p.Pieces, func(piece game.Piece) bool { return strange(piece.Sprite) }):
		problem = errors.New("something in it belongs to a seat that is not in the match")
	default:
		return nil
	}
	return fmt.Errorf("the game's picture is wrong: %w", problem)
}
