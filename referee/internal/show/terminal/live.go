package terminal

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

// Pace gives the least time from one frame, counted from 0, to the next.
type Pace func(frame int) time.Duration

// Steady is the same delay after every frame.
func Steady(delay time.Duration) Pace { return func(int) time.Duration { return delay } }

// Quickening starts slowly enough to follow and then speeds up, so that its
// delays come to less than ten seconds however long the match is.
func Quickening(frame int) time.Duration {
	const opening, delay = 40, 80 * time.Millisecond
	return time.Duration(float64(delay) * math.Pow(opening/float64(max(frame, opening)), 1.5))
}

// Sleep waits, or stops waiting when ctx ends.
func Sleep(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
}

// metronome keeps a pace. The time that the bots take counts toward it.
type metronome struct {
	pace   Pace
	frames int
	due    time.Time
}

// wait returns when the next frame is due.
func (m *metronome) wait(ctx context.Context) {
	const slack = 2 * time.Millisecond // a shorter sleep would overshoot, so it is saved up
	if ahead := time.Until(m.due); ahead > slack {
		Sleep(ctx, ahead)
	} else if ahead < -slack {
		m.due = time.Now()
	}
	m.due = m.due.Add(m.pace(m.frames))
	m.frames++
}

// Live returns an observer that shows a match's opening and every turn. Its
// waits are off the bots' clocks. The caller must Release the console afterwards.
func (c *Console) Live(ctx context.Context, spec match.Spec, pace Pace) match.Observer {
	human := slices.IndexFunc(spec.Seats, func(s match.Seat) bool { return s.Human })
	scene, hasHuman := Scene{Follow: max(0, human)}, human >= 0
	viewer := engine.Spectator
	if hasHuman {
		viewer = human
	}
	beat := metronome{pace: pace}
	var title string
	var busyUntil time.Time
	moves := make([]string, len(spec.Seats))
	show := func(state engine.State, turn int, last bool) {
		if c.Err() != nil {
			return
		}
		beat.wait(ctx)
		began := time.Now()
		if c.InPlace && !last && began.Before(busyUntil) {
			return
		}
		picture, err := state.Picture(viewer)
		if err != nil { // a game that cannot draw is still played
			return
		}
		scene.Heading, scene.Picture = heading(title, turn), picture
		// Moves are shown at a turn's end, so that a simultaneous one stays secret. In a user's game, any may be.
		if hasHuman && spec.Own == nil {
			scene.moves = slices.Clone(moves)
			c.lastMoves = scene.moves
		}
		// A huge board drops frames, so that it takes at most a fifth of the time.
		if cost := time.Since(began); cost > 100*time.Microsecond {
			busyUntil = began.Add(5 * cost)
		}
		c.Show(scene)
	}
	return match.Observer{
		Pictures: true,
		Start: func(g *game.Game, state engine.State) {
			title, scene.Names = g.Title, Names(g, spec)
			show(state, 0, false)
		},
		Step: func(step match.Step, state engine.State) {
			if hasHuman && step.Kind == match.Moved {
				moves[step.Seat] = "played " + escape.Line(step.Move)
			} else if hasHuman {
				moves[step.Seat] = string(step.Kind)
			}
			if _, more := state.Next(); !more {
				show(state, state.Outcome().Turns, true)
			} else if step.Kind != match.Removed && state.Turn() != step.Turn {
				show(state, step.Turn, false)
			}
		},
	}
}

func heading(title string, turn int) string { return fmt.Sprintf("%s, turn %d", title, turn) }
