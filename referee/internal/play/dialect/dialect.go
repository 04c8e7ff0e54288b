// Package dialect is a seat's way of talking, for bots that were written for the original contests.
//
// The rules know only the referee's own requests and moves. A [Dialect] says how such a bot is
// started and what its contest did about late and bad answers, and opens a [Wire], which
// translates one seat's conversation inside the referee. What an entry needs around it in order
// to be a program at all is in package harness.
package dialect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/internal/bot/harness"
)

// Dialect is one contest's way of playing one game.
type Dialect struct {
	Name, Game string
	Args, Env  []string // that the program is given
	Greets     bool     // it makes the referee's handshake
	Expected   string   // the form of an answer
	Hint       string   // for an answer that has another

	// Options are its contest's, and hold unless the user sets them.
	Options game.Options
	// Timeout and FirstTimeout likewise. With 0 the game's limit holds.
	Timeout, FirstTimeout time.Duration
	// Overrun is how long after the limit a host may report that it has interrupted the bot.
	Overrun time.Duration

	Pipe, KillLate, NoGrace bool

	// Forgives makes every bad answer an illegal move, and OnIllegal gives that a consequence where the game has none.
	Forgives  bool
	OnIllegal string

	// Open starts a seat's conversation. It is nil if the program speaks the referee's protocol.
	Open func(seat int) Wire

	admit func(opening []byte) error
}

// Wire translates between the rules and one bot.
type Wire interface {
	// Request is the bot's form of the next of its seat's views. It holds until the next call.
	Request(view []byte) []byte

	// Move returns the words after MOVE that an answer stands for, or else what is wrong with it.
	// The error is [ErrInterrupted] for a move that was not finished in time.
	Move(answer []byte) (string, error)

	// These cut the bot's output into answers, as those of [protocol.Scanner] do.
	Feed([]byte)
	Next() ([]byte, protocol.Framing)
	Pending() []byte
}

var all = []*Dialect{
	vg101, {Name: harness.Tank, Game: "tank-rules", Args: []string{"-t"}, Greets: true},
	tron41, google2010,
	cmimc("bet", "a card, as a line of JSON", 1, betRequest),
	cmimc("scotty", "[x, y] or [dx, dy], as a line of JSON", 2, scottyRequest),
	cmimc("spaceships", "[dx, dy], as a line of JSON", 2, shipRequest),
}

// Find returns a dialect's form for a game, or nil if it has none, as the referee's own has not.
func Find(name, gameName string) *Dialect {
	if i := slices.IndexFunc(all, func(d *Dialect) bool { return d.Name == name && d.Game == gameName }); i >= 0 {
		return all[i]
	}
	return nil
}

// OfPrograms returns the dialect in which a whole program may be playing a game, or nil.
func OfPrograms(gameName string) *Dialect {
	if i := slices.IndexFunc(all, func(d *Dialect) bool { return d.Game == gameName && !d.Greets }); i >= 0 {
		return all[i]
	}
	return nil
}

// Admit says why a bot cannot play a match that opens with a view. The error reads on from the bot's name.
func Admit(name, gameName string, opening []byte) error {
	switch d := Find(name, gameName); {
	case name == "":
		return nil
	case d == nil:
		var flags []string
		for _, d := range all {
			if d.Name == name && d.Open != nil {
				flags = append(flags, "--game "+d.Game)
			}
		}
		return fmt.Errorf("is in the %s dialect, and cannot play %s: it needs %s", name, gameName, strings.Join(flags, " or "))
	case d.admit != nil:
		return d.admit(opening)
	}
	return nil
}

// Command adds the dialect's arguments to a bot's, unless it ends with them already.
func (d *Dialect) Command(words []string) []string {
	if len(words) > len(d.Args) && slices.Equal(words[len(words)-len(d.Args):], d.Args) {
		return words
	}
	return slices.Concat(words, d.Args)
}

// output is what a bot has written and the wire has not yet consumed.
type output struct {
	buf   []byte
	start int
}

func (o *output) Feed(p []byte) {
	o.buf, o.start = append(o.buf[:copy(o.buf, o.buf[o.start:])], p...), 0
}

func (o *output) Pending() []byte { return o.buf[o.start:] }
