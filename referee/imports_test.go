package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A request travels down this list once, and results come back as values.
var groups = []string{"cli", "server", "show", "event", "settings", "play", "bot", "game", "text", "textfile", "typo", "bug"}

func TestImportsGoDownwards(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "./internal/...", "./game/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	place := func(path string) int {
		group, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "botmatch/referee/"), "internal/"), "/")
		return slices.Index(groups, group)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		if place(paths[0]) < 0 {
			t.Errorf("%s is in no group", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "botmatch/referee/") && place(imported) < place(paths[0]) {
				t.Errorf("%s imports %s, which is in an earlier group", paths[0], imported)
			}
		}
	}
}

// Their start-up would be paid by every match, keeper and sandbox.
func TestTheRefereeLacksTheServersLibraries(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, library := range []string{"database/sql", "modernc.org", "prometheus", "goldmark", "oauth2", "alexedwards"} {
		if strings.Contains(string(out), library) {
			t.Errorf("the referee imports %s, which belongs in referee-server", library)
		}
	}
}

// Every keeper is a start of the referee. What packages allocate then stands in for their time.
func TestPackagesStartCheaply(t *testing.T) {
	cmd := exec.Command("referee", "--version")
	cmd.Env = append(cmd.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	inits := regexp.MustCompile(`(?m)^init (\S+) .* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1)
	if err != nil || len(inits) == 0 {
		t.Fatalf("%s%v", trace, err)
	}
	for _, found := range inits {
		if size, _ := strconv.Atoi(found[2]); size > 512<<10 {
			t.Errorf("%s allocates %d bytes at every start", found[1], size)
		}
	}
}
