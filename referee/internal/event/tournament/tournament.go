package tournament

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Options say which tournament to play, beside the plan and the bots.
type Options struct {
	Style Style // checked
	Shard Shard

	Out        string // the folder; "" stores nothing
	StoredSeed bool   // the folder's seed, if it has one, replaces the plan's
	Update     bool   // the bots may differ from the folder's
	ReadOnly   bool   // the folder is read, but neither made nor changed

	Warn func(string)
}

// Tournament is a schedule and what has been played of it. The caller must Close it.
type Tournament struct {
	// Changes names the bots in which an update differs from the folder, if any.
	Changes string

	plan   plan.Plan
	bots   []build.Bot
	writer *writer // nil if nothing is stored

	mu    sync.Mutex // between a pool's drawing specs and its handing back matches
	tally *tally
	done  int // of this shard
}

// Open starts a tournament among bots that have their hashes, or takes up the one in the folder.
func Open(p *plan.Plan, bots []build.Bot, o Options) (*Tournament, error) {
	t := &Tournament{plan: *p, bots: slices.Clone(bots)}
	for i, bot := range bots {
		if o.Out != "" && isAmongFiles(o.Out, bot) {
			return nil, fmt.Errorf("--out %s is inside the bot %s, which would change with every match: choose a folder elsewhere", o.Out, bot.Label)
		}
		if bot.Broken != "" { // so that it has changed once it builds, even if only the machine was mended
			t.bots[i].Hash = "broken-" + bot.Hash
		}
	}
	stored := new(folder)
	var err error
	if o.Out != "" && !o.ReadOnly {
		if t.writer, err = lockFolder(o.Out, o.Warn); err != nil {
			return nil, err
		}
		stored = t.writer.folder
	} else if _, missing := os.Stat(filepath.Join(o.Out, record.LogName)); o.Out != "" && missing == nil {
		if stored, err = openFolder(o.Out, o.Warn); err != nil {
			return nil, err
		}
		defer stored.log.Close()
	}
	if err = t.takeUp(stored, o); err == nil && t.writer != nil {
		err = t.writer.begin(t.tally.definition)
	}
	if err != nil {
		_ = t.Close()
		return nil, err
	}
	return t, nil
}

func isAmongFiles(dir string, bot build.Bot) bool {
	dir, err := filepath.Abs(dir)
	if err != nil || bot.Source == nil || bot.Source.Words[0].Path == "" {
		return false
	}
	folder := bot.Source.Words[0].Path
	return source.Within(dir, folder) && !strings.Contains(dir[len(folder):], "/.") // dot folders are not a bot's own
}

func (t *Tournament) takeUp(stored *folder, o Options) error {
	if stored.def != nil && o.StoredSeed {
		t.plan.Seed = stored.def.Seed
	}
	d := define(&t.plan, t.bots, o.Style, o.Shard)
	if stored.def != nil && stored.size > 0 { // a folder with no match has nothing to protect
		if err := t.follow(stored.def, d, o); err != nil {
			return err
		}
	}
	if t.tally = newTally(d); stored.size == 0 {
		return nil
	}
	err := stored.read(o.Warn, func(m *record.Match, place mark) error {
		t.tally.addStored(m, place.Start)
		return nil
	})
	t.done = t.tally.played.countIn(o.Shard)
	return err
}

// follow makes d the successor of the stored definition, if it may be.
func (t *Tournament) follow(stored, d *definition, o Options) error {
	changes := stored.settingChanges(d)
	if stored.Shard.String() != d.Shard.String() {
		changes = append(changes, fmt.Sprintf("--shard is %s, not %s", stored.Shard, d.Shard))
	}
	if changes != nil {
		return fmt.Errorf("%s holds a different tournament: there, %s; give the same flags to resume it, or another --out", o.Out, some(changes, "; "))
	}
	d.ID, d.FirstIndex = stored.ID, stored.FirstIndex
	if t.Changes = some(stored.botChanges(d), ", "); t.Changes == "" {
		return nil
	}
	if !o.Update {
		return fmt.Errorf("%s holds a tournament of other bots: %s; --update plays only the matches of new and changed bots", o.Out, t.Changes)
	}
	d.FirstIndex += newSchedule(stored).total()
	return nil
}

// Close makes the stored matches durable, and frees the folder for another writer.
func (t *Tournament) Close() error {
	if t.writer == nil {
		return nil
	}
	return t.writer.close()
}

// Seed is the seed in use.
func (t *Tournament) Seed() uint64 { return t.plan.Seed }

// Progress says how many of this shard's matches are played, and how many it has.
func (t *Tournament) Progress() (done, total int) {
	return t.done, t.tally.Shard.size(t.tally.total())
}

// Report gives the standings so far.
func (t *Tournament) Report() *Report {
	_, total := t.Progress()
	return t.tally.report(total)
}

func (t *Tournament) spec(place int) match.Spec {
	f := t.tally.at(place)
	return t.plan.Spec(t.tally.FirstIndex+place, t.plan.SeedAt(f.start), t.plan.Maps[f.start%len(t.plan.Maps)], t.bots, f.order)
}

func (t *Tournament) unplayed(yield func(match.Spec) bool) {
	shard := t.tally.Shard
	for place := shard.first(); ; place += shard.stride() {
		t.mu.Lock()
		place = t.tally.firstUnplayed(shard, place)
		t.mu.Unlock()
		if place >= t.tally.total() || !yield(t.spec(place)) {
			return
		}
	}
}

// Play plays the matches that are left, and stores each before it counts.
// Advanced gets the number that are done after each.
func (t *Tournament) Play(ctx context.Context, pool Pool, advanced func(done int)) error {
	return pool(ctx, t.unplayed, func(m *record.Match) error {
		place := m.Index - t.tally.FirstIndex
		f := t.tally.at(place)
		if t.writer != nil {
			if err := t.writer.add(m, f.start); err != nil {
				return fmt.Errorf("cannot store match %d: %w", m.Index, err)
			}
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		t.tally.add(m, place, f)
		t.done++
		advanced(t.done)
		return nil
	})
}
