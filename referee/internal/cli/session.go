package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/progress"
)

// chosenPool is where matches are played: here, or with --cluster on workers. The caller must Close it.
type chosenPool struct {
	pool.Pool
	local *pool.Local
	jobs  func() int // at once, just now
	meter progress.Meter
}

func openPool(c *cli.Context, jobs int) (*chosenPool, error) {
	v := &chosenPool{local: &pool.Local{Jobs: jobs}}
	v.Pool, v.jobs = v.local, v.local.Room
	coordinator, err := openCoordinator(c, v.local, v.meter.Say)
	if coordinator != nil {
		v.Pool, v.jobs = coordinator, coordinator.Jobs
	}
	return v, err
}

// session is a plan with its bots, ready to play. The caller must Close it.
type session struct {
	*chosenPool
	plan *settings.Plan
	bots []build.Bot
}

// prepare checks the plan for a table of this many players, and then finds and builds the bots.
func prepare(c *cli.Context, p *settings.Plan, players int, args []string, options build.Options) (*session, error) {
	if err := cmp.Or(checkQuoting(args), p.Check(players)); err != nil {
		return nil, err
	}
	v, err := openPool(c, p.Jobs)
	if err != nil {
		return nil, err
	}
	s := &session{chosenPool: v, plan: p}
	options.Progress = os.Stderr
	if s.bots, err = v.Enter(c.Context, args, p.Conditions, options); err == nil && s.hasHuman() && !slices.Contains([]string{"run", "tron"}, c.Command.Name) {
		err = match.ErrNoPerson
	}
	for _, bot := range s.bots {
		// One submission never stops a class: it loses its matches, for this reason.
		if typed, _ := harness.CutPrefix(bot.Arg); err == nil && (!options.KeepBroken || typed != "") {
			err = p.Admit(bot, players)
		}
	}
	if err != nil {
		v.Close()
		return nil, err
	}
	return s, nil
}

// prepareTable is [prepare] for bots that all sit at one table.
func prepareTable(c *cli.Context, values settings.Values, args []string) (*session, error) {
	p, err := values.Resolve()
	if err != nil {
		return nil, err
	}
	return prepare(c, p, len(args), args, build.Options{})
}

func (s *session) series() schedule.Series { return schedule.Series{Plan: s.plan, Bots: s.bots} }

func (s *session) hasHuman() bool {
	return slices.ContainsFunc(s.bots, func(bot build.Bot) bool { return bot.Human })
}

// checkQuoting refuses an interpreter that has lost its script to the shell, and would wait in silence as a bot.
func checkQuoting(args []string) error {
	for i := 0; i+1 < len(args); i++ {
		if _, err := os.Stat(args[i]); err != nil && !strings.Contains(args[i], "/") && source.IsTool(args[i]) {
			return fmt.Errorf("%s alone is not a bot: put a command in quotes, as in \"%[1]s %s\"", args[i], args[i+1])
		}
	}
	return nil
}
