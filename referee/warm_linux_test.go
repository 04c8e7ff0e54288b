package main

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// A bot is started warm from its third launch on.
func TestAWarmStartRemembersNothingAndKeepsItsLimits(t *testing.T) {
	needs(t, "python3", "bwrap", "javac", "cc")
	faults := map[string]match.FaultKind{"none": "", "file": "", "limit": "", "child": "", "hog": match.FaultMemory, "hang": match.FaultTimeout, "crash": match.FaultExit}
	starts := []struct {
		sandbox, bot string
		loaded       bool   // ahead; otherwise only its sandbox is prepared
		frame        string // of a crash
		tricks       string // if not all
	}{
		{"--no-sandbox", "python3 remember.py", true, "File ", ""},
		{"--sandbox", "python3 remember.py", true, "File ", ""},
		{"--sandbox", "python3 -B remember.py", false, "File ", ""},
		{"--no-sandbox", "Remember.java", runtime.GOARCH == "amd64", "\tat ", "none"},
		{"--sandbox", "Remember.java", runtime.GOARCH == "amd64", "\tat ", "none file child hog hang crash"},
	}
	for trick, want := range faults {
		for _, start := range starts {
			if testing.Short() && trick != "none" || !strings.Contains(cmp.Or(start.tricks, trick), trick) {
				continue
			}
			t.Run(trick+start.sandbox+start.bot, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				for _, name := range []string{"remember.py", "Remember.java"} {
					saveFile(t, dir, name, contentOf("../testdata/sandbox/"+name))
				}
				limit := map[bool]string{true: "100ms", false: "10s"}[trick == "hang"]
				runMatches(t, dir, start.sandbox, "--matches", "4", "--keep-seats", "--jobs", "1", "--memory", "100M", "--on-late", "kill",
					"--timeout", limit, "--grace", "1s", "--record", "m.jsonl", start.bot+" "+trick, "wallbot")
				draws, identities := map[string]bool{}, map[string]bool{}
				for m, err := range record.Read(dir + "/m.jsonl") {
					if err != nil {
						t.Fatal(err)
					}
					said, fault := fmt.Sprint(m.Stderr), cmp.Or(m.Players[0].Fault, new(match.Fault))
					if fault.Kind != want || trick == "crash" && strings.Count(fault.Stderr, start.frame) != 1 {
						t.Errorf("match %d: %s", m.Index, fault.Detail())
					}
					if isWarm := m.Index >= 2 && start.loaded; isWarm != strings.Contains(said, "warm") {
						t.Errorf("match %d: %s", m.Index, said)
					}
					if start.bot == "Remember.java" && trick == "none" && !strings.Contains(said, "hooked") {
						t.Errorf("match %d: its JVM did not shut down: %s", m.Index, said)
					}
					for _, draw := range regexp.MustCompile(`drew \S+`).FindAllString(said, -1) {
						if draws[draw] {
							t.Errorf("match %d %s, as an earlier one did", m.Index, draw)
						}
						draws[draw] = true
					}
					identities[regexp.MustCompile(`identity \d+`).FindString(said)] = true
				}
				if len(draws) < 4 || len(identities) != 1 { // the second orders a Java bot's hash tables
					t.Errorf("its unseeded draws were %v, and its first object's hashes %v", draws, identities)
				}
			})
		}
	}
}

func TestAWarmStartPlaysTheSameMatch(t *testing.T) {
	needs(t, "python3", "javac")
	for _, language := range []string{"python", "java"} {
		dir := t.TempDir()
		shellIn(t, dir, 0, "referee new "+language+" mybot")
		last := runMatches(t, dir, "--matches", "4", "--keep-seats", "--jobs", "1", "mybot", "mybot")[3]
		if alone := runMatches(t, dir, "--seed", fmt.Sprint(last.Seed), "mybot", "mybot")[0]; alone.Final != last.Final {
			t.Errorf("%s, warm:\n%s\ncold:\n%s", language, last.Final, alone.Final)
		}
	}
}
