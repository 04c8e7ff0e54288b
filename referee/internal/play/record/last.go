package record

import (
	"os"
	"path/filepath"
)

// lastBounds limits a match of the last run, which is kept whether or not anyone wants it.
var lastBounds = Bounds{Stderr: Full.Stderr, Steps: 4 << 20}

const maxLastRun = 32 << 20

// LastRunPath is where the last run is kept, in the user's cache folder.
func LastRunPath() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "referee", "last-run.jsonl"), err
}

// lastRun keeps a run's first matches for a bare `referee replay`. It never
// fails: what it cannot keep, it drops. The zero value is ready to use.
type lastRun struct {
	file *os.File
	size int
	full bool
}

// add keeps a match, and reports whether there may be room for more.
func (l *lastRun) add(m *Match) bool {
	if l.full || l.file == nil && !l.create() {
		l.full = true
		return false
	}
	line, err := m.Encode()
	if l.full = err != nil || l.size+len(line) > maxLastRun; l.full {
		return false
	}
	if _, err := l.file.Write(line); err != nil {
		_ = l.file.Truncate(int64(l.size))
		l.full = true
		return false
	}
	l.size += len(line)
	return true
}

// create makes a new file and moves it into place, so that referees that run
// side by side never write to the same one.
func (l *lastRun) create() bool {
	path, err := LastRunPath()
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return false
	}
	file, err := os.CreateTemp(filepath.Dir(path), "last-run-*")
	if err != nil {
		return false
	}
	if os.Rename(file.Name(), path) != nil {
		_, _ = file.Close(), os.Remove(file.Name())
		return false
	}
	l.file = file
	return true
}

func (l *lastRun) close() {
	if l.file != nil {
		_ = l.file.Close()
	}
}
