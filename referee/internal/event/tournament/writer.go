package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"botmatch/referee/internal/play/record"
)

// syncGap bounds what a power cut can take. A killed process loses nothing.
const syncGap = 5 * time.Second

// writer is the one process that may add to a folder. The lock goes with the
// log's descriptor, so it is never left behind.
type writer struct {
	*folder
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
	w := &writer{folder: &folder{dir: dir, log: log}, synced: time.Now()}
	if err = syscall.Flock(int(log.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		err = fmt.Errorf("%s is in use: another referee is writing to it, and a folder takes one writer at a time", dir)
	} else {
		if err != nil {
			warn(fmt.Sprintf("%s cannot be locked (%v), so see that only one referee writes to it", dir, err))
		}
		err = w.inspect(warn)
	}
	if err != nil {
		log.Close()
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
	path := filepath.Join(w.dir, definitionName)
	defer os.Remove(path + ".new")
	if err := os.WriteFile(path+".new", append(data, '\n'), 0o666); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func (w *writer) add(m *record.Match, start int) (err error) {
	place := mark{Format: format, ID: w.def.ID, Start: start}
	if !w.announced {
		place.Definition, w.announced = w.def, true
	}
	if m.Tournament, err = json.Marshal(place); err != nil {
		return err
	}
	hideOwnPaths(m)
	line, err := m.Encode()
	if err != nil {
		return err
	}
	if err = w.write(line); err == nil && time.Since(w.synced) > syncGap {
		err, w.synced = w.log.Sync(), time.Now()
	}
	return err
}

// hideOwnPaths stores a bot as it was typed if its command names more of this
// machine, as that of a build does. A folder is made to be handed on.
func hideOwnPaths(m *record.Match) {
	for i := range m.Spec.Seats {
		seat := &m.Spec.Seats[i]
		if slices.ContainsFunc(seat.Command, func(word string) bool { return filepath.IsAbs(word) && !strings.Contains(seat.Arg, word) }) {
			seat.Command, m.Players[i].Command = []string{seat.Arg}, []string{seat.Arg}
		}
	}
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

func (w *writer) close() error { return errors.Join(w.log.Sync(), w.log.Close()) }
