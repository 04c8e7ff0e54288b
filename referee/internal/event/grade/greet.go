package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
)

// greetings is how often a bot must fail to greet before it is spared its matches, each of which could take seconds to lose.
const greetings = 2

// Greet builds every bot in the pool that will play, and has each shake hands on this machine.
// It sets each work's Held or Failed, if need be, and finds the programs that are alike.
// It also checks the tournament's settings, some of which depend on how many can play.
func (c *Class) Greet(ctx context.Context, p pool.Pool, local *pool.Local) error {
	for _, path := range []string{c.Out, c.Export, c.Gradebook, c.Suite} {
		p.Hide(path)
	}
	plans := slices.CompactFunc(c.Course.Plans(), func(a, b *settings.Plan) bool {
		return a.GameArg() == b.GameArg() && a.Limits == b.Limits && slices.Equal(a.Maps, b.Maps)
	})
	if err := c.build(ctx, p, plans[0]); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(local.Room())
	for _, w := range c.playing() {
		group.Go(func() error { return w.greet(groupCtx, local, plans) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := c.compareSources(); err != nil {
		return err
	}
	for _, w := range c.Works {
		if w.Held == nil {
			c.checkProgram(w)
		}
	}
	_, _, err := c.settleTournament(len(c.playing()))
	return err
}

// playing lists the works that can play, in an order that says nothing about their authors.
func (c *Class) playing() []*Work {
	works := slices.DeleteFunc(slices.Clone(c.Works), func(w *Work) bool { return !w.Plays() })
	slices.SortFunc(works, func(a, b *Work) int { return strings.Compare(a.Alias, b.Alias) })
	return works
}

// arguments names the works' bots, each under its alias.
func arguments(works []*Work) []string {
	args := make([]string, len(works))
	for i, w := range works {
		args[i] = w.Alias + "=" + w.Dir
	}
	return args
}

func (c *Class) build(ctx context.Context, p pool.Pool, plan *settings.Plan) error {
	works := c.playing()
	bots, err := p.Enter(ctx, arguments(works), plan.Conditions, build.Options{KeepBroken: true, Hash: true})
	if err != nil {
		return err
	}
	for i, w := range works {
		w.bot = bots[i]
		cause, output, _ := strings.Cut(w.bot.Broken, "\n")
		if w.bot.Lacks {
			w.Held = &Hold{Cause: cause}
		} else if cause != "" {
			w.Failed = &match.Fault{Kind: match.FaultBuild, Evidence: match.Evidence{Cause: "could not be built or run: " + strings.TrimSuffix(cause, ":"), BuildOutput: output}}
		}
	}
	return nil
}

// greet shakes hands under each game's conditions, until the bot gets through it once.
func (w *Work) greet(ctx context.Context, local *pool.Local, plans []*settings.Plan) error {
	var first *match.Fault
	for try := range max(greetings, len(plans)) {
		job, seat := w.greeting(plans[try%len(plans)], try)
		sample, err := local.Sample(ctx, job, match.Sampling{Seat: seat, Enough: func(match.Step) bool { return true }})
		if err != nil {
			return fmt.Errorf("greeting the bot of %s: %w", w.Students[0].Title(), err)
		}
		fault := sample.Players[seat].Fault
		if fault == nil || fault.Turn > 0 {
			return nil
		}
		first = cmp.Or(first, fault)
	}
	w.Failed = first
	return context.Cause(ctx)
}

// greeting is a match against nobody, on a map that the bot's dialect allows if there is one.
// Each try has another seed and seat.
func (w *Work) greeting(plan *settings.Plan, try int) (job pool.Job, seat int) {
	bots := []build.Bot{w.bot}
	for plan.Check(len(bots)) != nil && len(bots) < len(plan.Game.Seats) {
		bots = append(bots, build.Bot{Label: "nobody", Broken: "the seat is empty"})
	}
	narrowed := *plan
	narrowed.Limits.Grace = 0
	for _, m := range plan.Maps {
		narrowed.Maps = []game.Map{m}
		if narrowed.Admit(w.bot, len(bots)) == nil {
			break
		}
	}
	return schedule.Job(&narrowed, 0, schedule.SeedAt(plan.Seed, try), narrowed.Maps[0], bots, schedule.Rotate(schedule.Table(len(bots)), try)), try % len(bots)
}
