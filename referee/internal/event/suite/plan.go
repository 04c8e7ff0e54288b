package suite

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/settings"
	"botmatch/referee/textfile"
)

// blame points to a key, or else to the draft's own table.
func (d *draft) blame(key string, err error) error {
	return d.doc.errorf(cmp.Or(d.paths[key], d.paths[caseKey]), "%v", err)
}

// resolve gives the draft's settings with the flags and the defaults, and their plan.
func (d *draft) resolve(flags Options) (settings.Values, *settings.Plan, error) {
	values := flags.Flags.Over(d.values)
	if flags.Grading {
		values.Default("sandbox", "true")
	}
	p, err := values.Resolve()
	if bad, ok := errors.AsType[*settings.Error](err); ok && !flags.Flags.Has(bad.Setting.Name) {
		return nil, nil, d.blame(bad.Setting.Key(), fmt.Errorf("%s: %w", bad.Setting.Key(), bad.Err))
	} else if err != nil {
		return nil, nil, err
	}
	switch {
	case values.Has("seed"):
	case !flags.Grading || d.expect.Golden != "": // stored moves need the same seed every time
		p.Seed = 1
	case d.withholds(p):
		p.Seed = flags.Seeds.Withheld
	default:
		p.Seed = flags.Seeds.Shown
	}
	values.Default("seed", fmt.Sprint(p.Seed))
	return values, p, nil
}

// check makes the case's plan, and blames a mistake on the key or flag behind it.
func (d *draft) check(s source, flags Options) (*Case, error) {
	if len(d.bots) == 0 {
		return nil, d.blame("bots", errors.New(`the case names no bots: add bots = ["./mybot", "wallbot"]`))
	}
	values, p, err := d.resolve(flags)
	if err != nil {
		return nil, err
	}
	if p.Matches > math.MaxInt32 {
		return nil, d.blame("matches", fmt.Errorf("matches: must be at most %d", math.MaxInt32))
	}
	if err := p.Check(len(d.bots)); err != nil {
		key := "set"
		if _, inMap := errors.AsType[*textfile.Error](err); inMap {
			key = "map"
		} else if len(d.bots) < p.Game.MinPlayers || len(d.bots) > len(p.Game.Seats) {
			key = "bots"
		}
		return nil, d.blame(key, err)
	}
	if key := d.expect.needsOpponent(); key != "" && len(d.bots) == 1 {
		return nil, d.blame(key, fmt.Errorf("%s: a bot that plays alone wins whatever it scores; expect a min_mean_score, or add an opponent", key))
	}
	c := &Case{
		Suite: s.name, Line: d.doc.line(d.paths[caseKey]), Dir: s.dir, Name: cmp.Or(d.name, strings.Join(d.bots, " vs ")),
		Bots: d.bots, Plan: p, Expect: d.expect, Points: *cmp.Or(d.points, new(0.0)), JSON: d.json,
		Withheld: d.withholds(p), Files: append(mapFiles(values), p.Private...),
	}
	for _, m := range values["map"] {
		c.MapNames = append(c.MapNames, m.Text)
	}
	if len(c.MapNames) == 0 {
		c.MapNames = []string{p.Maps[0].Name}
	}
	if c.Expect.Golden != "" {
		c.Expect.Golden = within(s.dir, c.Expect.Golden)
		c.Files = append(c.Files, c.Expect.Golden)
	}
	return c, nil
}

// withholds goes by the key. Without it, a map from a file is taken for one that students do not have.
func (d *draft) withholds(p *settings.Plan) bool {
	if d.withheld != nil {
		return *d.withheld
	}
	return slices.ContainsFunc(p.Maps, func(m game.Map) bool { return isFromFile(p, m) })
}

// isFromFile reports whether one of a plan's maps does not come with its game.
func isFromFile(p *settings.Plan, m game.Map) bool {
	return m.Text != "" && !slices.ContainsFunc(p.Game.Maps, func(own game.Map) bool { return own.Text == m.Text })
}

func mapFiles(values settings.Values) (paths []string) {
	for _, value := range values["map"] {
		if exists(value.Path()) && !isFolder(value.Path()) {
			paths = append(paths, value.Path())
		}
	}
	return paths
}
