// Package textfile reads files as people save them, and says where they are wrong.
//
// A file reads the same with CRLF, a byte-order mark, UTF-16, trailing spaces,
// empty lines before and after, or no last newline.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"
	"unicode/utf16"
)

const maxFileSize = 1 << 20

// Error is a mistake in a file. Line and Column count from 1; 0 leaves them out.
type Error struct {
	File         string
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return fmt.Sprintf("%s: %s", e.File, e.Cause)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause)
}

// ReadFile is [Read] of the named file.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fileError(path, err)
	}
	defer file.Close()
	return Read(path, file)
}

// Read returns at most 1 MiB of text as UTF-8 with plain newlines. Every line
// keeps its number. Errors call the input by name.
func Read(name string, r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return "", fileError(name, err)
	}
	if len(data) > maxFileSize {
		return "", &Error{File: name, Cause: "the file is larger than the limit of 1 MiB"}
	}
	content := decode(data)
	if strings.ContainsRune(content, 0) {
		return "", &Error{File: name, Cause: "this is not a text file"}
	}
	return lineEnds.Replace(content), nil
}

// lineEnds takes the doubled CR too, which a file gains by being converted twice.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func decode(data []byte) string {
	var order binary.ByteOrder
	switch {
	case len(data) < 2 || len(data)%2 == 1:
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), data[0] != 0 && data[1] == 0:
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), data[0] == 0 && data[1] != 0:
		order = binary.BigEndian
	}
	content := string(data)
	if order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		content = string(utf16.Decode(units))
	}
	// Ctrl-Z ends a file that DOS tools have copied.
	return strings.TrimSuffix(strings.TrimLeft(content, "\ufeff"), "\x1a")
}

// Line is a line of a file, without its trailing spaces.
type Line struct {
	File   string
	Number int
	Text   string
}

// Errorf returns an [*Error] at a column of the line, from 1, or 0 for none.
func (l Line) Errorf(column int, format string, args ...any) error {
	return &Error{File: l.File, Line: l.Number, Column: column, Cause: fmt.Sprintf(format, args...)}
}

// Lines splits what [Read] returned, dropping the empty lines before and after.
// A no-break space, as pasted from a web page, becomes a plain one.
func Lines(name, content string) []Line {
	var lines []Line
	number := 0
	for line := range strings.Lines(strings.ReplaceAll(content, "\u00a0", " ")) {
		number++
		if line = strings.TrimRightFunc(line, unicode.IsSpace); line != "" || lines != nil {
			lines = append(lines, Line{File: name, Number: number, Text: line})
		}
	}
	for len(lines) > 0 && lines[len(lines)-1].Text == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}
