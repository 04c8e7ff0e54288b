// Package match plays one match: the turn loop, faults and the result. It
// knows no particular game.
//
// A match is a function from a [Spec] to a [Result], and streams its [Step]s to
// observers. A [Ledger] turns steps into the result, live and in a replay alike.
package match

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/build"
)

// Spec describes a match completely, as plain data.
type Spec struct {
	Index   int          `json:"index"` // among the matches of a run, from 0
	Game    string       `json:"game"`
	Seed    uint64       `json:"seed"`
	Map     game.Map     `json:"map,omitzero"`
	Options game.Options `json:"options,omitempty"`
	Seats   []Seat       `json:"seats"`
	Limits  Limits       `json:"limits"`
}

// Seat is a bot in its place.
type Seat struct {
	Position int `json:"bot"` // on the command line, from 0
	build.Bot
}

// Limits are the conditions that the bots play under.
type Limits struct {
	Timeout      time.Duration `json:"timeout_ns"`       // 0 is none
	StartTimeout time.Duration `json:"start_timeout_ns"` // 0 is none
	Grace        time.Duration `json:"grace_ns"`
	KillLate     bool          `json:"kill_late"` // whatever the game's own rule
	FairClock    bool          `json:"fair_clock"`
	Cores        int           `json:"cores"`  // 0 is all
	Pipe         bool          `json:"pipe"`   // stdout is not a pty
	Memory       int64         `json:"memory"` // bytes; 0 is no limit
	Sandbox      bool          `json:"sandbox"`
	Allow        []string      `json:"allow,omitempty"`
}

// Start returns the match's rules and opening state.
func (s Spec) Start() (*game.Game, game.State, error) {
	g, err := all.Find(s.Game)
	if err != nil {
		return nil, nil, err
	}
	state, err := g.Start(game.Setup{Players: len(s.Seats), Seed: s.Seed, Map: s.Map, Options: s.Options})
	return g, state, err
}

// Env is what a seat's bot is told through its environment.
func (s Spec) Env(seat int, seatName string) protocol.Env {
	return protocol.Env{Game: s.Game, Players: len(s.Seats), Timeout: s.Limits.Timeout, Seed: botSeed(s.Seed, seatName, s.Seats[seat].Label)}
}

// botSeed is a one-way hash, so a bot learns nothing of the game's draws from it.
func botSeed(matchSeed uint64, seat, label string) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "bot\x00%d\x00%s\x00%s", matchSeed, seat, label))
	return uint64(binary.BigEndian.Uint32(sum[:]) >> 1)
}
