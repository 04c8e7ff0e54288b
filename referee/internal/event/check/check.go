// Package check tries a bot out, step by step, and says what to change.
//
// Each step plays only the start of a match, a trial, and stops at the bot's first
// fault: launch, handshake, moves in every seat, timing, exit, repeatable, flushing.
// [Game] does the like for a user's game.
package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/escape"
)

const (
	// A sample stops after this many moves, or this much thinking.
	sampleMoves    = 100
	sampleThinking = 1500 * time.Millisecond

	maxTable = 3 // seats that are tried, where a game has many that are all alike
	exitWait = time.Second
)

// Status is how a step went.
type Status string

// Only Failed makes the check fail.
const (
	Passed  Status = "ok"
	Noted   Status = "note" // the bot can play, and would be better changed
	Failed  Status = "fail"
	Skipped Status = "skip"
)

// Step is a line of the check. Its text is safe to print.
type Step struct {
	Name   string `json:"step"`
	Status Status `json:"status"`
	Text   string `json:"text"`
	Advice string `json:"advice,omitempty"` // lines that say what happened and what to change
}

// Report is a whole check.
type Report struct {
	Format     int          `json:"format"`
	Bot        string       `json:"bot"`
	Dialect    string       `json:"dialect,omitempty"`
	Game       string       `json:"game"`
	Seed       uint64       `json:"seed"`
	Limits     match.Limits `json:"limits"`
	Passed     bool         `json:"passed"`
	Repeatable *bool        `json:"repeatable"` // nil where it could not be told
	NeedsPty   *bool        `json:"needs_pty"`  // likewise
	Steps      []Step       `json:"steps"`
}

// Table is the number of bots that a check seats: fewer than usual where the
// plan's map or options have no room for more.
func Table(p *settings.Plan) int {
	usual := max(p.Game.MinPlayers, min(maxTable, len(p.Game.Seats)))
	for table := usual; table >= p.Game.MinPlayers; table-- {
		if p.Check(table) == nil {
			return table
		}
	}
	return usual
}

// trial is the start of a match, with the bot in one seat.
type trial struct {
	match.Sample
	job      pool.Job
	seat     int
	buffered bool         // Python is not told to write at once
	steps    []match.Step // the bot's
}

func (t *trial) player() *match.Player { return &t.Players[t.seat] }

// inTime counts the moves that the bot made by itself.
func (t *trial) inTime() (n int) {
	for _, step := range t.steps {
		if step.Kind == match.Moved {
			n++
		}
	}
	return n
}

type checker struct {
	ctx    context.Context
	pool   *pool.Local
	plan   *settings.Plan
	bots   []build.Bot
	each   func(Step)
	report Report
	trials []*trial // those that went without a fault
}

// Run checks the first of the bots, of which there are as many as [Table] says.
// Each is told every step as soon as it is known.
func Run(ctx context.Context, local *pool.Local, p *settings.Plan, bots []build.Bot, each func(Step)) (Report, error) {
	c := &checker{ctx: ctx, pool: local, plan: p, bots: bots, each: each}
	c.report = Report{Format: 1, Bot: bots[0].Label, Dialect: bots[0].Dialect, Game: p.Game.Name, Seed: p.Seed, Limits: p.Limits, Passed: true}
	if err := c.playEverySeat(); err != nil {
		return c.report, err
	}
	if c.report.Passed {
		c.timing()
	}
	if !c.report.Passed {
		c.skipRest()
		return c.report, nil
	}
	c.exit()
	if err := c.repeatable(); err != nil {
		return c.report, err
	}
	err := c.flushing()
	return c.report, err
}

func (c *checker) add(name string, status Status, text string, advice ...string) {
	step := Step{Name: name, Status: status, Text: escape.Line(text), Advice: escape.Text(strings.TrimSpace(strings.Join(advice, "\n")))}
	c.report.Passed = c.report.Passed && status != Failed
	c.report.Steps = append(c.report.Steps, step)
	c.each(step)
}

func (c *checker) skipRest() {
	names := []string{"moves", "timing", "exit", "repeatable", "flushing"}
	failed := c.report.Steps[len(c.report.Steps)-1].Name
	for _, name := range names[slices.Index(names, failed)+1:] {
		c.add(name, Skipped, "not until the failure above is mended")
	}
}

// playEverySeat stops at the first seat in which the bot fails.
func (c *checker) playEverySeat() error {
	for _, m := range c.plan.Maps {
		for seat := range c.bots {
			index := len(c.trials)
			t := &trial{job: schedule.Job(c.plan, index, schedule.SeedAt(c.plan.Seed, index), m, c.bots, schedule.Rotate(schedule.Table(len(c.bots)), seat)), seat: seat}
			first := len(c.trials) == 0
			limits := c.plan.Limits
			if limits.Grace = 0; first { // its exit is watched once
				limits.Grace = max(c.plan.Limits.Grace, exitWait)
			}
			if err := c.play(t, limits, sampleMoves, sampleThinking); err != nil {
				return err
			}
			if first && !c.greeting(t) || !c.moves(t) {
				return nil
			}
			c.trials = append(c.trials, t)
		}
	}
	return nil
}

// play fills in the trial. It stops at the bot's first fault, after a number of
// moves, or once it has moved twice and thought for a while.
func (c *checker) play(t *trial, limits match.Limits, moves int, thinking time.Duration) (err error) {
	job := t.job
	job.Spec.Limits, job.Spec.Seats = limits, slices.Clone(job.Spec.Seats)
	job.Spec.Adapt(c.plan.Timed)
	t.Sample, err = c.pool.Sample(c.ctx, job, match.Sampling{Seat: t.seat, Buffered: t.buffered, Enough: func(step match.Step) bool {
		t.steps, thinking = append(t.steps, step), thinking-step.Time
		return step.Kind != match.Moved || len(t.steps) >= moves || thinking <= 0 && len(t.steps) > 1
	}})
	if err != nil {
		return err
	}
	for seat, p := range t.Players {
		switch {
		case p.Fault == nil:
		case seat != t.seat && t.job.Bots[seat].Arg == c.bots[0].Arg: // it is its own opponent, and is judged in that seat in turn
		case seat != t.seat:
			return fmt.Errorf("the check needs an opponent that plays %s, and %s %s\n`referee run --strict` can try the bot against itself instead",
				job.Spec.Game, p.Label, p.Fault.Detail())
		case p.Fault.Kind == match.FaultBuild:
			return fmt.Errorf("%s %s", p.Label, p.Fault.Detail())
		}
	}
	return nil
}
