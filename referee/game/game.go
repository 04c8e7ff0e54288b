// Package game is the interface between the match loop and the rules.
//
// A [Game] describes a set of rules: its seats, options, maps and limit for a
// move. [Game.Start] turns a [Setup] into a [State], which is one match. Whoever
// runs the match repeats three steps until the first says that it is over:
//
//	seat, ok := state.Next()  // whom to ask
//	request := state.View()   // what to send
//	err := state.Play(move)   // what came back
//
// [State.Outcome] then has the scores. The state never sees a bot, so a bot's
// failure is reported to it: [State.PlayDefault] for an answer that the game
// forgives, and [State.Forfeit] for a bot that is gone. For people,
// [State.Picture] describes the position and [State.Choices] the legal moves.
//
// A game does no I/O, reads no clock and draws only from the generator that it
// is given, so a seed, the options and the moves reproduce any match.
//
// Each bundled game is a package below this one, with a Game for the referee and
// a Parse for bots. To add one, write its State, check it with package gametest
// and list it in package all. [Serve] makes a program of one that is kept elsewhere.
package game

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"
)

// Game is a set of rules.
type Game struct {
	Name    string // as in --game; in capitals it heads each request
	Title   string
	Summary string // one line
	Credit  string // completes "It comes from"
	Rules   string // in Markdown, for a contest's site; a bundled game's are in the manual

	// RulesVersion rises whenever a seed, options and moves would give another match.
	RulesVersion int

	Seats        []string // a match of n bots uses the first n
	MinPlayers   int
	UsualPlayers int           // in a tournament's match, where that is more than MinPlayers
	Points       bool          // a score is points, and not 1, 0.5 or 0
	Simultaneous bool          // a turn asks every seat, and then plays their moves at once
	Timeout      time.Duration // the usual limit for a move

	// OnLate and OnIllegal say what the bot then does, as in "moves UP".
	// Empty means that it is killed.
	OnLate, OnIllegal string

	Options  []Option
	TakesMap bool  // --map accepts a file
	Maps     []Map // the bundled maps; the first is the default

	// VariedMap and VariedOptions make the start depend on the seed, where by
	// default it does not.
	VariedMap     string
	VariedOptions map[string]string

	ShowsFinal bool // a verdict is followed by the outcome's Final, which explains it

	Answer   string // the form of an answer, as in "MOVE UP (or DOWN, LEFT, RIGHT)"
	Position string // a few lines that explain a request

	// New makes the opening state. [Game.Start] calls it, having checked the
	// number of players and the options, and filled in the defaults.
	New func(Setup, *rand.Rand) (State, error)
}

// Map is a starting board.
type Map struct {
	Name string `json:"name"`           // a bundled map's name, or the file's path
	Text string `json:"text,omitempty"` // empty for a map that the game draws from the seed
}

// Setup is everything that decides a match but the moves.
type Setup struct {
	Players int
	Seed    uint64
	Map     Map // the zero value is the game's default
	Options Options
}

// State is a match in progress. Seats are numbered from 0.
//
// One seat is asked at a time. A game with simultaneous moves asks its seats
// in turn, shows each the position from before the turn, and resolves the turn
// when the last has answered or forfeited.
//
// View, Choices, Play and PlayDefault concern the seat that Next names, and may
// be called only while it names one.
type State interface {
	// Next names the seat to ask, or reports that the match is over.
	Next() (seat int, ok bool)

	// Turn is the turn being played, from 1.
	Turn() int

	// View is the whole request, from the game's name to the empty line.
	// The state owns the bytes, which hold until it next changes.
	View() []byte

	// Choices lists the legal moves. There is at least one.
	Choices() []Choice

	// Play takes the words after MOVE, joined by single spaces. An error is a
	// *MoveError, and leaves the state as it was.
	Play(move string) error

	// PlayDefault stands in for a late or illegal answer, in a game whose
	// OnLate or OnIllegal is set. The cause reads on from the bot's name, as in
	// "did not answer within 300 ms".
	PlayDefault(cause string)

	// Forfeit takes a bot out of the match for good; the state itself plays any
	// moves that are still due from that seat. It may come at any time, once a
	// seat: out of turn, and even after an earlier forfeit has ended the match.
	Forfeit(Forfeit)

	// InPlay reports whether the seat's bot may still be asked.
	InPlay(seat int) bool

	// Outcome is the result, or while the match goes on, the scores so far.
	Outcome() Outcome

	// Picture draws the position. It shares no memory with the state.
	Picture() Picture
}

// Forfeit is the loss of a bot.
type Forfeit struct {
	Seat int
	// Asked means that this stands for the answer of the seat that Next names.
	// The turn then counts, and the other seats of a simultaneous turn are still asked.
	Asked bool
	Cause string // reads on from the bot's name, as in "crashed"
}

// Outcome is how a match ended.
type Outcome struct {
	Turns  int              // those that were begun
	Scores []float64        // by seat
	Stats  []map[string]any // by seat, or nil; the values are int and bool
	Reason string           // why it ended, in a clause that names seats
	Final  string           // the last board of a grid game as bots see it, rows joined by newlines
}

// MoveError is a move that the rules refuse.
type MoveError struct {
	Illegal bool   // well formed but against the rules; otherwise it is malformed
	Why     string // as in "column 4 is full"
}

func (e *MoveError) Error() string { return e.Why }

// Check refuses a setup that the game's description rules out, and fills in the defaults.
func (g *Game) Check(setup Setup) (_ Setup, err error) {
	if setup.Players < g.MinPlayers || setup.Players > len(g.Seats) {
		need := fmt.Sprint(g.MinPlayers)
		if g.MinPlayers < len(g.Seats) {
			need += fmt.Sprint(" to ", len(g.Seats))
		}
		return setup, fmt.Errorf("%s takes %s bots, not %d", g.Name, need, setup.Players)
	}
	switch {
	case setup.Map != Map{} && !g.TakesMap:
		return setup, fmt.Errorf("%s takes no map", g.Name)
	case setup.Map == Map{} && len(g.Maps) > 0:
		setup.Map = g.Maps[0]
	}
	setup.Options, err = g.checkOptions(setup.Options)
	return setup, err
}

// Start checks the setup and returns the opening state.
func (g *Game) Start(setup Setup) (State, error) {
	setup, err := g.Check(setup)
	if err != nil {
		return nil, err
	}
	// ChaCha8, so that what a bot sees of the draws predicts none of the rest.
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], setup.Seed)
	return g.New(setup, rand.New(rand.NewChaCha8(key)))
}
