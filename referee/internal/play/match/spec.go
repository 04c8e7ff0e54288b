// Package match plays one match. It knows no particular game.
//
// A match is a function from a [Spec], which is plain data and means the same on
// every machine, to a [Result]. A [Host] supplies what is one machine's own: the
// bots' programs, the cores and the sandbox.
//
// One loop serves every game. It asks one seat at a time, and turns each answer,
// or the [Fault] that came in its place, into a [Step]. A [Ledger] applies steps to
// the rules and makes the result, live and in a replay alike, and each [Observer]
// is told of them.
//
// What a bot does wrong is part of the result. An error is the machine's trouble or
// the game's, and then nobody has lost.
package match

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/engine"
)

// Spec describes a match completely. It holds no path but those that the user typed, as names.
type Spec struct {
	Index   int          `json:"index"` // among the matches of a run, from 0
	Game    string       `json:"game"`
	Own     *engine.Own  `json:"own_game,omitempty"` // nil for a bundled game
	Seed    uint64       `json:"seed"`
	Map     game.Map     `json:"map,omitzero"`
	Options game.Options `json:"options,omitempty"`
	Seats   []Seat       `json:"seats"`
	Limits  Limits       `json:"limits"`
}

// Seat is a bot in its place. The label and the hash are its identity.
type Seat struct {
	Position int         `json:"bot"` // on the command line, from 0
	Label    string      `json:"label"`
	Arg      string      `json:"arg"`
	Command  []string    `json:"command"`
	Hash     string      `json:"hash,omitempty"`
	Human    bool        `json:"human,omitempty"`
	Dialect  string      `json:"dialect,omitempty"`
	Limits   *SeatLimits `json:"limits,omitempty"` // nil if they are the match's
}

// NewSeat describes a bot. Its command is given as it was typed if it names more
// of this machine than that did, as the command of a build does.
func NewSeat(position int, bot build.Bot) Seat {
	seat := Seat{Position: position, Label: bot.Label, Arg: bot.Arg, Command: bot.Command, Hash: bot.Hash, Human: bot.Human, Dialect: bot.Dialect}
	if slices.ContainsFunc(bot.Command, func(word string) bool { return filepath.IsAbs(word) && !strings.Contains(bot.Arg, word) }) {
		seat.Command = []string{bot.Arg}
	}
	return seat
}

// SeatLimits are the conditions that may differ from seat to seat.
type SeatLimits struct {
	Timeout      time.Duration `json:"timeout_ns"`                 // 0 is none
	FirstTimeout time.Duration `json:"first_timeout_ns,omitempty"` // for its first move, where that has more
	StartTimeout time.Duration `json:"start_timeout_ns"`           // 0 is none
	Grace        time.Duration `json:"grace_ns"`
	KillLate     bool          `json:"kill_late"` // whatever the game's own rule
	Pipe         bool          `json:"pipe"`      // stdout is not a pty
	Memory       int64         `json:"memory"`    // bytes; 0 is no limit
}

// Limits are the conditions that a match's bots play under.
type Limits struct {
	SeatLimits      // of each seat that has none of its own
	FairClock  bool `json:"fair_clock"`
	Cores      int  `json:"cores"` // that the bots share; 0 is all
	Sandbox    bool `json:"sandbox"`
}

// Rules describes the match's game, and runs nothing.
func (s *Spec) Rules() (*game.Game, error) {
	if s.Own != nil {
		return s.Own.Rules()
	}
	return all.Find(s.Game)
}

// LimitsOf returns the limits in force for a seat.
func (s *Spec) LimitsOf(seat int) SeatLimits {
	if own := s.Seats[seat].Limits; own != nil {
		return *own
	}
	return s.Limits.SeatLimits
}

// Env is what a seat's bot is told through its environment.
func (s *Spec) Env(seat int, seatName string) protocol.Env {
	return protocol.Env{Game: s.Game, Players: len(s.Seats), Timeout: s.LimitsOf(seat).Timeout, Seed: botSeed(s.Seed, seatName, s.Seats[seat].Label)}
}

// botSeed is a one-way hash, so a bot learns nothing of the game's draws from it.
func botSeed(matchSeed uint64, seat, label string) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "bot\x00%d\x00%s\x00%s", matchSeed, seat, label))
	return uint64(binary.BigEndian.Uint32(sum[:]) >> 1)
}
