// Package pooltest invents matches, so that a test of a schedule can play thousands.
package pooltest

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// Func is a pool that calls itself for each match, one at a time.
type Func func(match.Spec) *record.Match

// Enter makes bots that are only labels and hashes, from LABEL or LABEL=HASH.
func (Func) Enter(_ context.Context, args []string, _ pool.Conditions, _ build.Options) (bots []build.Bot, _ error) {
	for _, arg := range args {
		label, hash, _ := strings.Cut(arg, "=")
		bots = append(bots, build.Bot{Label: label, Hash: hash})
	}
	return bots, nil
}

// Play calls f.
func (f Func) Play(_ context.Context, job pool.Job) (*record.Match, error) { return f(job.Spec), nil }

// Room is 1.
func (Func) Room() int { return 1 }

// Hide does nothing.
func (Func) Hide(string) {}

// Close does nothing.
func (Func) Close() error { return nil }

// Invent makes the record of a match with these scores, by seat. Two matches of one
// table are the same game if they have the same moves.
func Invent(spec match.Spec, moves any, scores ...float64) *record.Match {
	m := &record.Match{Version: record.Version, Spec: spec, RawSteps: fmt.Appendf(nil, `[[1,0,"%v",0]]`, moves)}
	m.Format, m.Index, m.Seed, m.Map = match.ResultFormat, spec.Index, spec.Seed, spec.Map.Name
	var first []string
	for i, seat := range spec.Seats {
		p := match.Player{Seat: strconv.Itoa(i), Bot: seat.Position, Label: seat.Label, Score: scores[i], Rank: 1}
		for _, score := range scores {
			if score > p.Score {
				p.Rank++
			}
		}
		if m.Players = append(m.Players, p); p.Rank == 1 {
			first = append(first, p.Seat)
		}
	}
	if len(first) == 1 {
		m.Winner = &first[0]
	}
	return m
}
