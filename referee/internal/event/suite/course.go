package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pelletier/go-toml/v2"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/settings"
	"botmatch/referee/textfile"
)

// Course is one suite as a marking scheme.
type Course struct {
	Name       string // the file's path, or a bundled suite's name
	Dir        string // as in [Case]
	Cases      []*Case
	Tournament *Tournament // nil if it has none
	Late       Late
}

// Tournament is the [tournament] table.
type Tournament struct {
	Points   float64 // for the first rank
	Withheld bool
	Shared   settings.Values
	Own      tournament.Values
	Plan     *settings.Plan // of Shared, before the tournament adds its defaults
}

// Late is the [late] table. Its zero value has no penalty.
type Late struct {
	Penalty, PerDay float64   // shares of the mark
	Due             time.Time // zero if only the export says who is late
}

// Share is how much of a mark is lost for so many days.
func (l Late) Share(days int) float64 {
	if days == 0 {
		return 0
	}
	return min(1, l.Penalty+l.PerDay*float64(days))
}

// EndsInKnockout reports whether the ranks are those of a knockout, and not of ratings.
func (t *Tournament) EndsInKnockout() bool {
	return slices.Contains([]string{schedule.Knockout, schedule.Groups}, t.Own["system"].Text)
}

// LoadCourse reads and checks one suite. If that gives no points at all, each case is worth one.
func LoadCourse(arg string, flags Options) (*Course, error) {
	flags.Seeds = cmp.Or(flags.Seeds, FreshSeeds())
	sources, err := find(arg)
	if err != nil {
		return nil, err
	} else if len(sources) > 1 {
		return nil, fmt.Errorf("%s holds %d suites: name the one to mark by", arg, len(sources))
	}
	course, err := sources[0].read(flags)
	if err != nil {
		return nil, err
	} else if len(course.Plans()) == 0 {
		return nil, &textfile.Error{File: course.Name, Cause: noCases}
	}
	if course.Points() == 0 {
		for _, c := range course.Cases {
			c.Points = 1
		}
	}
	return course, nil
}

// Points is what all of it is worth.
func (c *Course) Points() (points float64) {
	for _, one := range c.Cases {
		points += one.Points
	}
	if c.Tournament != nil {
		points += c.Tournament.Points
	}
	return points
}

// Plans gives that of each case, and then the tournament's.
func (c *Course) Plans() (plans []*settings.Plan) {
	for _, one := range c.Cases {
		plans = append(plans, one.Plan)
	}
	if c.Tournament != nil {
		plans = append(plans, c.Tournament.Plan)
	}
	return plans
}

// Jobs is how many matches may be played at once, whichever part they are of.
func (c *Course) Jobs() int {
	return slices.MinFunc(c.Plans(), func(a, b *settings.Plan) int { return a.Jobs - b.Jobs }).Jobs
}

func (d *draft) table(key string, value any) (map[string]any, error) {
	table, ok := value.(map[string]any)
	if !ok && value != nil {
		return nil, d.doc.errorf("/"+key, "%s begins with a line [%[1]s], in single brackets", key)
	}
	return table, nil
}

// tournament reads its table over the suite's defaults, less the points and matches of a case.
func (d draft) tournament(value any, cases []*Case, flags Options) (*Tournament, error) {
	table, err := d.table(tournamentKey, value)
	if table == nil {
		return nil, err
	}
	d.paths, d.values, d.points, d.expect = maps.Clone(d.paths), maps.Clone(d.values), nil, Expect{}
	d.paths[caseKey] = "/" + tournamentKey
	delete(d.values, "matches")
	t, known := &Tournament{Own: tournament.Values{}}, setters{}
	for _, s := range tournament.Settings {
		known[s.Key()] = func(value any) error {
			texts, err := asTyped(s.Type, value)
			if err != nil {
				return err
			}
			t.Own[s.Name] = settings.Value{Text: texts[0], Dir: d.dir}
			return errors.Unwrap(tournament.Values{s.Name: t.Own[s.Name]}.Check())
		}
	}
	if err := d.readWithSettings("/"+tournamentKey, table, known); err != nil {
		return nil, err
	}
	if t.Shared, t.Plan, err = d.resolve(flags); err != nil {
		return nil, err
	}
	if !t.Shared.Has("game") && slices.ContainsFunc(cases, func(c *Case) bool { return c.Plan.Game.Name != t.Plan.Game.Name }) {
		return nil, d.blame("game", errors.New("the tournament names no game: add one, here or at the top of the suite"))
	}
	t.Points, t.Withheld = *cmp.Or(d.points, new(0.0)), d.withholds(t.Plan)
	return t, nil
}

func (d *draft) late(value any) (late Late, err error) {
	table, err := d.table(lateKey, value)
	if table == nil {
		return late, err
	}
	penalty, perDay := new(0.0), new(0.0)
	err = d.readTable("/"+lateKey, table, setters{"penalty": into(&penalty, share), "per_day": into(&perDay, share), "due": into(&late.Due, moment)})
	if err == nil {
		late.Penalty, late.PerDay = *penalty, *perDay
	}
	return late, err
}

func share(value any) (*float64, error) {
	if x, err := rate(value); err == nil {
		return x, nil
	}
	return nil, wrong("a share of the mark from 0 to 1, such as 0.1", value)
}

// moment reads a time with no offset in this machine's zone, and a date as the end of that day.
func moment(value any) (time.Time, error) {
	switch v := value.(type) {
	case time.Time:
		return v, nil
	case toml.LocalDateTime:
		return v.AsTime(time.Local), nil
	case toml.LocalDate:
		return v.AsTime(time.Local).AddDate(0, 0, 1), nil
	}
	return time.Time{}, wrong("a time with no quotes, such as 2026-10-05T23:59:59-04:00", value)
}
