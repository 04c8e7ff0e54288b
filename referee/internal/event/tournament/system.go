package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/settings"
	"botmatch/referee/typo"
)

const usualAdvance, usualExtraPairs = 2, 5

// systemsOf lists the systems that a setting applies to, where that is not all.
var systemsOf = map[string][]string{
	"gauntlet": {schedule.AllPlayAll}, "self-play": {schedule.AllPlayAll},
	"rounds": {schedule.Swiss, schedule.Knockout}, "groups": {schedule.Groups},
	"double": knockouts, "seeding": knockouts, "advance": knockouts, "stage-matches": knockouts, "extra-pairs": knockouts,
}

var knockouts = []string{schedule.Knockout, schedule.Groups}

// systemName allows for [Request.SwissAbove].
func (r Request) systemName(g *game.Game, bots int) string {
	if r.Own.has("system") {
		return r.Own["system"].Text
	}
	inTwos := r.Own.number("players", max(g.MinPlayers, g.UsualPlayers)) == 2
	if r.SwissAbove > 0 && bots > r.SwissAbove && inTwos && r.refuseMisfits(schedule.Swiss) == nil {
		return schedule.Swiss
	}
	return schedule.AllPlayAll
}

// refuseMisfits objects to a setting that the system would ignore.
func (r Request) refuseMisfits(system string) error {
	for _, s := range Settings {
		given := r.Own.has(s.Name) && (s.Type != settings.Switch || r.Own.on(s.Name))
		if fits := systemsOf[s.Name]; given && fits != nil && !slices.Contains(fits, system) {
			return fmt.Errorf("--%s is for --system %s, and this is --system %s", s.Name, strings.Join(fits, " or "), system)
		}
	}
	keepsSeats := slices.ContainsFunc(r.Shared["keep-seats"], func(v settings.Value) bool { return v.Text == "true" })
	switch {
	case system == schedule.AllPlayAll:
	case keepsSeats:
		return fmt.Errorf("--keep-seats is for a round robin: in --system %s a tie is played in pairs of matches, with the seats swapped", system)
	case r.Shard != (Shard{}):
		return fmt.Errorf("--shard is for a round robin: in --system %s each round needs all the results of the last; --cluster spreads it over machines", system)
	}
	return nil
}

// system fills in the defaults that depend only on the number of bots. [Options.Plan] does the rest.
func (r Request) system(name string, bots int) (s *schedule.System, seedsFrom string, err error) {
	s = &schedule.System{Name: name, Rounds: r.Own.number("rounds", 0), StageMatches: r.Own.number("stage-matches", 0)}
	if name != schedule.Swiss {
		s.Double, s.ExtraPairs, s.Advance = r.Own.on("double"), r.Own.number("extra-pairs", usualExtraPairs), r.Own.number("advance", bots)
		s.Seeding, seedsFrom, err = r.seeding()
	}
	if name == schedule.Groups {
		s.Groups, s.Advance = r.Own.number("groups", schedule.UsualGroups(bots)), r.Own.number("advance", usualAdvance)
	}
	switch {
	case err != nil:
	case r.Own.number("rounds", 1) == 0 || r.Own.number("stage-matches", 1) == 0:
		err = errors.New("--rounds and --stage-matches cannot be 0")
	case name == schedule.Groups && (s.Seeding == schedule.Swiss || s.Seeding == schedule.AllPlayAll):
		err = fmt.Errorf("groups are the first stage, so they cannot follow --seeding %s: play that with --out DIR, and then give --seeding DIR", s.Seeding)
	case r.Own.has("rounds") && !s.HasSwiss():
		err = errors.New("--rounds counts Swiss rounds, so a knockout takes it only with --seeding swiss")
	case r.Own.has("stage-matches") && !s.HasFirstStage():
		err = errors.New("--stage-matches needs a first stage: --seeding swiss, --seeding round-robin or --system groups")
	case s.Advance < bots && !s.HasFirstStage() && s.Seeding == schedule.ByLot:
		err = errors.New("--advance would put bots out by lot, with no match played: give --seeding swiss, round-robin or a folder")
	}
	return s, seedsFrom, err
}

func (r Request) seeding() (kind, folder string, err error) {
	given, kinds := r.Own["seeding"], []string{schedule.ByLot, schedule.AsListed, schedule.Swiss, schedule.AllPlayAll}
	if !r.Own.has("seeding") || slices.Contains(kinds, given.Text) {
		return cmp.Or(given.Text, schedule.ByLot), "", nil
	}
	info, err := os.Stat(given.Path())
	if err != nil {
		return "", "", fmt.Errorf("--seeding: there is no such folder, and %w", typo.Unknown("seeding", given.Text, kinds))
	}
	if out, _ := os.Stat(r.Out); os.SameFile(info, out) {
		return "", "", fmt.Errorf("--seeding and --out are both %s: the knockout needs a folder of its own", r.Out)
	}
	return schedule.ByFolder, given.Path(), nil
}

// planSystem fills in the rounds and the lengths of ties, where they were not given.
// Those of a stored tournament of the same kind stand, but that an update may raise them.
func (o *Options) planSystem(p *settings.Plan, stored *definition, bots int, givenMatches bool) error {
	s := o.System
	var before schedule.System
	matchesBefore := 0
	if stored != nil && stored.System != nil && stored.System.Name == s.Name {
		before, matchesBefore = *stored.System, stored.Matches
	}
	choose := func(stored, usual int) int {
		if o.Update || stored == 0 {
			return max(stored, usual)
		}
		return stored
	}
	if s.HasSwiss() && s.Rounds == 0 {
		s.Rounds = min(choose(before.Rounds, schedule.UsualSwissRounds(bots)), schedule.MostRounds(bots))
	}
	stage, last := s.UsualMatches(bots, len(p.Maps))
	if s.Name == schedule.Swiss {
		last = stage
	}
	if givenMatches {
		stage = p.Matches
	} else {
		p.Matches = choose(matchesBefore, last)
	}
	if s.HasFirstStage() && s.StageMatches == 0 {
		s.StageMatches = choose(before.StageMatches, stage)
	}
	return s.Check(bots, len(p.Maps), p.Matches)
}

// seedsIn orders the bots as a finished tournament ranked them. A bot is known by its label.
func seedsIn(dir string, positions map[string]int, warn func(string)) (seeds []int, err error) {
	earlier, err := Load([]string{dir}, warn, nil)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--seeding: %w", err)
	case earlier.Matches < earlier.Planned:
		return nil, fmt.Errorf("--seeding: %s has only %d of its %d matches; finish it first", dir, earlier.Matches, earlier.Planned)
	case earlier.Nobody:
		return nil, fmt.Errorf("--seeding: no bot could play in %s, so it ranks nobody", dir)
	}
	unseeded := maps.Clone(positions)
	for _, row := range earlier.Rows {
		if position, ok := positions[row.Label]; ok {
			seeds = append(seeds, position)
			delete(unseeded, row.Label)
		}
	}
	if seeds == nil {
		return nil, fmt.Errorf("--seeding: none of these bots played in %s; a bot is known by its label", dir)
	}
	if len(unseeded) > 0 {
		warn(fmt.Sprintf("seeded last, since %s does not rank them: %s", dir, some(slices.Sorted(maps.Keys(unseeded)), ", ")))
	}
	return seeds, nil
}
