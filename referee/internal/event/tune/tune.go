// Package tune finds good values for a bot's parameters, by playing it.
//
// [Tuning.Run] takes steps of SPSA: it plays two variants of the bot, whose values lie on
// either side of the present ones, and moves towards the better. A variant is the bot's
// command with its placeholders filled in, entered like any other bot. The steps'
// matches chose the result and so flatter it; a [compare.Test] against the start, on
// seeds of its own, says what it is worth.
//
// A folder stores each step's lead, from which the whole path follows.
package tune

import (
	"context"
	"fmt"
	"slices"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/compare"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
)

const (
	// LeastMatches leaves a few steps, and a few pairs for the comparison.
	LeastMatches = 20

	// More matches make the steps longer once there are so many: at least, and for each parameter.
	leastSteps, stepsEach = 100, 25

	comparedShare = 5 // one match in so many is kept for the comparison
)

// Tuning is a bot to tune.
type Tuning struct {
	Plan       *settings.Plan
	Bot        build.Bot // entered with its hash and its placeholders, and passed by [CheckCommand]
	Params     []Param
	Against    []build.Bot // with their hashes; with none, the variants play each other
	Players    int         // at a table
	MaxMatches int         // the comparison's included
	Out        string      // the folder; "" stores nothing
}

// Result is a tuning so far.
type Result struct {
	*Tuning
	Steps   int         // that are planned
	Path    [][]float64 // the values at the start, and after each step
	Best    []float64
	Matches int  // those of the comparison included
	Moved   bool // some step told its variants apart

	Faults     int                // that a variant was killed for
	Trouble    *standings.Trouble // the first of them in this run, or nil
	Comparison *compare.Result    // nil until the steps are over
}

// steps gives their number, and the matches in each: whole pairs, in both seats.
func (t *Tuning) steps() (count, size int) {
	matches := t.MaxMatches - t.MaxMatches/comparedShare
	size = 4 * max(1, matches/4/max(leastSteps, stepsEach*len(t.Params)))
	return matches / size, size
}

// Run plays what is left, and calls advanced after each match. With an error, the result
// is that of the steps so far, or nil if none could begin.
func (t *Tuning) Run(ctx context.Context, p pool.Pool, advanced func(matches int)) (*Result, error) {
	stored := &state{Format: format, Settings: t.settings()}
	if t.Out != "" {
		for _, bot := range append(slices.Clone(t.Against), t.Bot) {
			if bot.Holds(t.Out) {
				return nil, fmt.Errorf("--out %s is inside the bot %s, which would change with every step: choose a folder elsewhere", t.Out, bot.Label)
			}
		}
		held, err := lock(t.Out)
		if err != nil {
			return nil, err
		}
		defer held.Close()
		if err := stored.resume(t.Out); err != nil {
			return nil, err
		}
	}
	steps, size := t.steps()
	r, s := &Result{Tuning: t, Steps: steps}, newSearch(t.Params, t.Plan.Seed, steps)
	for _, lead := range stored.Leads {
		s.step(lead)
	}
	var err error
	for err == nil && s.done() < steps {
		err = r.takeStep(ctx, p, s, stored, advanced)
	}
	r.Best, r.Matches, r.Faults, r.Moved = s.best(), s.done()*size, stored.Faults, s.squares > 0
	for _, positions := range s.path {
		var values []float64
		for i, param := range t.Params {
			values = append(values, param.at(positions[i]))
		}
		r.Path = append(r.Path, values)
	}
	if err == nil {
		err = r.compare(ctx, p, advanced)
	}
	return r, err
}

func (r *Result) takeStep(ctx context.Context, p pool.Pool, s *search, stored *state, advanced func(int)) error {
	played, err := r.playStep(ctx, p, s, func(index int) { advanced(index + 1) })
	if err != nil {
		return err
	}
	for _, conduct := range played.conduct {
		if stored.Faults += conduct.Faults; r.Trouble == nil && conduct.Faults > 0 {
			r.Trouble = conduct.Trouble
		}
	}
	if s.done() == 0 && !played.clean && played.conduct[0].Faults > 0 && played.conduct[1].Faults > 0 {
		return fmt.Errorf("the bot was killed in every match of the first step, so there is nothing to tune. As %s:\n%s",
			played.bots[0].Arg, played.conduct[0].Trouble.Detail())
	}
	_, size := r.steps()
	lead := played.lead / float64(size/2)
	s.step(lead)
	if stored.Leads = append(stored.Leads, lead); r.Out == "" {
		return nil
	}
	return stored.write(r.Out)
}

func (r *Result) compare(ctx context.Context, p pool.Pool, advanced func(int)) error {
	var start []float64
	for _, param := range r.Params {
		start = append(start, param.Start)
	}
	bots, err := r.enter(ctx, p, [variants]string{"tuned", "start"}, r.Best, start)
	if err != nil {
		return err
	}
	plan := *r.Plan
	plan.Seed = schedule.SeedAt(plan.Seed, -1) // which no step has
	test := &compare.Test{SPRT: stats.SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05}, Plan: &plan, Bots: bots, Players: r.Players, MaxMatches: r.MaxMatches - r.Matches}
	r.Comparison, err = test.Run(ctx, p, func(c *compare.Result) { advanced(r.Matches + c.Matches) })
	r.Matches += r.Comparison.Matches
	return err
}
