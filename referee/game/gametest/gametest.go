// Package gametest holds the checks that every game must pass.
//
// A game's tests call [Check], which plays random matches against the contract
// of [game.State]; [CheckVectors], which replays whole matches with known
// results; and, if moves are simultaneous, [CheckSecrecy]. [Start] and [Answer]
// set up a position for a test of one rule.
package gametest

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"botmatch/referee/game"
)

const (
	seeds    = 12
	maxMoves = 200_000
)

// Check plays random matches from the setup, on several seeds. They must end,
// repeat under one seed, refuse nonsense, and survive late answers and forfeits.
//
// Recovers is called before each move with the lines that a bot would get. It
// must check that the game's parser finds the state's position in them.
func Check(t *testing.T, g *game.Game, setup game.Setup, recovers func(state game.State, lines []string) error) {
	t.Helper()
	for seed := range uint64(seeds) {
		setup.Seed = seed
		first := walk{t: t, game: g, setup: setup, unruly: seed%2 == 1, recovers: recovers}
		again := walk{t: t, game: g, setup: setup, unruly: first.unruly}
		if a, b := first.play(), again.play(); !reflect.DeepEqual(a, b) || first.views.String() != again.views.String() {
			t.Fatalf("seed %d gave two different matches:\n%+v\n%+v", seed, a, b)
		}
	}
	checkHandshakeForfeits(t, g, setup)
}

// Start is [game.Game.Start], failing the test on an error.
func Start(t testing.TB, g *game.Game, setup game.Setup) game.State {
	t.Helper()
	state, err := g.Start(setup)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

// Lines returns the position in a state's view, as a bot receives it.
func Lines(state game.State) []string {
	return strings.Split(strings.TrimSuffix(string(state.View()), "\n\n"), "\n")[1:]
}

// walk is one random match.
type walk struct {
	t        *testing.T
	game     *game.Game
	setup    game.Setup
	unruly   bool // some answers are late, and some bots forfeit
	recovers func(game.State, []string) error
	views    strings.Builder
}

func (w *walk) require(ok bool, format string, args ...any) {
	if !ok {
		w.t.Helper()
		w.t.Fatalf("seed %d: "+format, append([]any{w.setup.Seed}, args...)...)
	}
}

func (w *walk) play() game.Outcome {
	state := Start(w.t, w.game, w.setup)
	rng := rand.New(rand.NewPCG(w.setup.Seed, 1))
	gone := make([]bool, w.setup.Players)
	turn := 0
	for moves := 0; ; moves++ {
		seat, ok := state.Next()
		if !ok {
			break
		}
		w.require(moves < maxMoves, "the match does not end")
		w.require(state.InPlay(seat) && !gone[seat], "seat %d is asked but is out of play", seat)
		w.require(state.Turn() >= max(turn, 1), "turn %d follows turn %d", state.Turn(), turn)
		turn = state.Turn()
		w.views.Write(state.View())
		if w.recovers != nil {
			w.inspect(state)
		}
		choices := state.Choices()
		w.require(len(choices) > 0, "there is no legal move")
		switch luck, other := rng.IntN(40), rng.IntN(len(gone)); {
		case w.unruly && luck == 0:
			gone[seat] = true
			state.Forfeit(game.Forfeit{Seat: seat, Asked: true, Cause: "crashed"})
		case w.unruly && luck == 1 && state.InPlay(other) && !gone[other] && other != seat:
			gone[other] = true
			state.Forfeit(game.Forfeit{Seat: other, Cause: "used too much memory"})
			turn-- // this one need not have begun
		case w.unruly && luck < 6 && w.game.OnLate != "":
			state.PlayDefault("was late")
		default:
			move := choices[rng.IntN(len(choices))].Move
			err := state.Play(move)
			w.require(err == nil, "the listed move %q is refused: %v", move, err)
		}
	}
	outcome := state.Outcome()
	w.require(outcome.Turns >= turn, "%d turns are counted, but turn %d was begun", outcome.Turns, turn)
	w.require(len(outcome.Scores) == len(gone) && outcome.Reason != "", "incomplete outcome %+v", outcome)
	for seat := range gone {
		w.require(!state.InPlay(seat), "seat %d is in play after the end", seat)
	}
	w.inspectPicture(state.Picture())
	return outcome
}

func (w *walk) inspect(state game.State) {
	view := string(state.View())
	framed := strings.HasPrefix(view, strings.ToUpper(w.game.Name)+"\n") && strings.Index(view, "\n\n") == len(view)-2
	w.require(framed, "the view is not one message:\n%s", view)
	err := w.recovers(state, Lines(state))
	w.require(err == nil, "the parser misreads the view: %v\n%s", err, view)
	for _, nonsense := range []string{"", "sideways", "1 2 3", "1.5"} {
		refusal, ok := errors.AsType[*game.MoveError](state.Play(nonsense))
		w.require(ok && !refusal.Illegal, "%q is not refused as malformed", nonsense)
	}
	w.require(string(state.View()) == view, "a refused move changed the view")
	w.inspectPicture(state.Picture())
}

func (w *walk) inspectPicture(p game.Picture) {
	w.require(len(p.Cells) > 0 && len(p.Cells) == p.Width*p.Height, "%d cells in a picture of %d by %d", len(p.Cells), p.Width, p.Height)
	w.require(len(p.Seats) == w.setup.Players, "the picture has %d seats", len(p.Seats))
	for _, piece := range p.Pieces {
		inside := piece.At.X >= 0 && piece.At.X < p.Width && piece.At.Y >= 0 && piece.At.Y < p.Height
		w.require(inside && piece.Glyph != "" && piece.Seat < w.setup.Players, "bad piece %+v", piece)
	}
}

// checkHandshakeForfeits loses every bot before the first turn.
func checkHandshakeForfeits(t *testing.T, g *game.Game, setup game.Setup) {
	t.Helper()
	state := Start(t, g, setup)
	for seat := range setup.Players {
		state.Forfeit(game.Forfeit{Seat: seat, Cause: "exited"})
	}
	if seat, ok := state.Next(); ok {
		t.Fatalf("seat %d is asked after every bot has forfeited", seat)
	}
	if outcome := state.Outcome(); len(outcome.Scores) != setup.Players || outcome.Reason == "" {
		t.Fatalf("incomplete outcome after every bot has forfeited: %+v", outcome)
	}
}
