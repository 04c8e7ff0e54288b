package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDecodeFollowsOnlyTheMark(t *testing.T) {
	for saved, want := range map[string]string{
		"":                       "",
		"a":                      "a",
		"caf\xe9\r\n":            "caf\xe9\r\n",
		"a\x00b\x00":             "a\x00b\x00",
		"\ufeffé\r\n":            "é\r\n",
		"\xff\xfe\xe9\x00\n\x00": "é\n",
		"\xfe\xff\x00\xe9\x00\n": "é\n",
	} {
		if got, err := Decode([]byte(saved)); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", saved, got, err, want)
		}
	}
}

func TestCallerSetsTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large")
	if err := os.WriteFile(path, []byte(strings.Repeat("\r\n", 3<<19)), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadLargeFile(path, 3); got != strings.Repeat("\n", 3<<19) || err != nil {
		t.Errorf("at the limit: got %d bytes, %v", len(got), err)
	}
	if _, err := ReadLargeFile(path, 2); err == nil || !strings.HasSuffix(err.Error(), "the limit of 2 MiB") {
		t.Errorf("past the limit: got %v", err)
	}
}
