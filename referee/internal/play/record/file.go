package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/play/match"
)

// LogName is the record inside a tournament's folder.
const LogName = "matches.jsonl"

// ErrTorn marks a last line that stops before its end, as when its writer was killed.
var ErrTorn = errors.New("the record is truncated: its last line is cut short")

// Encode returns the match as one line, with its newline.
func (m *Match) Encode() ([]byte, error) {
	line, err := json.Marshal(m)
	if err == nil && len(line) >= maxLine {
		err = fmt.Errorf("match %d is too long to store: a line of a record is limited to 64 MiB", m.Index)
	}
	return append(line, '\n'), err
}

// Decode reads one line of a record.
func Decode(line []byte) (*Match, error) {
	m := new(Match)
	err := json.Unmarshal(line, m)
	// Unmarshal fills what it can, so a newer format is named even if its shape has changed.
	switch {
	case m.Version > Version || m.Format > match.ResultFormat:
		return nil, fmt.Errorf("this record is in format %d, and this referee reads up to format %d: use a newer referee", max(m.Version, m.Format), Version)
	case err != nil:
		return nil, fmt.Errorf("this line is damaged, or is not a record: %w", err)
	case m.Version < 1 && m.Format > 0 && m.RawSteps == nil:
		return nil, errors.New("this is a result without its moves; `referee run --record FILE` writes a record")
	case m.Version < 1 || m.Format < 1 || m.RawSteps == nil || len(m.Players) == 0 || len(m.Players) != len(m.Spec.Seats),
		slices.ContainsFunc(m.Players, func(p match.Player) bool { return slices.Contains(p.Warnings, nil) }):
		return nil, errors.New("this line is damaged, or is not a record: some of its fields are missing")
	}
	return m, m.upgrade(line)
}

// Line is a line of a record, not yet decoded.
type Line struct {
	Number int
	Offset int64  // of its first byte
	Data   []byte // good until the next line is read
	Ended  bool   // by a newline
}

// Lines reads the lines that are not blank. Errors call the input by name.
func Lines(name string, r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		reader := bufio.NewReaderSize(r, 256<<10)
		var line Line
		for {
			line.Number, line.Offset, line.Data = line.Number+1, line.Offset+int64(len(line.Data)), line.Data[:0]
			err := bufio.ErrBufferFull
			for errors.Is(err, bufio.ErrBufferFull) && len(line.Data) <= maxLine {
				var chunk []byte
				chunk, err = reader.ReadSlice('\n')
				line.Data = append(line.Data, chunk...)
			}
			line.Ended = err == nil
			switch {
			case len(line.Data) > maxLine:
				yield(line, fmt.Errorf("%s:%d: a line of a record is limited to 64 MiB", name, line.Number))
				return
			case err != nil && !errors.Is(err, io.EOF):
				yield(line, err)
				return
			case len(bytes.TrimSpace(line.Data)) > 0 && !yield(line, nil), !line.Ended:
				return
			}
		}
	}
}

// File is the record that a path stands for: itself, or the log in a tournament's folder.
func File(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, LogName)
	}
	return path
}

// Read yields the matches of a record file, or of a tournament's folder. It
// stops after the first error, which names the file and line.
func Read(path string) iter.Seq2[*Match, error] {
	return func(yield func(*Match, error) bool) {
		path := File(path)
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close()
		for line, err := range Lines(path, file) {
			var m *Match
			if err == nil {
				m, err = decodeLine(path, line)
			}
			if !yield(m, err) || err != nil {
				return
			}
		}
	}
}

func decodeLine(path string, line Line) (*Match, error) {
	data := bytes.TrimPrefix(line.Data, []byte("\ufeff"))
	m, err := Decode(data)
	if err == nil {
		return m, nil
	}
	if !line.Ended && slices.Index(data, '{') == 0 && !json.Valid(data) {
		err = ErrTorn
	}
	return nil, fmt.Errorf("%s:%d: %w", path, line.Number, err)
}
