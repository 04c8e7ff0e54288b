package escape

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	for raw, want := range map[string]string{
		"héllo\tworld":       "héllo\tworld",
		"\x1b[2Ja\nb\r":      `\x1b[2Ja\x0ab\x0d`,
		"\xff\u009b\u202e":   `\xff\u009b\u202e`,
		"  ::error::no":      "  : :error::no",
		"std::x ##[error]no": "std::x ## [error]no",
	} {
		if got := Line(raw); got != want || Line(got) != got {
			t.Errorf("%q gives %q, want %q", raw, got, want)
		}
	}
}

func TestJSONKeepsValuesButHidesControls(t *testing.T) {
	const value = "a\x1b\x7f\u009b ###[error] \\##vso[x"
	var out strings.Builder
	var back string
	if err := JSON(&out, value); err != nil || json.Unmarshal([]byte(out.String()), &back) != nil || back != value {
		t.Fatalf("%s reads back as %q, %v", out.String(), back, err)
	}
	if line := strings.TrimSuffix(out.String(), "\n"); Line(line) != line {
		t.Errorf("%q is not safe to print", line)
	}
}
