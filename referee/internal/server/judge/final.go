package judge

import (
	"context"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
)

const finalKey = "the final"

// attendToFinal starts the final once the contest is closed and all that was sent has been judged. It stops
// one that is paused or out of date, and calls it off if submissions have opened again.
func (r *run) attendToFinal(ctx context.Context, state store.State) (closed bool, err error) {
	phase, err := r.contest.Phase()
	if err != nil || phase == contest.Closing {
		return true, err
	}
	if phase == contest.Running {
		r.stopFinal()
		if state.FinalSeed != 0 {
			err = r.contest.Store.Write(contest.CallOffFinal)
		}
		return false, err
	}
	queued, err := r.contest.Store.QueueLength()
	if err != nil || state.FinalEnded {
		return true, err
	}
	if state.Paused || queued > 0 {
		r.stopFinal()
		return true, nil
	}
	field, err := r.entrants()
	if err != nil || len(field) < max(2, r.config.Table(len(field))) {
		return true, err
	}
	f, err := r.contest.PlanFinal()
	if err != nil {
		return true, err
	}
	if f.Folder != r.finalFolder {
		r.stopFinal()
	}
	if r.isFree(finalKey) {
		t := &task{Task: Task{What: "The final"}, keys: []string{finalKey}, lane: final, do: func(ctx context.Context) error { return r.playFinal(ctx, f) }}
		for _, e := range f.Field {
			t.submissions = append(t.submissions, e.Submission)
		}
		r.finalFolder = f.Folder
		r.start(ctx, t)
	}
	return true, nil
}

func (r *run) stopFinal() {
	for _, t := range r.tasks {
		if t.lane == final {
			t.stop()
		}
	}
}

func (r *run) playFinal(ctx context.Context, f *contest.Final) error {
	defer r.report(func(s *Status) { s.FinalDone, s.FinalTotal = 0, 0 })
	bots := make([]build.Bot, len(f.Field))
	var building errgroup.Group
	building.SetLimit(r.config.Plan.Jobs)
	for i, e := range f.Field {
		building.Go(func() (err error) {
			bots[i], err = r.bots.ready(ctx, e.Team, e.Submission)
			return err
		})
	}
	if err := building.Wait(); err != nil {
		return err
	}
	result, err := f.Run(ctx, r.pool, bots, func(done, total int) {
		r.report(func(s *Status) { s.FinalDone, s.FinalTotal = done, total })
	})
	if err != nil {
		return err
	}
	return r.contest.EndFinal(f, result)
}
