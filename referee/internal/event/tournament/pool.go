package tournament

import (
	"context"
	"iter"
	"sync"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Pool plays matches somewhere. It draws specs only as it has room, and hands
// each finished match to done once, one at a time and in any order. A match that
// is cut short never reaches done. The first error, also done's, ends it.
type Pool func(ctx context.Context, specs iter.Seq[match.Spec], done func(*record.Match) error) error

// Local plays on this machine.
func Local(runner *match.Runner) Pool {
	return func(ctx context.Context, specs iter.Seq[match.Spec], done func(*record.Match) error) error {
		var mu sync.Mutex
		var failure error
		return match.Each(ctx, runner, specs, func(ctx context.Context, station *match.Station, spec match.Spec) error {
			m, err := record.Play(ctx, station, spec, record.Brief)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if failure == nil {
				failure = context.Cause(ctx) // the signal that ended ctx may also have ended a bot
			}
			if failure == nil {
				failure = done(m)
			}
			return failure
		})
	}
}
