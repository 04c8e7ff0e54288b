package web

import (
	"slices"
	"time"

	"botmatch/referee/internal/server/store"
)

func (v *visit) challengesPage() error {
	teams, err := v.contest.Store.Teams()
	if err != nil {
		return err
	}
	queue, err := v.contest.Store.WaitingChallenges(100)
	if err != nil {
		return err
	}
	own, err := v.contest.Store.Challenges(v.Team.ID, store.At(time.Now().AddDate(0, 0, -7)))
	if err != nil {
		return err
	}
	left, err := v.contest.ChallengesLeft(v.contest.Store.Queries, v.Team)
	if err != nil {
		return err
	}
	teams = slices.DeleteFunc(teams, func(t store.Team) bool { return t.Active == 0 || t.Disabled || t.ID == v.Team.ID })
	return v.render("challenges", "Challenge", map[string]any{"Opponents": teams, "Queue": queue, "Own": own, "Left": left})
}

func (v *visit) challenge() error {
	var opponent int64
	if err := v.numbers(map[string]*int64{"opponent": &opponent}); err != nil {
		return err
	}
	return v.done(v.contest.Challenge(v.Team, opponent), "/challenges")
}
