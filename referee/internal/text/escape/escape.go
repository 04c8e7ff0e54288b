// Package escape keeps strangers' text harmless wherever it is written.
//
// Labels, file names and a bot's output pass through the function for their
// destination: [Line] and [Text] for terminals and CI logs, [JSON], [Markdown],
// [Cell] for spreadsheets, and [Shell] for a command that someone will paste.
package escape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// logCommands breaks the markers that CI services obey anywhere in a line.
func logCommands(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "##[", "## ["), "##vso[", "## vso[")
}

func isHidden(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r > 0x600 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Line returns s as one line that shows its control characters and bad bytes
// as escapes such as \x1b, and that no CI service takes for a command.
func Line(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r == utf8.RuneError || isHidden(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case isHidden(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	line := logCommands(out.String())
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", ": :", 1)
	}
	return line
}

// Text is [Line] for each line of s.
func Text(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Line(strings.TrimSuffix(line, "\r"))
	}
	return strings.Join(lines, "\n")
}

// JSON writes v as one line, in one write. Its strings keep their values, but
// whatever [Line] would change is spelled with \u escapes.
func JSON(w io.Writer, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	for _, marker := range []string{"##[", "##vso["} {
		data = bytes.ReplaceAll(data, []byte(marker), []byte(`#\u0023`+marker[2:]))
	}
	line := make([]byte, 0, len(data)+1)
	for {
		i := bytes.IndexFunc(data, isHidden)
		if i < 0 {
			break
		}
		r, size := utf8.DecodeRune(data[i:])
		line, data = fmt.Appendf(append(line, data[:i]...), `\u%04x`, r), data[i+size:]
	}
	_, err = w.Write(append(append(line, data...), '\n'))
	return err
}

// AppendJSON appends a string in JSON, and spares the usual one the cost of the encoder.
func AppendJSON(buf []byte, s string) []byte {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			encoded, _ := json.Marshal(s) // a string cannot fail
			return append(buf, encoded...)
		}
	}
	return append(append(append(buf, '"'), s...), '"')
}
