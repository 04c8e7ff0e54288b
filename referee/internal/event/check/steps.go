package check

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// closeCall is the share of a limit above which a time gets a note.
const closeCall = 0.9

func (t *trial) trouble() *match.Fault { return t.player().Trouble() }

// fail reports the trial's trouble, with the command that shows it again.
func (c *checker) fail(name, where string, t *trial, advice ...string) {
	cause, detail, _ := strings.Cut(t.trouble().Detail(), "\n")
	lines := slices.Concat([]string{detail}, advice, []string{"to see every message:", "  " + c.plan.Command(t.job.Spec) + " --debug"})
	c.add(name, Failed, where+"it "+cause, lines...)
}

func (c *checker) greeting(t *trial) bool {
	launched := escape.Shell(c.bots[0].Arg) + " starts"
	if name := c.bots[0].Dialect; name != "" {
		launched += ", in the " + name + " dialect"
	}
	c.add("launch", Passed, launched)
	d := t.job.Spec.DialectOf(t.seat)
	switch fault := t.player().Fault; {
	case fault != nil && fault.Turn == 0 && d != nil:
		c.fail("handshake", "", t)
		return false
	case fault != nil && fault.Turn == 0:
		c.fail("handshake", "", t, `it must answer HELLO with "I AM <name>", and YOU ARE <seat> with "OK"`)
		return false
	case d != nil && !d.Greets:
		c.add("handshake", Passed, "there is none in the "+d.Name+" dialect")
		return true
	}
	text := fmt.Sprintf("it is %q, and was ready in %s", t.player().Name, phrase.Span(t.Greeting.Round(time.Millisecond)))
	if limit := c.plan.Limits.StartTimeout; limit > 0 {
		text += " of the " + phrase.Span(limit) + " allowed"
	}
	c.add("handshake", Passed, text)
	return true
}

// moves reports one seat, and a slow answer in it as the timing step.
func (c *checker) moves(t *trial) bool {
	where := "in seat " + t.player().Seat
	if len(c.plan.Maps) > 1 {
		where += " on " + t.Map
	}
	trouble := t.trouble()
	if trouble != nil && (!trouble.Slow || trouble.Turn == 0) {
		c.fail("moves", where+", ", t)
		return false
	}
	switch n := t.inTime(); {
	case n > 0:
		c.add("moves", Passed, where+", "+phrase.Count(n, "legal move"))
	case trouble == nil:
		c.add("moves", Noted, where+", the match was over before it was asked", "another --seed or --map may give it a turn")
	}
	if trouble != nil {
		c.fail("timing", where+", ", t, "answer sooner: REFEREE_TIMEOUT_MS holds the limit, and a margin is wise")
	}
	return trouble == nil
}

func (c *checker) timing() {
	var slowest float64
	limits := c.trials[0].job.Spec.LimitsOf(0)
	for _, t := range c.trials {
		for i, step := range t.steps {
			if i > 0 || limits.FirstTimeout == 0 {
				slowest = max(slowest, match.Milliseconds(step.Time))
			}
		}
	}
	text, limit := fmt.Sprintf("its slowest move took %.1f ms", slowest), limits.Timeout
	if limit == 0 {
		c.add("timing", Passed, text+", with no limit")
		return
	}
	if text += " of the " + phrase.Span(limit) + " allowed"; slowest > closeCall*match.Milliseconds(limit) {
		c.add("timing", Noted, text, "leave a wider margin, or a slower machine will make it late")
		return
	}
	c.add("timing", Passed, text)
}

func (c *checker) exit() {
	switch t := c.trials[0]; {
	case c.bots[0].Dialect != "":
		c.add("exit", Passed, "its dialect asks for no clean exit")
	case t.Lingered:
		c.add("exit", Noted, "it does not exit when its stdin closes, so the referee has to kill it", "leave the reading loop at the end of the input")
	case regexp.MustCompile(`Error|Exception|panic|terminate called`).MatchString(t.LastWords):
		c.add("exit", Noted, "it ends with an error when its stdin closes", "leave the reading loop at the end of the input; its stderr ends:", phrase.Indent("  ", t.LastWords))
	default:
		c.add("exit", Passed, "it exits when its stdin closes")
	}
}

func (c *checker) repeatable() error {
	for _, t := range c.trials {
		repeat, limits := &trial{job: t.job, seat: t.seat}, c.plan.Limits
		limits.Grace = 0
		if err := c.play(repeat, limits, len(t.steps), math.MaxInt64); err != nil {
			return err
		}
		if repeat.trouble() != nil {
			c.fail("repeatable", "playing the same match again, ", repeat)
			return nil
		}
		for i, step := range repeat.steps[:min(len(repeat.steps), len(t.steps))] {
			if first := t.steps[i]; first.Move != step.Move {
				c.report.Repeatable = new(false)
				c.add("repeatable", Noted,
					fmt.Sprintf("it is not repeatable: under one REFEREE_SEED it played %s and then %s on turn %d", first.Move, step.Move, step.Turn),
					"seed its random numbers from REFEREE_SEED, and count work and not time;",
					"until then a lost match cannot be played again, and golden files will not hold")
				return nil
			}
		}
	}
	c.report.Repeatable = new(true)
	c.add("repeatable", Passed, "it makes the same moves again under one REFEREE_SEED")
	return nil
}

// flushing plays a few moves over a pipe, where unflushed output never arrives.
func (c *checker) flushing() error {
	first := c.trials[0]
	if first.job.Spec.LimitsOf(0).Pipe && !c.plan.Limits.Pipe {
		c.report.NeedsPty = new(false)
		c.add("flushing", Passed, "it flushes its answers, as its dialect requires")
		return nil
	}
	piped, limits := &trial{job: first.job, seat: first.seat, buffered: true}, c.plan.Limits
	limits.Pipe, limits.KillLate, limits.Grace = true, true, 0
	// The wait for what will never come is kept short, yet ample for this bot.
	limits.StartTimeout = 2*time.Second + 4*first.Greeting
	limits.Timeout = time.Second + 4*time.Duration(first.player().MoveMS.Max*float64(time.Millisecond))
	if err := c.play(piped, limits, 2, sampleThinking); err != nil {
		return err
	}
	switch trouble := piped.trouble(); {
	case trouble == nil:
		c.report.NeedsPty = new(false)
		c.add("flushing", Passed, "it flushes its answers, so it works with --io pipe too")
	case trouble.Kind == match.FaultTimeout:
		c.report.NeedsPty = new(true)
		c.add("flushing", Noted, "it does not flush its answers, and depends on the pty (or on PYTHONUNBUFFERED) for that",
			"that works here, but not over a plain pipe: flush stdout after each answer")
	default:
		cause, detail, _ := strings.Cut(trouble.Detail(), "\n")
		c.add("flushing", Noted, "with --io pipe it "+cause, detail)
	}
	return nil
}
