package settings

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/typo"
)

// Table has every setting that playing commands share. They are read in this order.
var Table = []*Setting{
	{
		Name: "game", Default: "tron", Help: "the `NAME` of a bundled game, or the path of your own", Reach: Match,
		read: func(p *Plan, v Value) (err error) {
			if p.Game, p.Own, err = engine.Find(v.Text, v.Dir); p.Own != nil {
				p.Private = p.Own.Program.OwnPaths()
			}
			return err
		},
		spell: func(p *Plan) []string { return []string{p.GameArg()} },
	},
	{
		Name: "map", Type: List, Shown: "the game's", Help: "a bundled map or a `FILE`; may be repeated", Reach: Match,
		read: (*Plan).addMap, usual: (*Plan).useFirstMap,
		spell: func(p *Plan) (names []string) {
			for _, m := range p.Maps {
				names = append(names, m.Name)
			}
			return names
		},
	},
	{
		Name: "set", Type: Pairs, Help: "an option of the game, as `KEY=VALUE`; may be repeated", Reach: Match, adds: true,
		read: func(p *Plan, v Value) error {
			key, value, ok := strings.Cut(v.Text, "=")
			if !ok {
				return fmt.Errorf("%q is not KEY=VALUE; `referee games %s` lists the options", v.Text, p.GameArg())
			}
			p.Options[strings.TrimSpace(key)] = value
			return nil
		},
		spell: func(p *Plan) (pairs []string) {
			for _, key := range slices.Sorted(maps.Keys(p.Options)) {
				pairs = append(pairs, key+"="+p.Options[key])
			}
			return pairs
		},
	},
	{
		Name: "seed", Type: Number, Shown: "random", Help: "the same `N` gives the same matches", Reach: Match,
		read: func(p *Plan, v Value) (err error) {
			p.Seed, err = parseWhole(v.Text, 0, 64)
			return err
		},
		usual: func(p *Plan) { p.Seed = FreshSeed() },
		spell: func(p *Plan) []string { return []string{strconv.FormatUint(p.Seed, 10)} },
	},
	number(1, func(p *Plan) *int { return &p.Matches },
		Setting{Name: "matches", Default: "1", Help: "play `N` on each map, rotating the seats", Reach: Schedule}),
	onOff(func(p *Plan) *bool { return &p.KeepSeats },
		Setting{Name: "keep-seats", Help: "do not rotate the seats", Reach: Schedule}),
	duration(func(p *Plan) *time.Duration { return &p.Limits.Timeout },
		Setting{Name: "timeout", Shown: "the game's", Help: "the `TIME` for a move: 300ms, 2s, 0.5, or 0 for no limit",
			usual: func(p *Plan) { p.Limits.Timeout = p.Game.Timeout }}),
	duration(func(p *Plan) *time.Duration { return &p.Limits.StartTimeout },
		Setting{Name: "start-timeout", Default: "5s", Help: "the `TIME` from a bot's launch to the end of its handshake"}),
	duration(func(p *Plan) *time.Duration { return &p.Limits.Grace },
		Setting{Name: "grace", Default: "100ms", Help: "the `TIME` that a bot has to exit when its match is over"}),
	either("default", "kill", func(p *Plan) *bool { return &p.Limits.KillLate },
		Setting{Name: "on-late", Default: "default", Help: "`RULE` for a late answer: default (the game's) or kill"}),
	either("wall", "fair", func(p *Plan) *bool { return &p.Limits.FairClock },
		Setting{Name: "clock", Shown: "fair on Linux", Help: "`KIND`: fair forgives a busy machine, wall is strict",
			usual: func(p *Plan) { p.Limits.FairClock = proc.SeesTrees }, needsLinux: func(p *Plan) bool { return p.Limits.FairClock }}),
	number(0, func(p *Plan) *int { return &p.Limits.Cores },
		Setting{Name: "cores", Default: "1", Help: "a match's bots share `N` cores, or 0 for all", Reach: Limit}),
	either("pty", "pipe", func(p *Plan) *bool { return &p.Limits.Pipe },
		Setting{Name: "io", Default: "pty", Help: "the `KIND` of a bot's stdout: pty needs no flushing, pipe is faster"}),
	{
		Name: "memory", Type: Amount, Default: "2G", Help: "the resident `SIZE` of a bot with its children, or 0 for no limit", Reach: Limit,
		read: func(p *Plan, v Value) (err error) {
			p.Limits.Memory, err = parseSize(v.Text)
			return err
		},
		spell:      func(p *Plan) []string { return []string{spellSize(p.Limits.Memory)} },
		needsLinux: func(p *Plan) bool { return p.Limits.Memory > 0 },
	},
	onOff(func(p *Plan) *bool { return &p.Limits.Sandbox },
		Setting{Name: "sandbox", Help: "confine the bots and their builds", Opposite: "run the bots unconfined", Reach: Confinement}),
	{
		Name: "allow", Type: List, Help: "a further `PATH` that sandboxed bots may read; may be repeated", Reach: Confinement, adds: true,
		read: func(p *Plan, v Value) error {
			if _, err := os.Stat(v.Path()); err != nil {
				return fmt.Errorf("%s: %w", v.Text, errors.Unwrap(err))
			}
			if !p.Limits.Sandbox {
				return errors.New("it says what sandboxed bots may read, so it needs --sandbox")
			}
			p.Allow = append(p.Allow, v.Path())
			return nil
		},
		spell: func(p *Plan) []string { return p.Allow },
	},
	number(1, func(p *Plan) *int { return &p.Jobs },
		Setting{Name: "jobs", Shown: "one a core", Help: "play `N` matches at once", Reach: Machine,
			usual: func(p *Plan) { p.Jobs = proc.DefaultJobs(p.Limits.Cores) }}),
}

// The functions below complete a setting from the field that it fills.

func number(least uint64, field func(*Plan) *int, s Setting) *Setting {
	s.Type = Number
	s.read = func(p *Plan, v Value) error {
		n, err := parseWhole(v.Text, least, 31)
		*field(p) = int(n)
		return err
	}
	s.spell = func(p *Plan) []string { return []string{strconv.Itoa(*field(p))} }
	return &s
}

func duration(field func(*Plan) *time.Duration, s Setting) *Setting {
	s.Type, s.Reach = Amount, Limit
	s.read = func(p *Plan, v Value) (err error) {
		*field(p), err = ParseDuration(v.Text)
		return err
	}
	s.spell = func(p *Plan) []string { return []string{field(p).String()} }
	return &s
}

func either(no, yes string, field func(*Plan) *bool, s Setting) *Setting {
	s.Choices, s.Reach = []string{no, yes}, Limit
	s.read = func(p *Plan, v Value) error {
		if v.Text != no && v.Text != yes {
			return typo.Unknown("value", v.Text, []string{no, yes})
		}
		*field(p) = v.Text == yes
		return nil
	}
	s.spell = func(p *Plan) []string {
		if *field(p) {
			return []string{yes}
		}
		return []string{no}
	}
	return &s
}

func onOff(field func(*Plan) *bool, s Setting) *Setting {
	made := either("false", "true", field, s)
	made.Type, made.Reach, made.Default, made.Choices = Switch, s.Reach, "false", nil
	return made
}
