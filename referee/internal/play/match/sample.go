package match

import (
	"context"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/play/engine"
)

// Sampling asks for the start of a match, as a test of one seat's bot.
type Sampling struct {
	Seat     int
	Enough   func(Step) bool // is told each of that seat's steps
	Buffered bool            // leave PYTHONUNBUFFERED out of its environment
}

// Sample is what a [Sampling] found. Its result may be that of an unfinished match.
type Sample struct {
	Result
	Greeting  time.Duration // of wall time, from its launch to the end of its handshake
	Lingered  bool          // it had not exited when its grace was over
	LastWords string        // the end of what it wrote on stderr once stdin had closed; safe to print
}

// Sample plays until the bot is out of the match or has shown enough, and then
// lets it go as at the end of a match.
func (h Host) Sample(ctx context.Context, spec Spec, how Sampling) (sample Sample, err error) {
	var m *live
	var launched time.Time
	enough := false
	m, err = h.open(ctx, spec, observers{{
		Step: func(step Step, _ engine.State) { enough = enough || step.Seat == how.Seat && how.Enough(step) },
		Message: func(seat int, _ bool, _ []byte) {
			if seat != how.Seat || m.bots[seat].turn > 0 {
				return
			} else if launched.IsZero() {
				launched = time.Now()
			}
			sample.Greeting = time.Since(launched)
		},
	}})
	if err != nil {
		return sample, err
	}
	defer m.processes.Close()
	b := m.bots[how.Seat] // no person has a seat
	if how.Buffered {
		b.command.Warm = nil
		b.command.Env = slices.DeleteFunc(b.command.Env, func(pair string) bool { return strings.HasPrefix(pair, "PYTHONUNBUFFERED=") })
	}
	err = m.run(func() bool { return enough || !m.State.InPlay(how.Seat) })
	if err == nil && !b.left {
		b.stderr.last = nil
		closed := time.Now()
		m.dismiss(b.limits.Grace, b)
		sample.Lingered, sample.LastWords = time.Since(closed) >= b.limits.Grace, b.stderr.tail()
	}
	sample.Result = m.finish()
	return sample, err
}
