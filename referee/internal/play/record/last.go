package record

import (
	"errors"
	"os"
	"path/filepath"
)

const maxLastRun = 32 << 20

// LastRunPath is where the last run is kept, in the user's cache folder.
func LastRunPath() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "referee", "last-run.jsonl"), err
}

// LastRun keeps a run's first matches for a bare `referee replay`. It never fails:
// what it cannot keep, it drops. The zero value is ready, and must be closed.
type LastRun struct {
	writer Writer
	full   bool
}

// Bounds says how much of the next match is wanted. It is less than for a record
// that was asked for, since this one is kept whether or not anyone wants it.
func (l *LastRun) Bounds() Bounds {
	if l.full {
		return Bounds{}
	}
	return Bounds{Stderr: Full.Stderr, Steps: 4 << 20}
}

// Add reports whether it kept the match.
func (l *LastRun) Add(m *Match) bool {
	before := l.writer.Size
	l.full = l.full || l.writer.File == nil && l.create() != nil || l.writer.Add(m) != nil
	if !l.full && l.writer.Size > maxLastRun {
		l.full = true
		_ = l.writer.File.Truncate(before) // it only takes room
	}
	return !l.full
}

// create moves a new file into place at once, so that referees that run side by
// side never write to the same one.
func (l *LastRun) create() error {
	path, err := LastRunPath()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		l.writer.File, err = os.CreateTemp(filepath.Dir(path), "last-run-*")
	}
	if err != nil {
		return err
	}
	if err := os.Rename(l.writer.File.Name(), path); err != nil {
		return errors.Join(err, os.Remove(l.writer.File.Name()))
	}
	return nil
}

// Close ends the record.
func (l *LastRun) Close() { _ = l.writer.File.Close() }
