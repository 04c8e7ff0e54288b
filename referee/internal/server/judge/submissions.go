package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
)

// startSubmissions starts up to so many at once, and of each team one at a time, in their order.
func (r *run) startSubmissions(ctx context.Context, most int) error {
	if r.count(intake) >= most {
		return nil
	}
	queue, err := r.contest.Store.Queue(-1)
	leastUsedFirst(r, queue, func(s store.Submission) int64 { return s.Team })
	for _, s := range queue {
		key := fmt.Sprint("submission ", s.ID)
		teamIsBusy := slices.ContainsFunc(r.tasks, func(t *task) bool { return t.lane == intake && t.Teams[0] == s.Team })
		if r.count(intake) < most && !teamIsBusy && r.isFree(key) {
			r.start(ctx, &task{
				Task: Task{What: "Building and trying " + key, Teams: []int64{s.Team}}, keys: []string{key}, submissions: []int64{s.ID}, lane: intake,
				do: func(ctx context.Context) error {
					err := r.judgeSubmission(ctx, s)
					if err != nil && ctx.Err() == nil {
						_ = r.setStatus(s, store.Queued, heldUp) // it stays pending either way
					}
					return err
				},
			})
		}
	}
	return err
}

const heldUp = "The server had trouble with it, which is not your bot's doing. It will be tried again, and the organiser can see why."

func (r *run) setStatus(s store.Submission, status store.Status, message string) error {
	return r.contest.Store.Write(func(tx store.Tx) error { return tx.SetStatus(s.ID, status, message) })
}

func (r *run) judgeSubmission(ctx context.Context, s store.Submission) error {
	if s.Disabled {
		return r.setStatus(s, store.Failed, "The organiser disabled this submission.")
	}
	if err := r.setStatus(s, store.Building, ""); err != nil {
		return err
	}
	bot, err := r.bots.enter(ctx, s.Team, s.ID)
	switch {
	case err != nil:
		return err
	case bot.Lacks:
		return r.setStatus(s, store.Failed, "This server cannot run this language. Use another, or ask the organiser to install it.\n"+bot.Broken)
	case bot.Broken != "":
		return r.setStatus(s, store.Failed, bot.Broken)
	}
	if err := r.config.Plan.Admit(bot, r.config.Table(2)); err != nil {
		return r.setStatus(s, store.Failed, "The bot"+strings.TrimPrefix(err.Error(), bot.Label))
	}
	err = r.contest.Store.Write(func(tx store.Tx) (err error) {
		if err := tx.SetBuilt(s, bot.Hash); err != nil {
			return err
		}
		s, err = tx.Submission(s.ID)
		return err
	})
	if err != nil {
		return err
	}
	trial, isOwn, err := r.playTrial(ctx, bot)
	if err != nil {
		return err
	}
	return r.conclude(s, trial, isOwn)
}

// playTrial seats the bot first, against randbot. In a game that randbot cannot play, it takes every seat.
// IsOwn says, by position, which bots are the one on trial.
func (r *run) playTrial(ctx context.Context, bot build.Bot) (m *record.Match, isOwn []bool, err error) {
	seats := r.config.Table(2)
	play := func(others build.Bot) (*record.Match, error) {
		table := append([]build.Bot{bot}, slices.Repeat([]build.Bot{others}, seats-1)...)
		return r.play(ctx, r.freshStart(table, [][]int{schedule.Table(seats)})[0])
	}
	sparring, err := r.bots.sparring(ctx)
	if err != nil {
		return nil, nil, err
	}
	if sparring.Broken == "" {
		m, err = play(sparring)
		if err != nil || m.Players[0].Trouble() != nil || m.Clean() {
			return m, append([]bool{true}, make([]bool, seats-1)...), err
		}
	}
	m, err = play(bot)
	return m, slices.Repeat([]bool{true}, seats), err
}

// conclude stores the trial and its verdict together.
func (r *run) conclude(s store.Submission, trial *record.Match, isOwn []bool) error {
	status, message := store.Inactive, ""
	players := make([]contest.Player, len(isOwn))
	for i, p := range slices.Backward(trial.Players) {
		if !isOwn[i] {
			continue
		}
		players[i] = contest.Player{Team: s.Team, Version: s.Version}
		if fault := p.Trouble(); fault != nil {
			status, message = store.Failed, strings.ReplaceAll(explain(fault), r.bots.folder(s.ID)+"/", "")
		}
	}
	matches, err := contest.Summarise([]*record.Match{trial}, players)
	if err != nil {
		return err
	}
	return r.contest.Store.Write(func(tx store.Tx) error {
		id, err := r.contest.AddStart(tx, store.Start{Kind: store.TrialMatch, Owner: s.Team, Matches: matches})
		if err != nil {
			return err
		}
		if err := tx.SetTrial(s.ID, id); err != nil {
			return err
		}
		if err := tx.SetStatus(s.ID, status, message); err != nil {
			return err
		}
		return tx.Promote(s)
	})
}

func explain(fault *match.Fault) string {
	return fmt.Sprintf("In its trial match the bot had a fault (%s): it %s", fault.Kind, fault.Detail())
}
