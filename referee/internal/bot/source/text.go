package source

import (
	"bytes"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxText is far above any source file that a person wrote.
const maxText = 4 << 20

func decode(content []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content) // what is invalid is replaced
	return text
}

// Text returns the start of a file as UTF-8, or "" if it cannot be read.
func Text(path string) string {
	content, _ := Head(path, maxText)
	return string(decode(content))
}

// IsUTF8 reports whether a script can be given to its interpreter as it is.
func IsUTF8(path string) bool {
	content, _ := Head(path, MaxSize)
	return utf8.Valid(content)
}

// Recode rewrites a plain file as UTF-8 with no byte-order mark.
func Recode(path string) error {
	content, err := os.ReadFile(path)
	if text := decode(content); err == nil && !bytes.Equal(text, content) {
		err = os.WriteFile(path, text, 0)
	}
	return err
}
