// Package tournament decides which matches rank a field of bots, stores them in
// a folder, and derives the standings from them.
package tournament

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
)

// format is the version of a folder that is written. Every earlier one is still read.
const format = 1

// Style says who meets whom.
type Style struct {
	Players  int  `json:"players"` // at a table
	Gauntlet bool `json:"gauntlet,omitempty"`
	SelfPlay bool `json:"self_play,omitempty"`
}

// Check reports whether this many bots can play in the style.
func (s Style) Check(bots int) error {
	switch {
	case s.Players == 1 && (s.Gauntlet || s.SelfPlay):
		return errors.New("--gauntlet and --self-play need opponents, and here each bot plays alone: add --players 2")
	case bots < s.Players && !s.SelfPlay:
		return fmt.Errorf("a table seats %d bots, and there are only %d: name more, or add --self-play", s.Players, bots)
	}
	return nil
}

// Shard is the K-th of N parts of a schedule, from 1. The zero value is the whole.
type Shard struct {
	K int `json:"k"`
	N int `json:"n"`
}

const maxShards = 100_000

// ParseShard reads "K/N".
func ParseShard(value string) (Shard, error) {
	first, second, _ := strings.Cut(value, "/")
	k, errK := strconv.Atoi(first)
	n, errN := strconv.Atoi(second)
	if shard := (Shard{k, n}); errK == nil && errN == nil && shard.valid() {
		return shard, nil
	}
	return Shard{}, fmt.Errorf("--shard: %q is not K/N with K from 1 to N, as in 2/8", value)
}

func (s Shard) valid() bool { return 1 <= s.K && s.K <= s.N && s.N <= maxShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.first()+1, s.stride()) }

// A shard holds every stride-th place of the schedule, from the first.
func (s Shard) first() int         { return max(s.K, 1) - 1 }
func (s Shard) stride() int        { return max(s.N, 1) }
func (s Shard) size(total int) int { return (total - s.first() + s.stride() - 1) / s.stride() }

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
	Style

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

func define(p *plan.Plan, bots []build.Bot, style Style, shard Shard) *definition {
	d := &definition{
		Format: format, Game: p.Game.Name, Rules: p.Game.RulesVersion, Seed: p.Seed, Options: p.Options,
		Matches: p.Matches, KeepSeats: p.KeepSeats, Limits: p.Limits, Style: style, Shard: shard,
	}
	for _, m := range p.Maps {
		d.Maps = append(d.Maps, version{m.Name, digest(cmp.Or(m.Text, m.Name))})
	}
	for _, bot := range bots {
		d.Bots = append(d.Bots, version{bot.Label, bot.Hash})
	}
	d.ID = digest(fmt.Sprint(d.settings()))
	return d
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// check guards the schedule against a damaged definition.
func (d *definition) check() error {
	if d.Format > format {
		return newerFormat(d.Format)
	}
	if d.Format < 1 || len(d.Maps) == 0 || len(d.Bots) == 0 || d.Matches < 1 || d.Matches > 1<<31 || d.FirstIndex < 0 ||
		d.Players < 1 || d.Players > 64 || d.Check(len(d.Bots)) != nil || d.Shard != (Shard{}) && !d.Shard.valid() {
		return errors.New("the tournament's definition is damaged")
	}
	return nil
}

func newerFormat(found int) error {
	return fmt.Errorf("this tournament is in format %d, and this referee reads up to format %d: use a newer referee", found, format)
}

type setting struct{ name, value string }

// settings lists what must be equal for matches to count together. Where files
// lie may differ between machines, so paths are not among it.
func (d *definition) settings() []setting {
	var options, hashes []string
	for _, key := range slices.Sorted(maps.Keys(d.Options)) {
		options = append(options, key+"="+d.Options[key])
	}
	for _, m := range d.Maps {
		hashes = append(hashes, m.Hash)
	}
	either := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	onOff := func(condition bool) string { return either(condition, "on", "off") }
	l := d.Limits
	return []setting{
		{"--game", d.Game}, {"the version of the rules", fmt.Sprint(d.Rules)},
		{"--map", strings.Join(hashes, " ")}, {"--set", cmp.Or(strings.Join(options, " "), "nothing")},
		{"--seed", fmt.Sprint(d.Seed)}, {"--players", fmt.Sprint(d.Players)}, {"--matches", fmt.Sprint(d.Matches)},
		{"--gauntlet", onOff(d.Gauntlet)}, {"--self-play", onOff(d.SelfPlay)}, {"--keep-seats", onOff(d.KeepSeats)},
		{"--timeout", l.Timeout.String()}, {"--start-timeout", l.StartTimeout.String()}, {"--grace", l.Grace.String()},
		{"--on-late", either(l.KillLate, "kill", "default")}, {"--sandbox", onOff(l.Sandbox)},
		{"--clock", either(l.FairClock, "fair", "wall")}, {"--cores", fmt.Sprint(l.Cores)},
		{"--io", either(l.Pipe, "pipe", "pty")}, {"--memory", fmt.Sprint(l.Memory, " bytes")},
	}
}

// settingChanges names each setting in which next differs.
func (d *definition) settingChanges(next *definition) []string {
	var changes []string
	others := next.settings()
	for i, s := range d.settings() {
		was, now := s.value, others[i].value
		if was == now {
			continue
		}
		if s.name == "--map" {
			if was, now = d.mapNames(), next.mapNames(); was == now {
				changes = append(changes, "the content of --map "+was+" has changed")
				continue
			}
		}
		changes = append(changes, fmt.Sprintf("%s is %s, not %s", s.name, was, now))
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
