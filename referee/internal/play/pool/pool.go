// Package pool plays matches for every command: submit a description, receive a record.
//
// A [Pool] lives as long as its command or its server, and takes matches at any
// time, so what is played next may depend on the last result. First [Pool.Enter]
// turns what the user named into bots, and then any number of goroutines call
// [Pool.Play] with a [Job] that seats them. [Local] is the pool of this machine's
// cores; package cluster has the one of other machines'.
package pool

import (
	"context"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Pool is a place to play. It is safe for concurrent use, and must be closed once no call is under way.
type Pool interface {
	// Enter finds and builds a bot for each argument, to play under these conditions.
	Enter(ctx context.Context, args []string, under Conditions, options build.Options) ([]build.Bot, error)

	// Play waits for room, and plays a match. An error is never a bot's loss. With
	// one, the record is nil or holds what had been played.
	Play(ctx context.Context, job Job) (*record.Match, error)

	// Room is how many calls of Play at once keep the pool busy just now. It is at least 1.
	Room() int

	// Hide keeps an existing file or folder from confined bots, even inside a system folder.
	Hide(path string)

	Close() error
}

// Conditions are a match's limits, and the further paths of this machine that its confined bots may read.
type Conditions struct {
	Limits match.Limits
	Allow  []string

	Private []string // the game's files, which they may not
}

// Job is a match to play.
type Job struct {
	Spec  match.Spec
	Bots  []build.Bot // by seat, from the same pool's Enter
	Allow []string    // as in [Conditions]
	Keep  record.Bounds

	Observers []match.Observer // only a [Local] pool has them told
}
