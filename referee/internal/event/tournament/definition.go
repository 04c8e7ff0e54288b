package tournament

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/settings"
)

// format is the version of a folder that is written. Every earlier one is still read.
// Format 1 lacks "own_starts", and its starts varied only if flags said so. Format 2
// lacks "system", and is still that of a round robin.
const format, roundRobinFormat = 3, 2

// definition is all that decides a tournament's schedule and its matches.
type definition struct {
	Format int    `json:"format"`
	ID     string `json:"id"` // a hash of the settings, which ties each line to them

	Game      string       `json:"game"`
	Rules     int          `json:"rules"`
	Seed      uint64       `json:"seed"`
	Maps      []version    `json:"maps"`
	Options   game.Options `json:"options,omitempty"`
	Matches   int          `json:"matches"` // for each table on each map
	KeepSeats bool         `json:"keep_seats,omitempty"`
	Limits    match.Limits `json:"limits"`
	schedule.Style
	System *schedule.System `json:"system,omitempty"` // nil in a round robin

	Shard Shard     `json:"shard,omitzero"`
	Bots  []version `json:"bots"`

	// FirstIndex numbers the schedule's first match. An update moves it past
	// the schedule before, so that no two matches of a folder share an index.
	FirstIndex int `json:"first_index"`
}

// version is a bot or a map, and the hash of its content.
type version struct {
	Name string `json:"name"`
	Hash string `json:"hash"`
}

func define(p *settings.Plan, bots []build.Bot, o Options) *definition {
	d := &definition{
		Format: roundRobinFormat, Game: p.Game.Name, Rules: p.Game.RulesVersion, Seed: p.Seed, Options: p.Options,
		Matches: p.Matches, KeepSeats: p.KeepSeats, Limits: p.Limits, Style: o.Style, Shard: o.Shard,
	}
	if o.System != nil {
		d.Format, d.System = format, new(*o.System)
	}
	for _, m := range p.Maps {
		d.Maps = append(d.Maps, version{m.Name, digest(cmp.Or(m.Text, m.Name))})
	}
	for position, bot := range bots {
		d.Bots = append(d.Bots, version{bot.Label, bot.Hash})
		if d.System != nil && bot.Broken != "" {
			d.System.Broken = append(d.System.Broken, position)
		}
	}
	d.ID = digest(fmt.Sprint(d.settings()))
	return d
}

func (d *definition) roundRobin() *schedule.RoundRobin {
	s := schedule.NewRoundRobin(d.Style, names(d.Bots), d.Seed)
	s.Maps, s.Rounds, s.KeepSeats = len(d.Maps), d.Matches, d.KeepSeats
	return s
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// check guards the schedule against a damaged definition.
func (d *definition) check() error {
	if d.Format > format {
		return newerFormat(d.Format)
	}
	if d.Format < 1 || len(d.Maps) == 0 || len(d.Bots) == 0 || d.Matches < 1 || d.Matches > 1<<31 || d.FirstIndex < 0 ||
		d.Players < 1 || d.Players > 64 || d.Check(len(d.Bots)) != nil || d.Shard != (Shard{}) && !d.Shard.valid() ||
		d.System != nil && (d.Players != 2 || d.Shard != (Shard{}) || d.System.Check(len(d.Bots), len(d.Maps), d.Matches) != nil) {
		return errors.New("the tournament's definition is damaged")
	}
	return nil
}

func newerFormat(found int) error {
	return fmt.Errorf("this tournament is in format %d, and this referee reads up to format %d: use a newer referee", found, format)
}

// plan is the definition as far as [settings.Plan.Definition] needs it. A map is
// named by its hash, since where files lie may differ between machines.
func (d *definition) plan() *settings.Plan {
	p := &settings.Plan{Game: &game.Game{Name: d.Game}, Options: d.Options, Seed: d.Seed, Matches: d.Matches, KeepSeats: d.KeepSeats}
	p.Limits = d.Limits
	for _, m := range d.Maps {
		p.Maps = append(p.Maps, game.Map{Name: m.Hash})
	}
	return p
}

const rulesSetting = "the version of the rules"

// settings spells, by the name that messages use, what must be equal for matches to count together.
func (d *definition) settings() map[string]string {
	spelled := map[string]string{
		rulesSetting: fmt.Sprint(d.Rules), "--players": fmt.Sprint(d.Players), "--gauntlet": fmt.Sprint(d.Gauntlet),
		"--self-play": fmt.Sprint(d.SelfPlay), "--shared-starts": fmt.Sprint(!d.OwnStarts),
	}
	for name, values := range d.plan().Definition() {
		spelled["--"+name] = cmp.Or(strings.Join(values, " "), "nothing")
	}
	return spelled
}

// settingChanges names each setting in which next differs.
func (d *definition) settingChanges(next *definition) []string {
	var changes []string
	before, after := d.settings(), next.settings()
	for _, name := range slices.Sorted(maps.Keys(before)) {
		was, now := before[name], after[name]
		switch {
		case was == now:
			continue
		case name == rulesSetting:
			changes = append(changes, "the game had other rules, or another program")
			continue
		case name == "--map" && d.mapNames() == next.mapNames():
			changes = append(changes, "the content of --map "+d.mapNames()+" has changed")
			continue
		case name == "--map":
			was, now = d.mapNames(), next.mapNames()
		}
		changes = append(changes, fmt.Sprintf("%s is %s, not %s", name, was, now))
	}
	return changes
}

func (d *definition) mapNames() string {
	return cmp.Or(strings.Join(names(d.Maps), ", "), "none")
}

func names(versions []version) []string {
	list := make([]string, len(versions))
	for i, v := range versions {
		list[i] = v.Name
	}
	return list
}

// botChanges names each bot in which next differs.
func (d *definition) botChanges(next *definition) []string {
	var changes []string
	before, after := d.positions(), next.positions()
	for _, bot := range next.Bots {
		if position, ok := before[bot.Name]; !ok {
			changes = append(changes, bot.Name+" is new")
		} else if d.Bots[position] != bot {
			changes = append(changes, bot.Name+" has changed")
		}
	}
	for _, bot := range d.Bots {
		if _, ok := after[bot.Name]; !ok {
			changes = append(changes, bot.Name+" is gone")
		}
	}
	if changes == nil && !slices.Equal(d.Bots, next.Bots) {
		return []string{"the bots are in another order"}
	}
	return changes
}

func (d *definition) positions() map[string]int {
	positions := make(map[string]int, len(d.Bots))
	for i, bot := range d.Bots {
		positions[bot.Name] = i
	}
	return positions
}

// some joins the first few of a list.
func some(items []string, separator string) string {
	const shown = 20
	if len(items) > shown {
		items = append(items[:shown:shown], fmt.Sprintf("and %d more", len(items)-shown))
	}
	return strings.Join(items, separator)
}
