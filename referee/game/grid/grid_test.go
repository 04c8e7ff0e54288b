package grid

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"botmatch/referee/textfile"
)

const clean = "####\n#1 #\n####\n"

func inUTF16(s string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func readBoard(saved string) (string, error) {
	content, err := textfile.Read("f", strings.NewReader(saved))
	if err != nil {
		return "", err
	}
	rows, err := Read("f", content, "# 1")
	if err != nil {
		return "", err
	}
	var board string
	for _, row := range rows {
		board += row.Text + "\n"
	}
	return board, Walled(rows)
}

func TestSavedFormsReadAlike(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"CRLF":            crlf,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"mark":            "\ufeff" + clean,
		"PowerShell":      inUTF16("\ufeff"+crlf, binary.LittleEndian),
		"big-endian":      inUTF16("\ufeff"+clean, binary.BigEndian),
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"empty lines":     "\n \n" + clean + "\n\n",
		"no last newline": strings.TrimSpace(clean),
		"no-break space":  strings.ReplaceAll(clean, " ", "\u00a0"),
	} {
		if got, err := readBoard(saved); got != clean || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestErrorsGivePlaceAndCause(t *testing.T) {
	for saved, want := range map[string]string{
		"":                                  "f: the board is empty",
		"\n###\n#1 #\n####":                 "f:2:4: the board is not a rectangle",
		"####\n#1\t#\n####":                 "f:2:3: a tab",
		"####\n#1é#\n####":                  "f:2:3: 'é' is not a cell",
		"####\n\n####":                      "f:2:1: an empty line",
		"####\n#1 #\n# ##":                  "f:3:2: the board is open",
		"  ####\n  #1 #\n  ####":            "f:1:1: the board is indented",
		"\x7fELF\x00\x00\x01":               "f: this is not a text file",
		inUTF16(clean, binary.LittleEndian): "UTF-16 with no byte-order mark",
		strings.Repeat("#", 501):            "f:1:501: the board is 501 cells wide",
		strings.Repeat("#\n", 501):          "f:501:1: the board has 501 rows",
		strings.Repeat("#", 1<<20+1):        "limit of 1 MiB",
	} {
		if _, err := readBoard(saved); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", saved, err, want)
		}
	}
}

func FuzzBoard(f *testing.F) {
	f.Add(clean)
	f.Add(inUTF16("\ufeff"+clean, binary.LittleEndian))
	f.Fuzz(func(t *testing.T, saved string) {
		if board, err := readBoard(saved); err == nil {
			if again, err := readBoard(board); again != board || err != nil {
				t.Fatalf("%q reads again as %q, %v", board, again, err)
			}
		}
	})
}
