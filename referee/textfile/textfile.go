// Package textfile reads files as people save them, and says where they are wrong.
//
// Reading takes two steps. [ReadFile] or [Read] turns bytes into text, and
// [Lines] cuts the text into lines that know their place. A parser reports a
// mistake with [Line.Errorf], which gives "arena.txt:3:7: cause".
//
// After both steps a file is the same with CRLF, trailing spaces, empty lines
// before and after, or no last newline, and in UTF-8 or UTF-16 with a
// byte-order mark. No encoding is guessed: a file with no mark is UTF-8.
// [Decode] alone serves for text whose lines must stay as they are, such as
// source code.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const defaultLimitMiB = 1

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

// Decode removes a byte-order mark, and turns what it marked as UTF-16 into
// UTF-8. Bytes with no mark pass unchanged.
func Decode(data []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), data)
	return decoded, err
}

// ReadFile is [Read] of the named file.
func ReadFile(path string) (string, error) {
	return ReadLargeFile(path, defaultLimitMiB)
}

// ReadLargeFile is [ReadFile] with the caller's own limit on the file's size.
func ReadLargeFile(path string, limitMiB int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fileError(path, err)
	}
	defer file.Close()
	return read(path, file, limitMiB)
}

// Read returns at most 1 MiB of text as UTF-8 with plain newlines. Every line
// keeps its number. Errors call the input by name.
func Read(name string, r io.Reader) (string, error) {
	return read(name, r, defaultLimitMiB)
}

func read(name string, r io.Reader, limitMiB int) (string, error) {
	limit := int64(limitMiB) << 20
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return "", fileError(name, err)
	}
	if int64(len(data)) > limit {
		return "", &Error{File: name, Cause: fmt.Sprintf("the file is larger than the limit of %d MiB", limitMiB)}
	}
	if data, err = Decode(data); err != nil {
		return "", fileError(name, err)
	}
	// Ctrl-Z ends a file that DOS tools have copied.
	content := strings.TrimSuffix(string(data), "\x1a")
	if strings.ContainsRune(content, 0) {
		return "", &Error{File: name, Cause: "this is not a text file, or it is UTF-16 with no byte-order mark: save it as UTF-8"}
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
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if line != "" || lines != nil {
			lines = append(lines, Line{File: name, Number: number, Text: line})
		}
	}
	for len(lines) > 0 && lines[len(lines)-1].Text == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}
