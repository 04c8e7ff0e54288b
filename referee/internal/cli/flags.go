package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
)

// The headings of --help.
const (
	matchCategory = "Matches:"
	limitCategory = "Limits:"
)

// playFlags returns the flags of every command that plays, and the command's own.
func playFlags(own ...cli.Flag) []cli.Flag { return slices.Concat(own, matchFlags(), limitFlags()) }

func matchFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "game", Category: matchCategory, Usage: "the `NAME` of the game", DefaultText: "tron"},
		&cli.StringSliceFlag{Name: "map", Category: matchCategory, KeepSpace: true, Usage: "a bundled map or a `FILE`"},
		&cli.StringSliceFlag{Name: "set", Category: matchCategory, Usage: "an option of the game, as `KEY=VALUE`"},
		&cli.Uint64Flag{Name: "seed", Category: matchCategory, Base: 10, Usage: "the same `N` gives the same matches", DefaultText: "random"},
		&cli.IntFlag{Name: "matches", Category: matchCategory, Base: 10, Usage: "play `N` on each map, rotating the seats", DefaultText: "1"},
		&cli.BoolFlag{Name: "keep-seats", Category: matchCategory, Usage: "do not rotate the seats"},
		&cli.IntFlag{Name: "jobs", Category: matchCategory, Base: 10, Usage: "play `N` matches at once", DefaultText: "one a core"},
		&cli.BoolFlag{Name: "json", Usage: "print results for programs, and nothing else, on stdout"},
	}
}

func limitFlags() []cli.Flag {
	flag := func(name, usage, otherwise string) cli.Flag {
		return &cli.StringFlag{Name: name, Category: limitCategory, Usage: usage, DefaultText: otherwise}
	}
	return []cli.Flag{
		flag("timeout", "the `TIME` for a move: 300ms, 2s, 0.5, or 0 for no limit", "the game's"),
		flag("start-timeout", "the `TIME` from a bot's launch to the end of its handshake", "5s"),
		flag("grace", "the `TIME` that a bot has to exit when its match is over", "100ms"),
		flag("on-late", "`RULE` for a late answer: default (the game's) or kill", ""),
		flag("clock", "`KIND`: fair forgives a busy machine, wall is strict", "fair on Linux, but wall with --sandbox"),
		flag("io", "the `KIND` of a bot's stdout: pty needs no flushing, pipe is faster", "pty"),
		flag("memory", "the resident `SIZE` of a bot with its children, or 0 for no limit", "2G"),
		&cli.IntFlag{Name: "cores", Category: limitCategory, Base: 10, Usage: "a match's bots share `N` cores, or 0 for all", DefaultText: "1"},
		&cli.BoolFlag{Name: "sandbox", Category: limitCategory, Usage: "confine bots that are not trusted"},
		&cli.StringSliceFlag{Name: "allow", Category: limitCategory, KeepSpace: true, Usage: "a further `PATH` that sandboxed bots may read"},
	}
}

// readSettings reads whichever of the [playFlags] the command has.
func readSettings(c *cli.Context) plan.Settings {
	return plan.Settings{
		Game: c.String("game"), Maps: c.StringSlice("map"), Set: c.StringSlice("set"),
		Seed: ifSet(c, "seed", c.Uint64), Matches: ifSet(c, "matches", c.Int), KeepSeats: c.Bool("keep-seats"), Jobs: ifSet(c, "jobs", c.Int),
		Timeout: c.String("timeout"), StartTimeout: c.String("start-timeout"), Grace: c.String("grace"),
		OnLate: c.String("on-late"), Clock: c.String("clock"), IO: c.String("io"), Memory: c.String("memory"),
		Cores: ifSet(c, "cores", c.Int), Sandbox: c.Bool("sandbox"), Allow: c.StringSlice("allow"),
	}
}

func ifSet[T any](c *cli.Context, name string, read func(string) T) *T {
	if !c.IsSet(name) {
		return nil
	}
	return new(read(name))
}

// session is what a command needs in order to play. The caller must close it.
type session struct {
	*plan.Plan
	runner *match.Runner
	bots   []build.Bot
}

// prepare checks the settings for a table of this many players, and then finds and builds the bots.
func prepare(c *cli.Context, settings plan.Settings, players int, args []string, options build.Options) (*session, error) {
	p, err := settings.Resolve()
	if err != nil {
		return nil, err
	}
	if err := checkQuoting(args); err != nil {
		return nil, err
	}
	if err := p.Check(players); err != nil {
		return nil, err
	}
	s := &session{Plan: p, runner: &match.Runner{Jobs: p.Jobs}}
	if options.Sandbox, err = s.runner.Sandbox(p.Limits); err != nil {
		return nil, err
	}
	options.Progress = os.Stderr
	if s.bots, err = build.Resolve(c.Context, args, options); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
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

// hide keeps an existing file or folder of results from sandboxed bots, even inside a system folder.
func (s *session) hide(path string) {
	if box, _ := s.runner.Sandbox(s.Limits); box != nil && path != "" {
		box.Hide(path)
	}
}

func (s *session) close() { _ = s.runner.Close() }
