package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"botmatch/referee/textfile"
)

// sheet is a CSV file that knows where each cell lies in its text.
type sheet struct {
	mark      string // of byte order
	encoding  encoding.Encoding
	text      string
	separator rune
	rows      []*row // but the empty lines
}

type row struct {
	line  int
	cells []cell
}

type cell struct {
	text       string
	start, end int // in the sheet's text, with any quotes
}

func (r *row) text(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column].text
}

func (r *row) texts() []string {
	texts := make([]string, len(r.cells))
	for i, c := range r.cells {
		texts[i] = c.text
	}
	return texts
}

// decode passes bytes with no mark through, so a file in any 8-bit encoding comes back as it was.
func decode(data []byte) (*sheet, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("this is a spreadsheet's own format: download or save it as CSV")
	}
	text, err := textfile.Decode(data)
	s := &sheet{encoding: encoding.Nop, text: string(text)}
	for mark, marked := range map[string]encoding.Encoding{
		"\ufeff":   encoding.Nop,
		"\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(data, []byte(mark)) {
			s.mark, s.encoding = mark, marked
		}
	}
	if err != nil || strings.Contains(s.text, "\x00") || !bytes.Equal(s.encode(s.text), data) {
		return nil, errors.New("this is not a text file, or it is UTF-16 that is damaged or has no byte-order mark: save it as UTF-8")
	}
	return s, nil
}

func (s *sheet) encode(text string) []byte {
	encoded, _ := s.encoding.NewEncoder().String(text) // these encodings have every character
	return []byte(s.mark + encoded)
}

// cut finds the first so many rows.
func (s *sheet) cut(separator rune, most int) {
	// The reader knows only one line end. It skips the empty lines that this makes, and no offset moves.
	text := strings.ReplaceAll(s.text, "\r", "\n")
	starts, numbers := s.lines()
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.ReuseRecord = separator, true, -1, true
	s.separator, s.rows = separator, nil
	for len(s.rows) < most {
		fields, err := reader.Read()
		if err != nil { // which, with lazy quotes, is the end
			return
		}
		r := &row{cells: make([]cell, len(fields))}
		end := len(strings.TrimSuffix(text[:reader.InputOffset()], "\n"))
		for i, field := range slices.Backward(fields) {
			line, column := reader.FieldPos(i)
			r.line, r.cells[i] = numbers[line-1], cell{strings.TrimSpace(field), starts[line-1] + column - 1, end}
			end = r.cells[i].start - 1
		}
		s.rows = append(s.rows, r)
	}
}

// lines gives the offset after each CR and each LF, and the number that an editor gives to the line there.
func (s *sheet) lines() (starts, numbers []int) {
	starts, numbers = []int{0}, []int{1}
	number := 1
	for i, c := range []byte(s.text) {
		if c == '\r' || c == '\n' && (i == 0 || s.text[i-1] != '\r') {
			number++
		}
		if c == '\r' || c == '\n' {
			starts, numbers = append(starts, i+1), append(numbers, number)
		}
	}
	return starts, numbers
}

// openQuote returns the line of a cell whose stray quote has swallowed the rows below it, or 0.
func (s *sheet) openQuote() int {
	for _, r := range s.rows {
		for _, c := range r.cells {
			if raw := s.text[c.start:c.end]; strings.ContainsAny(raw, "\r\n") && strings.Count(raw, `"`)%2 == 1 {
				return r.line
			}
		}
	}
	return 0
}

// with returns the file with new texts, which hold no quote, in a column of some rows.
func (s *sheet) with(column int, texts map[*row]string) []byte {
	var out strings.Builder
	copied := 0
	for _, r := range s.rows {
		text, changes := texts[r]
		if !changes {
			continue
		}
		last := len(r.cells) - 1
		old := cell{start: r.cells[last].end, end: r.cells[last].end}
		if column <= last {
			old = r.cells[column]
		}
		if strings.HasPrefix(s.text[old.start:old.end], `"`) || strings.ContainsRune(text, s.separator) {
			text = `"` + text + `"`
		}
		out.WriteString(s.text[copied:old.start] + strings.Repeat(string(s.separator), max(0, column-last)) + text)
		copied = old.end
	}
	return s.encode(out.String() + s.text[copied:])
}
