package match

import (
	"slices"
	"time"
)

// ResultFormat is the version of [Result]'s JSON.
const ResultFormat = 1

// Result is how a match ended, as `run --json` prints it.
type Result struct {
	Format  int      `json:"format"`
	Index   int      `json:"index"`
	Game    string   `json:"game"`
	Map     string   `json:"map,omitempty"`
	Seed    uint64   `json:"seed"`
	Turns   int      `json:"turns"`
	Winner  *string  `json:"winner"` // the seat alone in first place
	Void    bool     `json:"void"`   // there were several bots, and all were killed
	Reason  string   `json:"reason"`
	Final   string   `json:"final"`
	WallMS  float64  `json:"wall_ms"`
	Limits  Limits   `json:"limits"`
	Players []Player `json:"players"` // in seat order
}

// Player is one seat's part of a result. Name is a stranger's text.
type Player struct {
	Seat    string         `json:"seat"`
	Bot     int            `json:"bot"` // its position on the command line
	Label   string         `json:"label"`
	Name    string         `json:"name"`
	Command []string       `json:"command"`
	Dialect string         `json:"dialect,omitempty"`
	Rank    int            `json:"rank"` // from 1
	Score   float64        `json:"score"`
	Late    int            `json:"late"`    // moves, including one that it was killed for
	Illegal int            `json:"illegal"` // likewise
	MoveMS  MoveTimes      `json:"move_ms"`
	Stats   map[string]any `json:"stats"`
	Fault   *Fault         `json:"fault"`            // that it was killed for
	Limits  *SeatLimits    `json:"limits,omitempty"` // where they are not the match's

	// Warnings are the first few late and illegal answers that it was not killed for.
	Warnings []*Fault `json:"warnings,omitempty"`

	Usage
}

// Trouble is the fault that the bot was killed for, or else its first warning, or nil.
func (p *Player) Trouble() *Fault {
	if p.Fault == nil && len(p.Warnings) > 0 {
		return p.Warnings[0]
	}
	return p.Fault
}

// Usage is what a bot consumed in a match. No replay can check it.
type Usage struct {
	WallMS     float64 `json:"wall_ms"`           // from its requests for a move to its answers
	CPUMS      float64 `json:"cpu_ms"`            // of all its processes, start-up included
	PeakMemory int64   `json:"peak_memory_bytes"` // resident; 0 if it could not be read
}

// MoveTimes sums up the time charged for a bot's moves.
type MoveTimes struct {
	Mean float64 `json:"mean"`
	Max  float64 `json:"max"`
}

// Standing is how a match went for one seat.
type Standing int

// A seat that shares first place has drawn. A void match is none of the three.
const (
	Lost Standing = iota
	Drew
	Won
	Voided
)

// Standing says how the match went for a seat. A bot alone wins unless it is killed.
func (r *Result) Standing(seat int) Standing {
	player := &r.Players[seat]
	switch {
	case r.Void:
		return Voided
	case player.Rank > 1 || player.Fault != nil:
		return Lost
	case r.Winner != nil:
		return Won
	}
	return Drew
}

// SeatOf returns the seat of the bot at a position on the command line, or -1.
func (r *Result) SeatOf(bot int) int {
	for seat := range r.Players {
		if r.Players[seat].Bot == bot {
			return seat
		}
	}
	return -1
}

// Clean reports whether no bot had a fault, a late answer or an illegal move.
func (r *Result) Clean() bool {
	return !slices.ContainsFunc(r.Players, func(p Player) bool { return p.Trouble() != nil })
}

// Milliseconds converts a duration, to the microsecond.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
