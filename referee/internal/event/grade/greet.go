package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/grade/archive"
	"botmatch/referee/internal/event/grade/likeness"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
)

// greetings is how often a bot must fail to greet before it is spared its matches, each of which could take seconds to lose.
const greetings = 2

// Greet builds every bot in the pool that will play, and has each shake hands on this machine.
// It sets each work's Held or Failed, if need be, and finds the programs that are alike.
func (c *Class) Greet(ctx context.Context, p pool.Pool, local *pool.Local) error {
	for _, path := range []string{c.Out, c.Export, c.Gradebook, c.Suite} {
		p.Hide(path)
	}
	plans := slices.CompactFunc(c.Course.Plans(), func(a, b *settings.Plan) bool {
		return a.Game == b.Game && a.Limits == b.Limits && slices.Equal(a.Maps, b.Maps)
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
	return nil
}

// checkProgram tells a bot that was not found from one that does not work. It is certain that there is
// none only where all the files are documents, and that the right one failed only where there is no other.
func (c *Class) checkProgram(w *Work) {
	main, err := build.FindProgram(w.Dir)
	if err == nil {
		w.Program, w.Others = main, build.OtherPrograms(w.Dir, main)
	}
	unknown := slices.IndexFunc(w.names, func(name string) bool { return !archive.IsDocument(name) })
	switch unclear, isUnclear := errors.AsType[*build.UnclearError](err); {
	case isUnclear:
		w.Held = &Hold{"it is unclear which file is the program: " + unclear.Files(), "main", unclear.Names[0]}
	case errors.Is(err, build.ErrNoProgram) && unknown >= 0:
		w.Held = &Hold{"it has no program of a kind that the referee knows, but has " + w.names[unknown], "files", "a-copy-with-a-bot.toml"}
	case w.Others != nil && w.Failed != nil:
		w.Held = &Hold{fmt.Sprintf("%s cannot play, and %s may be the program", main, w.Others[0]), "main", w.Others[0]}
	case w.Others != nil && c.starters.Print(likeness.Files{main: source.Text(filepath.Join(w.Dir, main))}).IsStarter:
		w.Held = &Hold{fmt.Sprintf("%s is the unchanged starter, and %s may be the program", main, w.Others[0]), "main", w.Others[0]}
	default:
		return
	}
	w.Failed = nil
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
			w.Failed = &match.Fault{Kind: match.FaultBuild, Evidence: match.Evidence{Cause: "could not be built: " + strings.TrimSuffix(cause, ":"), BuildOutput: output}}
		}
	}
	return nil
}

// greet shakes hands under each game's conditions, until the bot gets through it once.
func (w *Work) greet(ctx context.Context, local *pool.Local, plans []*settings.Plan) error {
	var first *match.Fault
	for try := range max(greetings, len(plans)) {
		sample, err := local.Sample(ctx, w.greeting(plans[try%len(plans)]), match.Sampling{Enough: func(match.Step) bool { return true }})
		if err != nil {
			return fmt.Errorf("greeting the bot of %s: %w", w.Students[0].Title(), err)
		}
		fault := sample.Players[0].Fault
		if fault == nil || fault.Turn > 0 {
			return nil
		}
		first = cmp.Or(first, fault)
	}
	w.Failed = first
	return context.Cause(ctx)
}

// greeting is a match against nobody, on a map that the bot's dialect allows if there is one.
func (w *Work) greeting(plan *settings.Plan) pool.Job {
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
	return schedule.Job(&narrowed, 0, plan.Seed, narrowed.Maps[0], bots, schedule.Table(len(bots)))
}
