package suite

import (
	"cmp"
	"fmt"
	"maps"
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
	Points   float64  // that it is worth
	JSON     bool     // it asks for results as with --json
	Withheld bool     // those who are marked may not see its matches
	Files    []string // of its game, its maps and its golden moves
}

func (c *Case) mapName(index int) string { return c.MapNames[index/c.Plan.Matches] }

// Options is what the command line adds to a suite.
type Options struct {
	Flags settings.Values // they win over a suite's keys

	// Grading is for other people's bots. Unless a key or a flag says otherwise they
	// are confined, and play from a fresh seed that nobody could prepare for.
	Grading bool
	Seeds   *Seeds // those that Grading plays from; nil draws them
}

// Seeds keeps withheld matches apart, since a seed that students are shown gives its starts away.
type Seeds struct {
	Shown    uint64 `json:"shown"`
	Withheld uint64 `json:"withheld"`
}

// FreshSeeds draws seeds that nobody can foresee.
func FreshSeeds() *Seeds { return &Seeds{settings.FreshSeed(), settings.FreshSeed()} }

// Load reads and checks suites: files, folders of them, or bundled ones by name.
func Load(args []string, flags Options) ([]*Case, error) {
	flags.Seeds = cmp.Or(flags.Seeds, FreshSeeds())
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

const noCases = "the suite has no cases; each begins with a line [[case]]"

func (s source) cases(flags Options) ([]*Case, error) {
	course, err := s.read(flags)
	if err != nil {
		return nil, err
	} else if len(course.Cases) == 0 {
		return nil, &textfile.Error{File: s.name, Cause: noCases}
	}
	return course.Cases, nil
}

func (s source) read(flags Options) (*Course, error) {
	doc, err := parseDocument(s.name, s.content)
	if err != nil {
		return nil, err
	}
	written, ranked, late := doc.take(caseKey), doc.take(tournamentKey), doc.take(lateKey)
	tables, isList := written.([]any)
	if written != nil && !isList {
		return nil, doc.errorf("/"+caseKey, "each case begins with a line [[case]], in double brackets")
	}
	defaults := draft{doc: doc, paths: map[string]string{}, dir: s.dir}
	if err := defaults.read("", doc.root); err != nil {
		return nil, err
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
	course := &Course{Name: s.name, Dir: s.dir, Cases: cases}
	if course.Tournament, err = defaults.tournament(ranked, cases, flags); err != nil {
		return nil, err
	}
	course.Late, err = defaults.late(late)
	return course, err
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
