package tournament

import (
	"cmp"
	"fmt"
	"slices"

	"botmatch/referee/internal/play/record"
)

// Load merges stored folders, which may be shards of one tournament and may
// still be growing. Unless each is nil, it gets every match that counts, once,
// with its players' Bot set to their positions among the present bots. It also takes
// the folders of a suite's records.
func Load(dirs []string, warn func(string), each func(*record.Match) error) (*Result, error) {
	if !slices.ContainsFunc(dirs, func(dir string) bool { return looseRecords(dir) == nil }) {
		var paths []string
		for _, dir := range dirs {
			paths = append(paths, looseRecords(dir)...)
		}
		return loadLoose(paths, each)
	}
	var merged *tally
	var firstDir string
	given := map[Shard]bool{}
	parts := 0
	load := func(dir string) error {
		f, err := openFolder(dir, warn)
		if err != nil {
			return err
		}
		defer f.log.Close()
		if f.def == nil {
			return f.read(warn, nil) // which objects to any line
		}
		if merged == nil {
			merged, firstDir = newTally(f.def), dir
			merged.counted = each
		}
		if f.def.System != nil && len(dirs) > 1 {
			return fmt.Errorf("%s holds a tournament of --system %s, which has no shards to merge: report it by itself", dir, f.def.System.Name)
		}
		changes := merged.settingChanges(f.def)
		if changes == nil {
			changes = merged.botChanges(f.def)
		}
		if changes != nil {
			return fmt.Errorf("%s and %s hold different tournaments, which cannot be merged: %s", firstDir, dir, some(changes, "; "))
		}
		given[f.def.Shard], parts = true, cmp.Or(parts, f.def.Shard.N)
		return f.read(warn, merged.addStored)
	}
	for _, dir := range dirs {
		if err := load(dir); err != nil {
			return nil, err
		}
	}
	if merged == nil {
		return new(Result), nil
	}
	all, ok := merged.agenda.(*roundRobin)
	if !ok {
		_, total := merged.agenda.progress()
		return merged.result(total), nil
	}
	total := all.Len()
	result := merged.result(total)
	for k := 1; k <= parts; k++ {
		if shard := (Shard{k, parts}); !given[shard] && all.firstUnplayed(shard, shard.first()) < total {
			result.MissingShards = append(result.MissingShards, shard)
		}
	}
	return result, nil
}
