package record

import (
	"fmt"
	"os"
)

// Writer adds matches to a record, each whole or not at all.
type Writer struct {
	File *os.File // positioned at Size, or appending
	Size int64    // of what is kept; at 0, the first match replaces any old content
}

// Create finds out, before any play, whether a record can be written. An existing
// one keeps its content until there is a match to replace it with. The caller closes the file.
func Create(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write the record: %w", err)
	}
	return &Writer{File: file}, nil
}

// Add writes a match as a line.
func (w *Writer) Add(m *Match) error {
	line, err := m.Encode()
	if err != nil {
		return err
	}
	if w.Size == 0 {
		_ = w.File.Truncate(0) // it fails on a pipe or a device, which has no old content
	}
	if _, err := w.File.Write(line); err != nil {
		_ = w.File.Truncate(w.Size) // failing that, a reader names the torn line
		return fmt.Errorf("cannot write the record: %w", err)
	}
	w.Size += int64(len(line))
	return nil
}
