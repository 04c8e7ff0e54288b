package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// A bot is started warm from its third launch on.
func TestAWarmStartRemembersNothingAndKeepsItsLimits(t *testing.T) {
	needs(t, "python3", "bwrap")
	faults := map[string]match.FaultKind{"none": "", "file": "", "limit": "", "child": "", "hog": match.FaultMemory, "hang": match.FaultTimeout, "crash": match.FaultExit}
	for trick, want := range faults {
		// An option keeps Python from being loaded ahead, so the third has only its sandbox prepared.
		for _, how := range [][2]string{{"--no-sandbox", ""}, {"--sandbox", ""}, {"--sandbox", "-B"}} {
			if testing.Short() && trick != "none" {
				continue
			}
			t.Run(trick+how[0]+how[1], func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				saveFile(t, dir, "bot.py", contentOf("../testdata/sandbox/remember.py"))
				args := []string{how[0], "--matches", "4", "--keep-seats", "--jobs", "1", "--memory", "100M", "--on-late", "kill", "--record", "m.jsonl"}
				if trick == "hang" {
					args = append(args, "--timeout", "100ms")
				}
				runMatches(t, dir, append(args, "python3 "+how[1]+" bot.py "+trick, "wallbot")...)
				draws := map[string]bool{}
				for m, err := range record.Read(dir + "/m.jsonl") {
					if err != nil {
						t.Fatal(err)
					}
					said, fault := fmt.Sprint(m.Stderr), m.Players[0].Fault
					if fault == nil {
						fault = new(match.Fault)
					}
					if fault.Kind != want || trick == "crash" && strings.Count(fault.Stderr, "File ") != 1 {
						t.Errorf("match %d: %s", m.Index, fault.Detail())
					}
					if isWarm := m.Index >= 2 && how[1] == ""; isWarm != strings.Contains(said, "warm") {
						t.Errorf("match %d: %s", m.Index, said)
					}
					draws[regexp.MustCompile(`drew \S+`).FindString(said)] = true
				}
				if len(draws) != 4 {
					t.Errorf("its unseeded draws were %v", draws)
				}
			})
		}
	}
}

func TestAWarmStartPlaysTheSameMatch(t *testing.T) {
	needs(t, "python3")
	dir := t.TempDir()
	shellIn(t, dir, 0, "referee new python mybot")
	last := runMatches(t, dir, "--matches", "4", "--keep-seats", "--jobs", "1", "mybot", "mybot")[3]
	if alone := runMatches(t, dir, "--seed", fmt.Sprint(last.Seed), "mybot", "mybot")[0]; alone.Final != last.Final {
		t.Errorf("warm:\n%s\ncold:\n%s", last.Final, alone.Final)
	}
}
