package judge

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/ladder"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/settings"
)

// freshStart describes a match for each seating, all on one new seed and one of the maps.
func (r *run) freshStart(bots []build.Bot, seatings [][]int) (jobs []pool.Job) {
	plan := r.config.Plan
	seed, onMap := settings.FreshSeed(), plan.Maps[rand.N(len(plan.Maps))]
	for i, order := range seatings {
		job := schedule.Job(plan, i, seed, onMap, bots, order)
		job.Keep = record.Brief
		jobs = append(jobs, job)
	}
	return jobs
}

func (r *run) play(ctx context.Context, job pool.Job) (*record.Match, error) {
	m, err := r.pool.Play(ctx, job)
	if err == nil {
		r.report(func(s *Status) { s.Played++ })
	}
	return m, err
}

// playStart plays a table from every seat, or with one seat each of its bots alone.
func (r *run) playStart(ctx context.Context, table []store.Entrant, seats int) ([]store.Match, error) {
	bots, players, seatings := make([]build.Bot, len(table)), make([]contest.Player, len(table)), make([][]int, len(table))
	for i, e := range table {
		var err error
		if bots[i], err = r.bots.ready(ctx, e.Team, e.Submission); err != nil {
			return nil, err
		}
		players[i], seatings[i] = contest.Player{Team: e.Team, Version: e.Version}, schedule.Rotate(schedule.Table(len(table)), i)[:seats]
	}
	var records []*record.Match
	for _, job := range r.freshStart(bots, seatings) {
		m, err := r.play(ctx, job)
		if err != nil {
			return nil, err
		}
		for _, p := range m.Players {
			if p.Fault != nil && p.Fault.Kind == match.FaultBuild { // it has been launched before
				return nil, fmt.Errorf("%s %s", p.Label, p.Fault.Detail())
			}
		}
		records = append(records, m)
	}
	return contest.Summarise(records, players)
}

// entrants may be a moment old, but counts the matches that have been started since.
func (r *run) entrants() (_ []store.Entrant, err error) {
	if time.Since(r.fieldAt) > tick+time.Duration(len(r.field))*time.Millisecond {
		if r.field, err = r.contest.Store.Entrants(r.round); err != nil {
			return nil, err
		}
		r.fieldAt = time.Now()
	}
	return r.field, nil
}

func (r *run) newMatchTask(what string, table []store.Entrant) *task {
	t := &task{Task: Task{What: what}}
	for _, e := range table {
		t.Teams, t.submissions = append(t.Teams, e.Team), append(t.submissions, e.Submission)
	}
	return t
}

func ladderKey(team int64) string { return fmt.Sprint("the ladder matches of team ", team) }

func (r *run) nextOnLadder() (*task, error) {
	field, err := r.entrants()
	if err != nil || r.round == 0 {
		return nil, err
	}
	// No team holds more than a few jobs, however slow it is.
	const mostAtOnce = 4
	playing := map[int64]int{}
	for _, t := range r.tasks {
		for _, team := range t.Teams {
			playing[team]++
		}
	}
	byUse := r.turns.burden(len(field))
	burden := func(team int64) float64 {
		if playing[team] >= mostAtOnce || len(r.turns.rests) > 0 && r.turns.isResting(ladderKey(team)) {
			return math.Inf(1)
		}
		return byUse(team) * float64(1+playing[team])
	}
	seats := r.config.Table(len(field))
	var table []store.Entrant
	for _, i := range ladder.Choose(field, max(2, seats), burden, rand.New(rand.NewPCG(rand.Uint64(), 0))) {
		table = append(table, field[i])
		field[i].Played += seats
	}
	if table == nil {
		return nil, nil
	}
	t := r.newMatchTask("Ladder matches", table)
	for _, team := range t.Teams {
		t.keys = append(t.keys, ladderKey(team))
	}
	t.do = func(ctx context.Context) error {
		matches, err := r.playStart(ctx, table, seats)
		if err != nil {
			return err
		}
		defer r.hasPlayed()
		return r.contest.Store.Write(func(tx store.Tx) error {
			_, err := r.contest.AddStart(tx, store.Start{Kind: store.LadderMatch, Round: r.round, Matches: matches})
			return err
		})
	}
	return t, nil
}

func (r *run) nextChallenge() (*task, error) {
	waiting, err := r.contest.Store.WaitingChallenges(-1)
	key := func(c store.Challenge) string { return fmt.Sprint("the challenges of team ", c.Team) }
	waiting = slices.DeleteFunc(waiting, func(c store.Challenge) bool { return !r.isFree(key(c)) })
	if err != nil || len(waiting) == 0 {
		return nil, err
	}
	leastUsedFirst(r, waiting, func(c store.Challenge) int64 { return c.Team })
	c := waiting[0]
	field, err := r.contest.Store.Entrants(r.round)
	if err != nil {
		return nil, err
	}
	// The opponent fills any further seats.
	seats := r.config.Table(2)
	var table []store.Entrant
	for _, team := range append([]int64{c.Team}, slices.Repeat([]int64{c.Opponent}, max(2, seats)-1)...) {
		if i := slices.IndexFunc(field, func(e store.Entrant) bool { return e.Team == team }); i >= 0 {
			table = append(table, field[i])
		}
	}
	t := r.newMatchTask("A challenge", table)
	t.Teams, t.keys = []int64{c.Team}, []string{key(c)}
	t.do = func(ctx context.Context) (err error) {
		start := store.Start{Kind: store.ChallengeMatch}
		if len(table) == max(2, seats) { // or one of them has left the ladder
			if start.Matches, err = r.playStart(ctx, table, seats); err != nil {
				return err
			}
		}
		return r.contest.Store.Write(func(tx store.Tx) error {
			first, err := r.contest.AddStart(tx, start)
			if err != nil {
				return err
			}
			return tx.EndChallenge(c.ID, first)
		})
	}
	return t, nil
}
