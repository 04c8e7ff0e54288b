package tournament

import (
	"fmt"
	"maps"
	"slices"

	"botmatch/referee/internal/event/schedule"
)

// follow makes d the successor of the folder's definition, if it may be.
func (t *Tournament) follow(f *folder, d *definition, o Options) error {
	stored := *f.def
	updates := slices.Concat(stored.botChanges(d), stored.systemChanges(d))
	if d.Matches > stored.Matches {
		updates = append(updates, fmt.Sprintf("--matches rises from %d to %d", stored.Matches, d.Matches))
		stored.Matches = d.Matches
	} else if stored.systemName() != d.systemName() {
		stored.Matches = d.Matches
	}
	changes := stored.settingChanges(d)
	if stored.Shard.String() != d.Shard.String() {
		changes = append(changes, fmt.Sprintf("--shard is %s, not %s", stored.Shard, d.Shard))
	}
	if stored.Format == 1 && d.System != nil {
		changes = stored.systemChanges(d)
	}
	if d.System == nil {
		d.Format = stored.Format
	}
	d.ID, d.FirstIndex, t.Changes = stored.ID, stored.FirstIndex, some(updates, ", ")
	switch {
	case changes != nil:
		return fmt.Errorf("%s holds a different tournament: there, %s; give the same flags to resume it, or another --out", o.Out, some(changes, "; "))
	case updates != nil && !o.Update && stored.systemName() != d.systemName():
		return fmt.Errorf("%s holds a different tournament: there, --system is %s, not %s; give the same flags to resume it, another --out, or --update to change its system", o.Out, stored.systemName(), d.systemName())
	case updates != nil && !o.Update:
		return fmt.Errorf("%s holds an earlier state of this tournament: %s; --update plays only the matches that are new", o.Out, t.Changes)
	case updates != nil:
		return update(f, d, o.Warn)
	case d.System != nil:
		d.System.Kept = stored.System.Kept
	}
	return nil
}

// update numbers d's matches after the folder's. From Swiss to Swiss it keeps the pairings
// of the bots that are unchanged, since one new result would otherwise move nearly all.
func update(f *folder, d *definition, warn func(string)) error {
	if f.def.System == nil {
		d.FirstIndex += f.def.roundRobin().Len()
		return nil
	}
	before := newTally(f.def)
	if err := f.read(warn, before.addStored); err != nil {
		return err
	}
	d.FirstIndex = before.beyond
	if f.def.systemName() != schedule.Swiss || d.systemName() != schedule.Swiss {
		return nil
	}
	now := map[version]int{}
	for position, bot := range d.Bots {
		now[bot] = position
	}
	pairings := before.agenda.(*staged).Pairings()
	kept := make([][][2]int, len(pairings))
	for round, pairs := range pairings {
		for _, pair := range pairs {
			a, hasA := now[f.def.Bots[pair[0]]]
			b, hasB := now[f.def.Bots[pair[1]]]
			if hasA && hasB {
				kept[round] = append(kept[round], [2]int{a, b})
				d.System.Kept = kept
			}
		}
	}
	return nil
}

func (d *definition) systemName() string {
	if d.System == nil {
		return schedule.AllPlayAll
	}
	return d.System.Name
}

// systemChanges names each of the system's settings in which next differs.
func (d *definition) systemChanges(next *definition) (changes []string) {
	if d.systemName() != next.systemName() {
		return []string{fmt.Sprintf("--system goes from %s to %s", d.systemName(), next.systemName())}
	} else if d.System == nil {
		return nil
	}
	before, after := spell(d.System), spell(next.System)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if before[name] != after[name] {
			changes = append(changes, fmt.Sprintf("--%s goes from %v to %v", name, before[name], after[name]))
		}
	}
	if !slices.Equal(d.System.Seeds, next.System.Seeds) {
		changes = append(changes, "the seeds have changed")
	}
	return changes
}

func spell(s *schedule.System) map[string]any {
	return map[string]any{
		"seeding": s.Seeding, "double": s.Double, "rounds": s.Rounds, "groups": s.Groups,
		"advance": s.Advance, "stage-matches": s.StageMatches, "extra-pairs": s.ExtraPairs,
	}
}
