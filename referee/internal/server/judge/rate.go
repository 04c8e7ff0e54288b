package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/server/ladder"
	"botmatch/referee/internal/server/store"
)

// rater keeps the stored ratings up with the ladder.
type rater struct {
	store *store.Store
	round int64
	log   ladder.Log
	read  int64 // the last match that the log has been offered
}

func (j *Judge) hasPlayed() {
	select {
	case j.played <- struct{}{}:
	default:
	}
}

// rate rests for twice as long as it works, up to a limit, which leaves pages and builds most of a core.
func (j *Judge) rate(ctx context.Context) {
	r := &rater{store: j.contest.Store}
	for ctx.Err() == nil {
		began := time.Now()
		done, err := r.catchUp(ctx)
		if ctx.Err() == nil {
			j.note("the ratings", err)
		}
		sleep(ctx, min(max(tick/2, 2*time.Since(began)), 30*time.Second))
		if done {
			select {
			case <-j.played:
			case <-time.After(time.Minute): // for a return to an earlier round
			case <-ctx.Done():
			}
		}
	}
}

// catchUp rates the versions whose ratings lag most, for some seconds or as long as the fit took, and reports whether that was all.
// A rating depends only on the stored matches, so in the end it is the same however the work was cut up.
func (r *rater) catchUp(ctx context.Context) (done bool, err error) {
	defer bug.Catch(&err)
	if err := r.readMatches(ctx); err != nil {
		return false, err
	}
	stored, err := r.store.Ratings(r.round)
	if err != nil {
		return false, err
	}
	byVersion, current := map[int64]store.Rating{}, 0
	for _, rating := range stored {
		byVersion[rating.Version] = rating
		if rating.Through == r.log.Last() {
			current++
		}
	}
	if current == r.log.Versions() {
		return true, nil
	}
	field, err := r.store.Entrants(r.round)
	if err != nil {
		return false, err
	}
	active := map[int64]int{}
	for _, e := range field {
		active[e.Version] = 1
	}
	began := time.Now()
	fit := r.log.Fit()
	until := time.Now().Add(max(5*time.Second, time.Since(began)))
	order := byLag(fit.Versions, byVersion, active)
	var ratings []store.Rating
	for len(ratings) < len(order) && time.Now().Before(until) && ctx.Err() == nil {
		ratings = append(ratings, fit.Rating(order[len(ratings)]))
	}
	done = len(ratings) == len(order)
	for _, i := range order[len(ratings):] { // so that the standings' order is always that of one fit
		earlier := byVersion[fit.Versions[i].Version]
		if earlier.Matches > 0 && active[earlier.Version] == 1 {
			ratings = append(ratings, fit.Moved(i, earlier))
		}
	}
	return done, r.store.Write(func(tx store.Tx) error {
		for _, rating := range ratings {
			if err := tx.SetRating(r.round, rating); err != nil {
				return err
			}
		}
		return nil
	})
}

// byLag lists the places of the versions that are not current: first those with the greatest
// share of unrated matches, then the active ones, then those that have waited longest.
func byLag(versions []store.Rating, stored map[int64]store.Rating, active map[int64]int) (order []int) {
	for i, v := range versions {
		if stored[v.Version].Through != v.Through {
			order = append(order, i)
		}
	}
	rated := func(v store.Rating) float64 { return float64(stored[v.Version].Matches) / float64(v.Matches) }
	slices.SortFunc(order, func(i, j int) int {
		a, b := versions[i], versions[j]
		return cmp.Or(cmp.Compare(rated(a), rated(b)), active[b.Version]-active[a.Version], cmp.Compare(stored[a.Version].Through, stored[b.Version].Through))
	})
	return order
}

// readMatches reads in parts, so that no long read keeps the database's journal from being reused.
func (r *rater) readMatches(ctx context.Context) error {
	const part = 20_000
	state, err := r.store.State()
	if err != nil {
		return err
	}
	if state.Round != r.round {
		*r = rater{store: r.store, round: state.Round}
	}
	last, err := r.store.LastMatch()
	for err == nil && r.round != 0 && r.read < last && ctx.Err() == nil {
		upTo := min(last, r.read+part)
		if err = r.store.Finishes(r.round, r.read, upTo, r.log.Add); err != nil {
			*r = rater{store: r.store}
			return err
		}
		r.read = upTo
	}
	return cmp.Or(err, ctx.Err())
}
