package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

// Formats are the forms of output.
var Formats = []string{"jsonl", "csv"}

type rowWriter interface {
	write(*row) error
	flush() error
}

func newRowWriter(format string, w io.Writer) rowWriter {
	out := bufio.NewWriterSize(w, 256<<10)
	if format == "jsonl" {
		return &jsonRows{out: out}
	}
	rows := csvRows{csv.NewWriter(out)}
	_ = rows.Write([]string{"match", "turn", "seat", "bot", "input", "move", "time_ms", "fault", "score", "result", "record"}) // an error lasts until flush
	return rows
}

type jsonRows struct {
	out  *bufio.Writer
	line []byte
}

func (j *jsonRows) write(r *row) error {
	line := strconv.AppendInt(append(j.line[:0], `{"match":`...), int64(r.index), 10)
	line = strconv.AppendInt(append(line, `,"turn":`...), int64(r.step.Turn), 10)
	line = appendText(append(line, `,"seat":`...), r.Seat)
	line = appendText(append(line, `,"bot":`...), r.Label)
	line = appendText(append(line, `,"input":`...), r.input)
	line = appendText(append(line, `,"move":`...), r.step.Move)
	line = append(append(line, `,"time_ms":`...), number(match.Milliseconds(r.step.Time))...)
	line = appendText(append(line, `,"fault":`...), r.fault())
	line = append(append(line, `,"score":`...), cmp.Or(r.score, "null")...)
	line = appendText(append(line, `,"result":`...), r.result)
	line = appendText(append(line, `,"record":`...), r.record)
	j.line = append(line, "}\n"...)
	_, err := j.out.Write(j.line)
	return err
}

func (j *jsonRows) flush() error { return j.out.Flush() }

// appendText is [escape.JSON], but several times as quick for plain lines, which are most of an export.
func appendText(buf []byte, text string) []byte {
	if !isPlain(text) {
		out := bytes.NewBuffer(buf)
		_ = escape.JSON(out, text) // a string and a buffer cannot fail
		return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	}
	buf = append(buf, '"')
	for {
		line, rest, more := strings.Cut(text, "\n")
		if buf = append(buf, line...); !more {
			return append(buf, '"')
		}
		buf, text = append(buf, `\n`...), rest
	}
}

// plain has the bytes that mean nothing to JSON, a terminal or a CI service.
var plain = func() (is [256]bool) {
	for c := ' '; c <= '~'; c++ {
		is[c] = !strings.ContainsRune(`"\[:`, c)
	}
	is['\n'] = true
	return is
}()

func isPlain(text string) bool {
	for i := range len(text) {
		if !plain[text[i]] {
			return false
		}
	}
	return true
}

type csvRows struct{ *csv.Writer }

func (c csvRows) write(r *row) error {
	return c.Write([]string{
		strconv.Itoa(r.index), strconv.Itoa(r.step.Turn), cell(r.Seat), cell(r.Label), cell(r.input), cell(r.step.Move),
		number(match.Milliseconds(r.step.Time)), r.fault(), r.score, r.result, cell(r.record),
	})
}

func (c csvRows) flush() error {
	c.Flush()
	return c.Error()
}

// numbers matches text such as the move "-1 0", which begins as a formula does and can do nothing.
var numbers = regexp.MustCompile(`^(-?[\d.]+\s+)*-?[\d.]+$`)

// cell is [escape.Cell], but keeps lines and numbers as they are.
func cell(text string) string {
	if !isPlain(text) {
		text = escape.Text(text)
	}
	start := strings.TrimSpace(text)
	if start != "" && strings.Contains("=+-@", start[:1]) && !numbers.MatchString(start) {
		return "'" + text
	}
	return text
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
