package judge

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/play/record"
)

func TestASlowBotsMarkingDoesNotHoldUpAQuickOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, began := &gate{width: func() int { return 1 }}, time.Now()
		mark := func(each time.Duration) time.Duration {
			p := pooltest.Func(func(match.Spec) *record.Match {
				time.Sleep(each)
				return new(record.Match)
			})
			list := schedule.NewList(slices.Values(make([]pool.Job, 100)), func(*record.Match) error { return nil })
			defer list.Stop()
			if err := schedule.Run(t.Context(), &share{Pool: p, gate: g}, list); err != nil {
				t.Error(err)
			}
			return time.Since(began)
		}
		var slow sync.WaitGroup
		slow.Go(func() { mark(time.Minute) })
		synctest.Wait()
		if took := mark(time.Second); took > 5*time.Minute {
			t.Errorf("100 matches of a second took %v", took)
		}
		slow.Wait()
	})
}

// deserted is a cluster whose workers leave at some time, and never answer.
type deserted struct {
	pool.Pool
	at time.Time
}

func (d deserted) Jobs() int { return max(0, d.at.Compare(time.Now())) }

func (deserted) Play(ctx context.Context, _ pool.Job) (*record.Match, error) {
	<-ctx.Done()
	return nil, context.Cause(ctx)
}

func TestAMatchIsGivenUpOnlyWithNoWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		left := time.Now().Add(time.Hour)
		_, err := impatient{deserted{at: left}, time.Minute}.Play(t.Context(), pool.Job{})
		if after := time.Since(left); !errors.Is(err, errNoWorker) || after < 50*time.Second || after > 70*time.Second {
			t.Errorf("%v after the workers left: %v", after, err)
		}
	})
}
