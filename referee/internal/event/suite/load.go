package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"strings"

	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/textfile"
)

// Case is one checked [[case]] of a suite.
type Case struct {
	Suite string // the file's path, or a bundled suite's name
	Line  int
	Dir   string // where its paths start and its bots run; "" in a bundled suite
	Name  string // unique in its suite

	Bots     []string // the first is under test
	Plan     *settings.Plan
	MapNames []string // as they were written, for each of the plan's maps
	Expect   Expect
	Points   float64 // that it is worth
	JSON     bool    // it asks for results as with --json
}

func (c *Case) mapName(index int) string { return c.MapNames[index/c.Plan.Matches] }

// Options is what the command line adds to a suite.
type Options struct {
	Flags settings.Values // they win over a suite's keys

	// Grading is for other people's bots. Unless a key or a flag says otherwise they
	// are confined, and play from a fresh seed that nobody could prepare for.
	Grading bool

	defaults settings.Values
}

// Load reads and checks suites: files, folders of them, or bundled ones by name.
func Load(args []string, flags Options) ([]*Case, error) {
	if flags.Grading {
		flags.defaults = settings.Values{}
		flags.defaults.Set("sandbox", "true")
		flags.defaults.Set("seed", fmt.Sprint(settings.FreshSeed()))
	}
	var cases []*Case
	seen := map[string]bool{}
	for _, arg := range args {
		sources, err := find(arg)
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			if seen[source.name] {
				continue
			}
			seen[source.name] = true
			found, err := source.cases(flags)
			if err != nil {
				return nil, err
			}
			cases = append(cases, found...)
		}
	}
	return cases, nil
}

// Select keeps the cases whose names the pattern matches. There must be one.
func Select(cases []*Case, pattern string) ([]*Case, error) {
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("--run: %w", err)
	}
	var kept []*Case
	var names []string
	for _, c := range cases {
		if names = append(names, c.Name); matcher.MatchString(c.Name) {
			kept = append(kept, c)
		}
	}
	if kept == nil {
		return nil, fmt.Errorf("--run %q matches no case; the cases are:\n%s", pattern, phrase.Indent("  ", strings.Join(names, "\n")))
	}
	return kept, nil
}

func (s source) cases(flags Options) ([]*Case, error) {
	doc, err := parseDocument(s.name, s.content)
	if err != nil {
		return nil, err
	}
	written := doc.root[caseKey]
	delete(doc.root, caseKey)
	tables, isList := written.([]any)
	if written != nil && !isList {
		return nil, doc.errorf("/"+caseKey, "each case begins with a line [[case]], in double brackets")
	}
	defaults := draft{doc: doc, paths: map[string]string{}, dir: s.dir}
	if err := defaults.read("", doc.root); err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		return nil, &textfile.Error{File: s.name, Cause: "the suite has no cases; each begins with a line [[case]]"}
	}
	cases := make([]*Case, len(tables))
	names := uniqueNames{}
	for i, item := range tables {
		table, ok := item.(map[string]any)
		if !ok {
			return nil, doc.errorf("/"+caseKey, "each case begins with a line [[case]]")
		}
		d := defaults
		d.paths = maps.Clone(d.paths)
		d.paths[caseKey] = casePath(i)
		if err := d.read(casePath(i), table); err != nil {
			return nil, err
		}
		if cases[i], err = d.check(s, flags); err != nil {
			return nil, err
		}
		cases[i].Name = names.claim(cases[i].Name, " ")
	}
	return cases, nil
}

// uniqueNames numbers the names that come again.
type uniqueNames map[string]int

func (taken uniqueNames) claim(name, separator string) string {
	unique := name
	for taken[unique] > 0 {
		taken[name]++
		unique = fmt.Sprint(name, separator, taken[name])
	}
	taken[unique]++
	return unique
}

// check makes the case's plan, and blames a mistake on the key or flag behind it.
func (d *draft) check(s source, flags Options) (*Case, error) {
	blame := func(key string, err error) error {
		return d.doc.errorf(cmp.Or(d.paths[key], d.paths[caseKey]), "%v", err)
	}
	if len(d.bots) == 0 {
		return nil, blame("bots", errors.New(`the case names no bots: add bots = ["./mybot", "wallbot"]`))
	}
	values := flags.Flags.Over(d.values)
	if !values.Has("seed") && (!flags.Grading || d.expect.Golden != "") { // stored moves need the same seed every time
		values.Set("seed", "1")
	}
	p, err := values.Over(flags.defaults).Resolve()
	if bad, ok := errors.AsType[*settings.Error](err); ok && !flags.Flags.Has(bad.Setting.Name) {
		return nil, blame(bad.Setting.Key(), fmt.Errorf("%s: %w", bad.Setting.Key(), bad.Err))
	} else if err != nil {
		return nil, err
	}
	if p.Matches > math.MaxInt32 {
		return nil, blame("matches", fmt.Errorf("matches: must be at most %d", math.MaxInt32))
	}
	if err := p.Check(len(d.bots)); err != nil {
		key := "set"
		if _, inMap := errors.AsType[*textfile.Error](err); inMap {
			key = "map"
		} else if len(d.bots) < p.Game.MinPlayers || len(d.bots) > len(p.Game.Seats) {
			key = "bots"
		}
		return nil, blame(key, err)
	}
	if key := d.expect.needsOpponent(); key != "" && len(d.bots) == 1 {
		return nil, blame(key, fmt.Errorf("%s: a bot that plays alone wins whatever it scores; expect a min_mean_score, or add an opponent", key))
	}
	c := &Case{
		Suite: s.name, Line: d.doc.line(d.paths[caseKey]), Dir: s.dir, Name: cmp.Or(d.name, strings.Join(d.bots, " vs ")),
		Bots: d.bots, Plan: p, Expect: d.expect, Points: *cmp.Or(d.points, new(0.0)), JSON: d.json,
	}
	for _, m := range values["map"] {
		c.MapNames = append(c.MapNames, m.Text)
	}
	if len(c.MapNames) == 0 {
		c.MapNames = []string{p.Maps[0].Name}
	}
	if c.Expect.Golden != "" {
		c.Expect.Golden = within(s.dir, c.Expect.Golden)
	}
	return c, nil
}

func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// absolute returns the path unchanged where the working folder is gone.
func absolute(path string) string {
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}
