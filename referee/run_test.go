package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/internal/play/match"
)

// runMatches returns the results of `referee run --json` in a folder.
func runMatches(t *testing.T, dir string, args ...string) (results []match.Result) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("referee", append([]string{"run", "--json", "--timeout", "20s", "--start-timeout", "20s"}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, stderr.String())
	}
	for line := range bytes.Lines(out) {
		var r match.Result
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		results = append(results, r)
	}
	return results
}

func saveFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestVectorsThroughRealProcesses(t *testing.T) {
	for _, name := range []string{"tron", "tank", "bet", "scotty", "spaceships"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i, v := range gametest.Vectors(t, name) {
				if i >= 12 && os.Getenv("REFEREE_VECTORS") == "" {
					break
				}
				if err := v.Compare(playVector(t, v, name)); err != nil {
					t.Errorf("vector %d: %v", i+1, err)
				}
			}
		})
	}
}

func TestVectorsThroughAServedGame(t *testing.T) {
	t.Parallel()
	served := filepath.Join(t.TempDir(), "served")
	if out, err := exec.Command("go", "build", "-o", served, "../testdata/games/served").CombinedOutput(); err != nil {
		t.Fatalf("%s%v", out, err)
	}
	for _, name := range []string{"tron", "tank", "bet", "scotty", "spaceships"} {
		for i, v := range gametest.Vectors(t, name)[:6] {
			if err := v.Compare(playVector(t, v, served+" "+name)); err != nil {
				t.Errorf("%s vector %d: %v", name, i+1, err)
			}
		}
	}
}

func playVector(t *testing.T, v gametest.Vector, gameArg string) game.Outcome {
	dir := t.TempDir()
	args := []string{"--game", gameArg}
	if v.Map != "" {
		args = append(args, "--map", saveFile(t, dir, "map.txt", v.Map))
	}
	for key, value := range v.Set {
		args = append(args, "--set", key+"="+value)
	}
	for seat, moves := range v.Moves {
		args = append(args, "scriptbot "+saveFile(t, dir, fmt.Sprint("moves", seat), strings.Join(moves, "\n")))
	}
	r := runMatches(t, dir, args...)[0]
	outcome := game.Outcome{Turns: r.Turns, Final: r.Final}
	for _, p := range r.Players {
		if p.Fault != nil {
			t.Errorf("seat %s: %s", p.Seat, p.Fault.Detail())
		}
		outcome.Scores, outcome.Stats = append(outcome.Scores, p.Score), append(outcome.Stats, p.Stats)
	}
	return outcome
}

// untimed drops what differs between two plays of one match.
func untimed(results []match.Result) []match.Result {
	for i := range results {
		results[i].WallMS = 0
		for j := range results[i].Players {
			results[i].Players[j].MoveMS, results[i].Players[j].Usage = match.MoveTimes{}, match.Usage{}
		}
	}
	return results
}

func TestSeedDecidesTheMatches(t *testing.T) {
	t.Parallel()
	series := func(jobs string) []match.Result {
		return untimed(runMatches(t, "", "randbot", "--map", "random", "wallbot", "--seed", "5", "--matches", "20", "--jobs", jobs))
	}
	one := series("1")
	if len(one) != 20 || !reflect.DeepEqual(one, series("5")) {
		t.Fatal("five jobs play other matches than one does")
	}
	for k, r := range one {
		if r.Index != k || r.Players[0].Bot != k%2 || (k > 0 && r.Seed == one[k-1].Seed) != (k%2 == 1) {
			t.Errorf("match %d has index %d, seed %d, and bot %d first", k, r.Index, r.Seed, r.Players[0].Bot)
		}
	}
	again := runMatches(t, "", "wallbot", "randbot", "--map", "random", "--seed", fmt.Sprint(one[7].Seed))[0]
	if one[0].Seed != 5 || again.Final != one[7].Final || again.Turns != one[7].Turns {
		t.Errorf("match 7 plays again as\n%s\nnot\n%s", again.Final, one[7].Final)
	}
}

func TestLargestTable(t *testing.T) {
	t.Parallel()
	r := runMatches(t, "", append(strings.Fields(strings.Repeat("randbot ", 64)), "--game", "spaceships", "--set", "turns=50")...)[0]
	if len(r.Players) != 64 || !r.Clean() {
		t.Errorf("%+v", r)
	}
}
