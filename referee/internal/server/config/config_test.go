package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func read(t *testing.T, content string) (*Config, error) {
	dir := t.TempDir()
	const board = "#####\n#1 2#\n#   #\n#####\n"
	for name, text := range map[string]string{Name: content, "arena.txt": board, "withheld.txt": board, "suite.toml": "[[case]]\nname = 'a'\nbots = ['.', 'randbot']"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Read(dir)
}

func TestEveryKeyOfTheTemplateWorks(t *testing.T) {
	content := regexp.MustCompile(`(?m)^# (\[|\w+ = )`).ReplaceAllString(string(Template(`A "title"`, "tron")), "$1")
	c, err := read(t, "\ufeff"+strings.ReplaceAll(strings.Replace(content, "set = ", "# ", 1), "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if c.Title != `A "title"` || !c.Deadline.Equal(time.Date(2027, 5, 2, 3, 59, 0, 0, time.UTC)) || c.Limits != defaults("").Limits || len(c.Cases) != 1 {
		t.Errorf("%+v", c)
	}
	if maps := c.Plan.Maps; len(maps) != 2 || maps[1].Name != "arena.txt" || !c.Plan.Limits.Sandbox {
		t.Errorf("the ladder has %+v", c.Plan)
	}
	_, final, err := c.Final(7).Settle(4)
	if err != nil || len(final.Maps) != 1 || final.Seed != 7 || final.Matches != 10 || !final.Limits.Sandbox {
		t.Errorf("the final has %+v, %v", final, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"dedline = 1":                     `did you mean "deadline"`,
		"deadline = 2027-05-01T23:59:00":  "and a zone",
		"deadline = 2027-05-01":           "and a zone",
		"sandbox = false":                 `"sandbox"`,
		"allow = ['..']":                  "no bot may read",
		"seed = 1":                        `"seed"`,
		"timeout = 300":                   "timeout: a number above 30 needs its unit",
		"timeout = [1, 2]":                "takes one value",
		"\nteam_size = \"2\"":             "contest.toml:2:",
		"team_size = 0":                   "from 1 to 100",
		"players = 3":                     "tron seats",
		"maps = ['nowhere']":              "no such file",
		"[limits]\nupload = 3":            `"upload"`,
		"final = 3":                       "headings",
		"[final]\nmaps = ['nowhere']":     "[final] map",
		"[final]\nrounds = 3":             "swiss",
		"[oidc]\nissuer = 'https://a'":    "client_id",
		"public_url = 'https://a/spring'": "has a path",
		"suite = 'none.toml'":             "suite:",
		"format = 2\nfuture = 1":          "newer referee",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q in it", content, err, want)
		}
	}
}
