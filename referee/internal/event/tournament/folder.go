package tournament

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"botmatch/referee/internal/play/record"
)

// definitionName is a copy of the present definition. The log has it too, from
// the first match that is played under it.
const definitionName = "tournament.json"

// batchSize is how many bytes of lines are decoded at a time.
const batchSize = 1 << 20

// mark is a line's "tournament" field.
type mark struct {
	Format     int         `json:"format"`
	ID         string      `json:"id"`
	Start      int         `json:"start"`
	Definition *definition `json:"definition,omitempty"` // on the first line of each run
}

// folder is a stored tournament, as it was when it was opened.
type folder struct {
	dir  string
	log  *os.File
	size int64       // of the log; reading it leaves out a torn last line
	def  *definition // nil if it has none yet
}

// openFolder opens a folder, or the log in it, for reading. The caller closes the log.
func openFolder(dir string, warn func(string)) (*folder, error) {
	path := filepath.Join(dir, record.LogName)
	if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() {
		dir, path = filepath.Dir(dir), dir
	}
	log, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a tournament's folder: there is no %s; `referee tournament --out DIR` writes one", dir, path)
	} else if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, log: log}
	if err := f.inspect(warn); err != nil {
		log.Close()
		return nil, err
	}
	return f, nil
}

// inspect finds the log's size and the definition.
func (f *folder) inspect(warn func(string)) error {
	info, err := f.log.Stat()
	if err != nil {
		return err
	}
	f.size = info.Size()
	path := filepath.Join(f.dir, definitionName)
	if data, err := os.ReadFile(path); err == nil && filepath.Base(f.log.Name()) == record.LogName {
		d := new(definition)
		if err = json.Unmarshal(data, d); d.Format > format {
			return fmt.Errorf("%s: %w", path, newerFormat(d.Format))
		} else if err == nil && d.check() == nil {
			f.def = d
			return nil
		}
		warn(path + " is damaged, so the definition is taken from the log")
	}
	for line, err := range record.Lines(f.log.Name(), io.NewSectionReader(f.log, 0, f.size)) {
		if err != nil {
			return err
		}
		if bytes.Contains(line.Data, []byte(`"definition"`)) {
			if s := decode(line); s.err == nil && s.mark.Definition != nil {
				f.def = s.mark.Definition
			}
		}
	}
	return nil
}

// reader is given a stored match, the start that it was played on, and its line.
type reader func(m *record.Match, start int, where extent) error

// extent is a line of a log that is still open.
type extent struct {
	log    *os.File
	offset int64
	size   int
}

// read decodes the line again.
func (e extent) read() (*record.Match, error) {
	data := make([]byte, e.size)
	if _, err := e.log.ReadAt(data, e.offset); err != nil {
		return nil, err
	}
	s := decode(record.Line{Data: data})
	return s.match, s.err
}

// read calls each for every line, in order, having decoded them on all cores.
func (f *folder) read(warn func(string), each reader) error {
	var batch []stored
	size := 0
	flush := func() error {
		var group sync.WaitGroup
		cores := runtime.GOMAXPROCS(0)
		for core := range cores {
			group.Go(func() {
				for i := core; i < len(batch); i += cores {
					batch[i] = decode(batch[i].line)
				}
			})
		}
		group.Wait()
		for _, s := range batch {
			if err := f.deliver(s, warn, each); err != nil {
				return err
			}
		}
		batch, size = batch[:0], 0
		return nil
	}
	for line, err := range record.Lines(f.log.Name(), io.NewSectionReader(f.log, 0, f.size)) {
		if err != nil {
			return errors.Join(flush(), err)
		}
		line.Data = bytes.Clone(line.Data)
		if batch, size = append(batch, stored{line: line}), size+len(line.Data); size >= batchSize {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

func (f *folder) deliver(s stored, warn func(string), each reader) error {
	switch {
	case s.err != nil && isTorn(s.line):
		f.size = s.line.Offset
		warn(fmt.Sprintf("%s:%d: the last line is torn, as when its writer is stopped halfway, and is dropped", f.log.Name(), s.line.Number))
		return nil
	case s.err != nil:
	case f.def == nil:
		s.err = errors.New("no line of this log defines its tournament: its first line is missing")
	case s.mark.ID != f.def.ID:
		s.err = errors.New("this match belongs to a different tournament from the folder's")
	default:
		return each(s.match, s.mark.Start, extent{f.log, s.line.Offset, len(s.line.Data)})
	}
	return fmt.Errorf("%s:%d: %w", f.log.Name(), s.line.Number, s.err)
}

// isTorn is false for a line that begins with a whole value, such as a log that
// has lost its newlines: dropping that would lose matches.
func isTorn(line record.Line) bool {
	return !line.Ended && json.NewDecoder(bytes.NewReader(line.Data)).Decode(new(json.RawMessage)) != nil
}
