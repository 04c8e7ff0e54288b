package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/text/escape"
)

// Session is one run of some cases. Call Prepare, and then Play.
type Session struct {
	Pool     pool.Pool
	Cases    []*Case
	Graded   []string  // bots that take the first place in turn, as they were typed
	Update   bool      // write the golden files
	Records  string    // a folder for a record of each case, or ""
	Progress io.Writer // for news of builds
	Command  []string  // that started it, for a failure to say how to write a golden file

	// Observe, unless it is nil, is told each match in order, with its outcome so far.
	Observe func(*Outcome, *record.Match) error

	// LeftOut names the graded bots that this machine cannot run, which are not judged. Prepare sets it.
	LeftOut error

	trials   []*trial
	resolved map[string][]build.Bot
}

// Prepare finds and builds every bot, and reads the golden files. Only a graded
// bot, or one that is expected to, may fail to build.
func (s *Session) Prepare(ctx context.Context) error {
	if s.Update && len(s.Graded) > 1 {
		return errors.New("--update writes the moves of one bot, and --bot names several")
	}
	s.resolved = map[string][]build.Bot{}
	rows := make([][]*trial, max(1, len(s.Graded)))
	for _, c := range s.Cases {
		var golden []transcript
		tables, err := s.tables(ctx, c)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", c.Suite, c.Line, err)
		}
		if c.Expect.Golden != "" {
			if golden, err = readGolden(c.Expect.Golden); err != nil {
				return err
			}
		}
		for i, bots := range tables {
			for seat, bot := range bots {
				// A graded bot that cannot be told of the match loses it.
				if err := c.Plan.Admit(bot, len(bots)); err != nil && (seat > 0 || s.Graded == nil) {
					return fmt.Errorf("%s:%d: %w", c.Suite, c.Line, err)
				}
			}
			t := newTrial(c, bots, s.Graded != nil, golden)
			t.update = s.updateCommand(c)
			rows[i] = append(rows[i], t)
		}
	}
	s.trials = slices.Concat(rows...)
	s.assignGoldenFiles()
	return s.assignRecords()
}

// updateCommand keeps the session's flags, which decide the moves and which files are written.
func (s *Session) updateCommand(c *Case) string {
	words := s.Command
	if len(s.Graded) > 1 { // the file is then that of the suite's own bot
		words = []string{"referee", "test", c.Suite}
	}
	if s.Update {
		return escape.Shell(words...)
	}
	flagsEnd := len(words)
	if i := slices.Index(words, "--"); i >= 0 {
		flagsEnd = i
	}
	return escape.Shell(slices.Concat(words[:flagsEnd], []string{"--update"}, words[flagsEnd:])...)
}

// tables returns the bots of a case, once for each bot under test.
func (s *Session) tables(ctx context.Context, c *Case) ([][]build.Bot, error) {
	if s.Graded == nil && c.Expect.Fault != match.FaultBuild {
		bots, err := s.resolve(ctx, c, c.Bots, build.Options{Dir: c.Dir})
		return [][]build.Bot{bots}, err
	}
	opponents, err := s.resolve(ctx, c, c.Bots[1:], build.Options{Dir: c.Dir})
	if err != nil {
		return nil, err
	}
	args, options := s.Graded, build.Options{KeepBroken: true}
	if args == nil {
		args, options.Dir = c.Bots[:1], c.Dir
	}
	tested, err := s.resolve(ctx, c, args, options)
	if err == nil {
		if tested, s.LeftOut = build.SetAside(tested); tested == nil {
			err = s.LeftOut
		}
	}
	tables := make([][]build.Bot, len(tested))
	for i, bot := range tested {
		tables[i] = append([]build.Bot{bot}, opponents...)
		labels := uniqueNames{}
		for j := range tables[i] {
			tables[i][j].Label = labels.claim(tables[i][j].Label, "#")
		}
	}
	return tables, err
}

// resolve remembers its answers, since many cases name the same bots.
func (s *Session) resolve(ctx context.Context, c *Case, args []string, options build.Options) (bots []build.Bot, err error) {
	if len(args) == 0 {
		return nil, nil
	}
	key := fmt.Sprintf("%q %q %t %t %d %q", args, options.Dir, options.KeepBroken, c.Plan.Limits.Sandbox, c.Plan.Limits.Memory, c.Plan.Allow)
	if bots, ok := s.resolved[key]; ok {
		return bots, nil
	}
	options.Progress = s.Progress
	if bots, err = s.Pool.Enter(ctx, args, c.Plan.Conditions, options); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(bots, func(bot build.Bot) bool { return bot.Human }) {
		return nil, match.ErrNoPerson
	}
	s.resolved[key] = bots
	return bots, nil
}

// assignGoldenFiles lets the first case that names a file write it. Any other
// is compared with what that one wrote.
func (s *Session) assignGoldenFiles() {
	written := map[string]bool{}
	for _, t := range s.trials {
		if path := t.Case.Expect.Golden; s.Update && path != "" {
			t.writesGolden, t.rereadsGolden = !written[absolute(path)], written[absolute(path)]
			written[absolute(path)] = true
		}
	}
}

func (s *Session) assignRecords() error {
	if s.Records == "" {
		return nil
	}
	if err := os.MkdirAll(s.Records, 0o777); err != nil {
		return fmt.Errorf("--records: %w", err)
	}
	names := uniqueNames{}
	for _, t := range s.trials {
		name := slug(suiteName(t.Case.Suite)) + "." + slug(t.Case.Name)
		if t.graded {
			name = slug(t.Bot) + "." + name
		}
		t.Record = filepath.Join(s.Records, names.claim(name, "-")+".jsonl")
	}
	s.Pool.Hide(s.Records)
	return nil
}

func suiteName(path string) string { return strings.TrimSuffix(filepath.Base(path), Extension) }

// slug makes a part of a file's name that every file system and shell takes.
func slug(name string) string {
	const longest = 64 // bytes, so that three fit in a name
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if name = strings.Join(words, "-"); name == "" {
		return "_"
	}
	return strings.ToValidUTF8(name[:min(len(name), longest)], "")
}

// Play plays the matches of all the cases in parallel, and hands over the
// outcomes in order: bot by bot, and for each bot case by case.
func (s *Session) Play(ctx context.Context, done func(*Outcome) error) error {
	left := s.trials
	list := schedule.NewList(s.Jobs, func(m *record.Match) error {
		t := left[0]
		if s.Observe != nil {
			if err := s.Observe(&t.Outcome, m); err != nil {
				return err
			}
		}
		if err := t.add(m); err != nil || t.Matches < t.series().Len() {
			return err
		}
		if err := t.finish(); err != nil {
			return err
		}
		left = left[1:]
		return done(&t.Outcome)
	})
	defer list.Stop()
	return schedule.RunInOrder(ctx, s.Pool, list)
}

// Jobs yields the matches that Play plays.
func (s *Session) Jobs(yield func(pool.Job) bool) {
	for _, t := range s.trials {
		for index := range t.series().Len() {
			job := t.series().At(index)
			if t.Record != "" || t.Case.Expect.Golden != "" {
				job.Keep = record.Full
			}
			if !yield(job) {
				return
			}
		}
	}
}
