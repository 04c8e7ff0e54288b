package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"botmatch/referee/internal/play/record"
)

// syncGap bounds what a power cut can take. A killed process loses nothing.
const syncGap = 5 * time.Second

// writer is the one process that may add to a folder. The lock is on the
// log itself and ends with the process, so it is never left behind.
type writer struct {
	*folder
	lock      *flock.Flock
	announced bool
	synced    time.Time
}

// lockFolder makes the folder if need be. The caller closes the writer.
func lockFolder(dir string, warn func(string)) (*writer, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	log, err := os.OpenFile(filepath.Join(dir, record.LogName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	w := &writer{folder: &folder{dir: dir, log: log}, lock: flock.New(log.Name(), flock.SetFlag(os.O_RDWR)), synced: time.Now()}
	locked, err := w.lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("%s is in use: another referee is writing to it, and a folder takes one writer at a time", dir)
	} else {
		if err != nil {
			warn(fmt.Sprintf("%s cannot be locked (%v), so see that only one referee writes to it", dir, err))
		}
		err = w.inspect(warn)
	}
	if err != nil {
		_ = w.close()
		return nil, err
	}
	return w, nil
}

// begin stores the definition, and leaves the log, which has been read, at the start of a line.
func (w *writer) begin(d *definition) error {
	w.def = d
	if info, err := w.log.Stat(); err == nil && info.Size() > w.size {
		if err := w.log.Truncate(w.size); err != nil {
			return err
		}
	}
	var last [1]byte
	if _, err := w.log.ReadAt(last[:], w.size-1); err == nil && last[0] != '\n' {
		if err := w.write([]byte{'\n'}); err != nil {
			return err
		}
	}
	data, err := json.MarshalIndent(d, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(w.dir, definitionName), append(data, '\n'), 0o666)
}

func (w *writer) add(m *record.Match, start int) (err error) {
	place := mark{Format: w.def.Format, ID: w.def.ID, Start: start}
	if !w.announced {
		place.Definition, w.announced = w.def, true
	}
	if m.Tournament, err = json.Marshal(place); err != nil {
		return err
	}
	line, err := m.Encode()
	if err != nil {
		return err
	}
	if err = w.write(line); err == nil && time.Since(w.synced) > syncGap {
		err, w.synced = w.log.Sync(), time.Now()
	}
	return err
}

// write adds all of the data, or none.
func (w *writer) write(data []byte) error {
	if _, err := w.log.Write(data); err != nil {
		_ = w.log.Truncate(w.size) // failing that, the next reader drops the torn line
		return fmt.Errorf("%w; the matches before it are kept, and the same command resumes", err)
	}
	w.size += int64(len(data))
	return nil
}

func (w *writer) close() error { return errors.Join(w.log.Sync(), w.log.Close(), w.lock.Close()) }
