package check

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

const (
	// Random matches stop after this many, or after this long. The first few are each played again in a fresh process.
	gameMatches = 200
	gameTime    = 3 * time.Second
	fewMatches  = 3
	// clockTick is the wait that shows up a game which seeds itself from the time in seconds.
	clockTick = 1100 * time.Millisecond
)

// The steps of a game's check after "describe", in order, with what each says if it passes.
var gameSteps = []struct{ name, passed string }{
	{"replies", "every reply was well formed and in time"},
	{"ends", "every match ended"},
	{"choices", "it took each of its choices that was tried"},
	{"repeatable", "one seed and the same moves give the same replies"},
	{"state", "a match does not depend on those before it"},
	{"secrecy", "no view in a simultaneous turn depends on another seat's move"},
}

// flaw is the failure of a step.
type flaw struct {
	step, text string
	advice     []string
}

func (f *flaw) Error() string { return f.text }

type gameChecker struct {
	checker
	shared   *engine.Process // serves one match after another
	rng      *rand.Rand
	tried    map[string]bool // the choices that have been played
	matches  int
	played   []talk // the first few
	unlisted bool   // it lists no choices, so no match could be finished
}

// Game checks a user's game by playing it at random, with no bots. Each is told every step.
func Game(ctx context.Context, p *settings.Plan, each func(Step)) (Report, error) {
	c := &gameChecker{checker: checker{ctx: ctx, plan: p, each: each}, rng: rand.New(rand.NewPCG(p.Seed, 0)), tried: map[string]bool{}}
	c.report = Report{Format: 1, Game: p.Game.Name, Seed: p.Seed, Limits: p.Limits, Passed: true}
	c.add("describe", Passed, fmt.Sprintf("it is %s, with seats %s", p.Game.Name, strings.Join(p.Game.Seats, ", ")))
	err := p.Own.Alone(ctx, func(process *engine.Process) error {
		c.shared, process.Pipe = process, p.Limits.Pipe
		return c.tryAll()
	})
	found, isFlaw := errors.AsType[*flaw](err)
	if err != nil && !isFlaw {
		return c.report, err
	}
	for i, step := range gameSteps {
		switch {
		case isFlaw && found.step == step.name:
			c.add(step.name, Failed, found.text, found.advice...)
		case isFlaw:
			c.add(step.name, Skipped, "not until the failure is mended")
		case c.unlisted && (step.name == "ends" || step.name == "choices"):
			c.add(step.name, Noted, "it lists no choices, so it cannot be played at random", "try it with a bot of your own: referee run --strict")
		case i == 0:
			c.add(step.name, Passed, "in "+phrase.Count(c.matches, "random match")+", "+step.passed)
		default:
			c.add(step.name, Passed, step.passed)
		}
	}
	return c.report, nil
}

// Undescribed is the check of a game that failed at the first request.
func Undescribed(failure *engine.Error, each func(Step)) Report {
	c := checker{each: each, report: Report{Format: 1, Game: escape.Line(failure.Game)}}
	c.add("describe", Failed, failure.Cause.Error(), failure.Exchange())
	return c.report
}

func (c *gameChecker) tryAll() error {
	began, deadline := time.Now(), time.Time{}
	for k := 0; k < fewMatches || k < gameMatches && time.Now().Before(deadline) && !c.unlisted; k++ {
		t, playErr := c.playAtRandom(k)
		failure, isGames := errors.AsType[*engine.Error](playErr)
		if playErr != nil && !isGames && k == 0 { // as for a bad option
			return playErr
		}
		// A match that fails may do so only for what an earlier one left behind.
		if !errors.Is(playErr, engine.ErrEndless) || k > 0 {
			if err := c.confirm(t, k < fewMatches || playErr != nil); err != nil {
				return err
			}
		}
		if isGames {
			return flawOf(failure)
		} else if playErr != nil {
			return playErr
		}
		if c.matches++; k < fewMatches {
			c.played, deadline = append(c.played, t), time.Now().Add(gameTime)
		}
	}
	time.Sleep(clockTick - time.Since(began))
	if err := c.confirm(c.played[0], true); err != nil {
		return err
	}
	return c.secrecy()
}

func flawOf(e *engine.Error) *flaw {
	f := &flaw{"replies", fmt.Sprintf("on turn %d, %v", e.Turn, e.Cause), []string{e.Exchange()}}
	if e.Seed != nil {
		f.text = fmt.Sprintf("with seed %d, %s", *e.Seed, f.text)
	}
	if errors.Is(e, engine.ErrEndless) {
		f.step = "ends"
	} else if errors.Is(e, engine.ErrOwnChoice) {
		f.step = "choices"
	}
	return f
}

// playAtRandom goes through the maps and the numbers of players. Where the game plays on, some matches have lapses and forfeits.
func (c *gameChecker) playAtRandom(k int) (talk, error) {
	p, g := c.plan, c.plan.Game
	setup := game.Setup{
		Players: len(g.Seats) - k/2%(len(g.Seats)-g.MinPlayers+1), Seed: schedule.SeedAt(p.Seed, k), Map: p.Maps[k%len(p.Maps)], Options: p.Options,
	}
	source := &overheard{Source: c.shared}
	_, state, err := p.Own.Start(setup, engine.Conversation{Source: source, Pictures: k%3 != 2})
	for err == nil {
		seat, more := state.Next()
		if !more {
			break
		}
		choices := state.Choices()
		switch unruly := g.OnLate != "" && k%8 == 3; {
		case choices == nil:
			c.unlisted = true
			return source.talk, nil
		case unruly && c.rng.IntN(40) == 0:
			err = state.Forfeit(game.Forfeit{Seat: seat, Asked: true, Cause: "was killed"})
		case unruly && c.rng.IntN(5) == 0:
			err = state.PlayDefault("was late")
		default:
			err = state.Play(c.pick(choices))
		}
	}
	return source.talk, err
}

// pick prefers a move that has never been tried.
func (c *gameChecker) pick(choices []game.Choice) string {
	c.rng.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	move := choices[max(0, slices.IndexFunc(choices, func(choice game.Choice) bool { return !c.tried[choice.Move] }))].Move
	c.tried[move] = true
	return move
}
