// Package record stores matches so that they can be replayed with no bots.
//
// A record is a file of JSON lines, one a match: the match's result, and beside
// its fields all that is needed to play it again through the rules.
//
// [Play] makes a [Match], and a [Writer] stores it. [Read] and [Source] find it
// again, in today's shape whichever release wrote it. [Match.Replay] then gives
// every position, and [Match.Verify] checks the result against the moves.
package record

import (
	"encoding/json"

	"botmatch/referee/internal/play/match"
)

// Version is the format that is written. Every earlier one is still read.
const Version = 1

// maxLine is the size in bytes of the longest line of a record.
const maxLine = 64 << 20

// Match is one line of a record.
type Match struct {
	match.Result
	Version int `json:"record"`
	Rules   int `json:"rules"` // the game's RulesVersion

	// Unfinished says why the steps stop before the end of the match, if they do.
	Unfinished string `json:"unfinished,omitempty"`

	// Tournament is the match's place in a tournament, in that package's terms.
	Tournament json.RawMessage `json:"tournament,omitempty"`

	Spec   match.Spec         `json:"setup"`
	Stderr []match.StderrLine `json:"stderr,omitempty"`

	// Replies is a list of what a user's game answered, which holds every view and picture.
	Replies json.RawMessage `json:"replies,omitempty"`

	// RawSteps stays encoded, since most readers want only the result. See [Match.Steps].
	RawSteps json.RawMessage `json:"moves"`
}

// The values of [Match.Unfinished].
const (
	Interrupted = "interrupted"
	TooLong     = "too long to keep" // the result is whole, but the later steps are missing
)
