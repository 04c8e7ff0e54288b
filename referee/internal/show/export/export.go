// Package export writes records as data, with one row for each decision of a bot.
//
// A record holds moves and no positions, so an [Exporter] replays each match, and pairs
// every request with the step that answered it. It holds one match and one turn's rows at a time.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/typo"
)

// maxLabels bounds how many labels are remembered, for the message about one that is missing.
const maxLabels = 1000

// Exporter says which decisions are wanted, and in what form.
type Exporter struct {
	Format  string   // one of [Formats]
	Bots    []string // labels; with none, all
	Results []string // of [Results]; with none, all
	Warn    func(string)

	rows   rowWriter
	labels map[string]bool
}

// Write exports records and folders of them, in order. The rows before an error are written whole.
func (e *Exporter) Write(ctx context.Context, w io.Writer, paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: there is no such record", path)
		}
	}
	e.rows, e.labels = newRowWriter(e.Format, w), map[string]bool{}
	for _, path := range paths {
		if err := e.writePath(ctx, path); err != nil {
			_ = e.rows.flush() // it may fail for the same reason
			return err
		}
	}
	for _, label := range e.Bots {
		if !e.labels[label] {
			return errors.Join(e.rows.flush(), typo.Unknown("bot", label, slices.Sorted(maps.Keys(e.labels))))
		}
	}
	return e.rows.flush()
}

func (e *Exporter) writePath(ctx context.Context, path string) error {
	file := record.File(path)
	inFolder, empty := file != path, true
	if _, err := os.Stat(file); inFolder && errors.Is(err, fs.ErrNotExist) {
		return e.writeLoose(ctx, path)
	}
	write := func(m *record.Match) error {
		if err := e.writeMatch(path, m); err != nil {
			return fmt.Errorf("%s: match %d: %w", path, m.Index, err)
		}
		return context.Cause(ctx)
	}
	for m, err := range record.Read(file) {
		switch {
		case errors.Is(err, record.ErrTorn) && inFolder: // it may be being written just now
			e.Warn(err.Error() + ", and is left out")
			return nil
		case err != nil:
			return err
		case inFolder && empty && m.Tournament != nil: // its log also has matches that no longer count
			_, err = tournament.Load([]string{path}, e.Warn, write)
			return err
		}
		empty = false
		if err := write(m); err != nil {
			return err
		}
	}
	if empty {
		return fmt.Errorf("%s is empty: it holds no match", file)
	}
	return nil
}

// writeLoose exports a folder that has no log, such as a suite's records.
func (e *Exporter) writeLoose(ctx context.Context, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return entry.IsDir() || filepath.Ext(entry.Name()) != filepath.Ext(record.LogName)
	})
	if len(entries) == 0 {
		return fmt.Errorf("%s holds no record: it has no .jsonl file", dir)
	}
	for _, entry := range entries {
		if err := e.writePath(ctx, filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
