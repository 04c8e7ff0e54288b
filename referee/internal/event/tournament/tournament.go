// Package tournament plays a field of bots against each other, and keeps the matches in a folder.
//
// A [Request] is what the user asked for, and [Request.Run] plays it. In steps,
// [Request.Settle] checks it and fills in the defaults, [Open] starts or takes up the
// tournament, and [Tournament.Play] plays what is left of its schedule: a
// [schedule.RoundRobin], or the [schedule.Staged] of another system. [Load] reads
// folders without playing.
//
// A folder is an append-only log of records, and a copy of its definition: the
// settings, and each bot's label and hash. A stored match counts if the present
// schedule has it, among bots of the present hashes. Resuming, updating and merging
// shards are all that one rule, and nothing is ever deleted. A system's pairings
// follow from its results, so reading the log is also what rebuilds its rounds.
package tournament

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// shardSeed is the default where shards, which cannot ask each other, must agree.
const shardSeed = "1"

// Options say which tournament to play, beside the settings and the bots.
type Options struct {
	Style schedule.Style // checked
	Shard Shard

	System    *schedule.System // nil for a round robin
	SeedsFrom string           // the folder that seeds the system, if one does

	Out      string // the folder; "" stores nothing
	Update   bool   // the bots may differ from the folder's, and the matches be more
	ReadOnly bool   // the folder is read, but neither made nor changed

	Warn func(string)
}

// Plan resolves the values with a tournament's own defaults, for so many bots. Those
// of a folder that exists come first, so that the command which made it resumes it.
func (o *Options) Plan(values settings.Values, bots int) (*settings.Plan, error) {
	var stored *definition
	if f, err := openFolder(o.Out, func(string) {}); o.Out != "" && err == nil { // Open reports what is wrong with it
		defer f.log.Close()
		stored = f.def
	}
	givenMatches, varies := values.Has("matches"), stored == nil || stored.Format > 1
	if stored != nil {
		for _, name := range []string{"seed", "clock", "matches"} {
			values.Default(name, stored.plan().Definition()[name]...)
		}
	}
	if o.Shard != (Shard{}) {
		values.Default("seed", shardSeed)
	}
	if varies {
		values = values.WithVariedStarts()
	}
	o.Style.OwnStarts = o.Style.OwnStarts && varies && o.Style.Players > 1
	p, err := values.Resolve()
	if err == nil && o.System != nil {
		return p, o.planSystem(p, stored, bots, givenMatches)
	}
	if err == nil && !givenMatches && (stored == nil || o.Update && varies) {
		s := schedule.NewRoundRobin(o.Style, make([]string, bots), p.Seed)
		s.Maps, s.KeepSeats = len(p.Maps), p.KeepSeats
		if stored != nil && stored.System != nil { // whose ties are no guide
			p.Matches = 0
		}
		p.Matches = max(p.Matches, s.UsualRounds())
	}
	return p, err
}

// Tournament is a schedule and what has been played of it. The caller must Close it.
type Tournament struct {
	// Changes names what an update changes, if anything.
	Changes string

	plan     *settings.Plan
	bots     []build.Bot
	writer   *writer // nil if nothing is stored
	tally    *tally
	playing  map[int]schedule.Fixture // by index
	advanced func()
}

// Open starts a tournament among bots that have their hashes, or takes up the one in the folder.
func Open(p *settings.Plan, bots []build.Bot, o Options) (*Tournament, error) {
	t := &Tournament{plan: p, bots: slices.Clone(bots), playing: map[int]schedule.Fixture{}}
	for i, bot := range bots {
		if o.Out != "" && bot.Holds(o.Out) {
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

func (t *Tournament) takeUp(stored *folder, o Options) (err error) {
	d := define(t.plan, t.bots, o)
	if o.SeedsFrom != "" {
		if d.System.Seeds, err = seedsIn(o.SeedsFrom, d.positions(), o.Warn); err != nil {
			return err
		}
	}
	if stored.def != nil && stored.size > 0 { // a folder with no match has nothing to protect
		if err := t.follow(stored, d, o); err != nil {
			return err
		}
	}
	t.tally = newTally(d)
	if stored.size == 0 {
		return nil
	}
	return stored.read(o.Warn, t.tally.addStored)
}

// Close makes the stored matches durable, and frees the folder for another writer.
func (t *Tournament) Close() error {
	if t.writer == nil {
		return nil
	}
	return t.writer.close()
}

// Schedule is that of all shards together, or nil unless this is a round robin.
func (t *Tournament) Schedule() *schedule.RoundRobin {
	if all, ok := t.tally.agenda.(*roundRobin); ok {
		return all.RoundRobin
	}
	return nil
}

// Progress says how many of this shard's matches are played, and how many it has. In a system, the total may yet change.
func (t *Tournament) Progress() (done, total int) { return t.tally.agenda.progress() }

// System is nil in a round robin. A tie of its last stage has so many matches, before any extra pairs.
func (t *Tournament) System() (s *schedule.System, inTie int) { return t.tally.System, t.tally.inTie() }

// Round is the latest that has been paired, or nil in a round robin.
func (t *Tournament) Round() *schedule.Round {
	if s, ok := t.tally.agenda.(*staged); ok {
		return s.Rounds[len(s.Rounds)-1]
	}
	return nil
}

// Result gives the standings so far.
func (t *Tournament) Result() *Result {
	_, total := t.Progress()
	return t.tally.result(total)
}

// Play plays the matches that are left, and calls advanced after each.
func (t *Tournament) Play(ctx context.Context, p pool.Pool, advanced func()) error {
	t.advanced = advanced
	return schedule.Run(ctx, p, t)
}

// Next gives the shard's next match that is not stored.
func (t *Tournament) Next() (pool.Job, bool) {
	f, ok := t.tally.agenda.next()
	if !ok {
		return pool.Job{}, false
	}
	index := t.tally.indexFor(f.Number)
	t.playing[index] = f.Fixture
	return t.job(index, f.Fixture), true
}

func (t *Tournament) job(index int, f schedule.Fixture) pool.Job {
	job := schedule.Job(t.plan, index, t.tally.agenda.Seed(f), t.plan.Maps[f.Start%len(t.plan.Maps)], t.bots, f.Order)
	job.Keep = record.Brief
	return job
}

// Observe stores a match before it counts.
func (t *Tournament) Observe(m *record.Match) error {
	f := t.playing[m.Index]
	delete(t.playing, m.Index)
	if t.writer != nil {
		if err := t.writer.add(m, f.Start); err != nil {
			return fmt.Errorf("cannot store match %d: %w", m.Index, err)
		}
	}
	t.tally.agenda.accept(f, m)
	err := t.tally.count(m)
	t.advanced()
	return err
}
