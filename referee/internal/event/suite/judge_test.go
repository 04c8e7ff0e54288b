package suite

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// results are matches by name, each as the players of the bot under test and of its opponent.
func results() map[string][2]match.Player {
	winner, loser := match.Player{Rank: 1, Score: 1}, match.Player{Rank: 2}
	killed := func(kind match.FaultKind, late, illegal int) match.Player {
		return match.Player{Rank: 2, Fault: &match.Fault{Kind: kind}, Late: late, Illegal: illegal}
	}
	return map[string][2]match.Player{
		"win": {winner, loser}, "loss": {loser, winner}, "draw": {{Rank: 1, Score: 0.5}, {Rank: 1, Score: 0.5}},
		"slow":     {{Rank: 1, Score: 1, MoveMS: match.MoveTimes{Max: 250.5}}, loser},
		"late":     {{Rank: 1, Score: 1, Late: 1}, loser},
		"illegal":  {{Rank: 1, Score: 1, Illegal: 1}, loser},
		"crash":    {killed(match.FaultExit, 0, 0), winner},
		"timeout":  {killed(match.FaultTimeout, 1, 0), winner},
		"timeouts": {killed(match.FaultTimeout, 3, 0), winner},
		"cheat":    {killed(match.FaultIllegal, 0, 1), winner},
		"walkover": {winner, killed(match.FaultExit, 0, 0)},
		"late-foe": {winner, {Rank: 2, Late: 1}},
	}
}

func TestExpectations(t *testing.T) {
	for _, test := range []struct {
		expect, matches string
		failed          string
		example         int // the match that the first failure points to
	}{
		{"", "win loss draw", "", 0},
		{"min_win_rate = 0.5", "win loss", "", 0},
		{"min_win_rate = 0.5", "win draw loss", "min_win_rate", 2},
		{"min_win_rate = 1", "win draw", "min_win_rate", 1},
		{"max_loss_rate = 0", "win draw", "", 0},
		{"max_loss_rate = 0.3", "draw loss win", "max_loss_rate", 1},
		{"min_mean_score = 0.75", "win draw", "", 0},
		{"min_mean_score = 0.76", "win draw", "min_mean_score", 1},
		{"max_move_ms = 250.5", "win slow", "", 0},
		{"max_move_ms = 250", "win slow", "max_move_ms", 1},
		{"", "win late", "max_late", 1},
		{"max_late = 1", "win late", "", 0},
		{"max_late = 1", "late late", "max_late", 0},
		{"", "illegal", "max_illegal", 0},
		{"max_illegal = 1", "illegal", "", 0},
		{"min_win_rate = 1", "win crash", "fault min_win_rate", 1},
		{"max_late = 9", "timeout", "fault", 0},
		{"fault = 'exit'", "crash crash", "", 0},
		{"fault = 'exit'", "crash win", "fault", 1},
		{"fault = 'exit'", "timeout", "fault", 0},
		{"fault = 'timeout'", "timeout timeouts", "", 0},
		{"fault = 'timeout', max_late = 0", "timeout", "", 0},
		{"fault = 'timeout', max_late = 1", "timeout timeouts", "max_late", 1},
		{"fault = 'illegal'", "cheat", "", 0},
		{"", "win walkover", "opponent", 1},
		{"", "late-foe", "opponent", 0},
		{"allow_opponent_faults = true", "walkover late-foe", "", 0},
	} {
		cases, err := parse("[[case]]\nbots = ['a', 'b']\nexpect = {" + test.expect + "}")
		if err != nil {
			t.Fatal(err)
		}
		names := strings.Fields(test.matches)
		cases[0].Plan.Matches = len(names)
		trial := newTrial(cases[0], []build.Bot{{Label: "a"}, {Label: "b"}}, false, nil)
		for index, name := range names {
			spec := trial.series().At(index).Spec
			if err := trial.add(&record.Match{Spec: spec, Result: resultOf(spec, name)}); err != nil {
				t.Fatal(err)
			}
		}
		err = trial.finish()
		var checks []string
		for _, f := range trial.Failures {
			checks = append(checks, f.Check)
		}
		if err != nil || !slices.Equal(checks, strings.Fields(test.failed)) || checks != nil && trial.Failures[0].Example.Index != test.example {
			t.Errorf("{%s} on %s: %v\n%+v", test.expect, test.matches, err, trial.Failures)
		}
	}
}

func resultOf(spec match.Spec, name string) match.Result {
	result := match.Result{Index: spec.Index}
	for _, seat := range spec.Seats {
		p := results()[name][seat.Position]
		p.Bot = seat.Position
		result.Players = append(result.Players, p)
	}
	if name != "draw" {
		result.Winner = new("")
	}
	return result
}

func FuzzGolden(f *testing.F) {
	f.Add("referee golden 1\n\nmatch 0: tron on joust, seed 1\n1 1 UP\n2  2 (late) \n")
	path := filepath.Join(f.TempDir(), "moves.golden")
	f.Fuzz(func(t *testing.T, content string) {
		first, err := parseGolden("f", content)
		if err != nil || first == nil || strings.ContainsAny(content, "\x00\x1a") {
			return
		}
		if err := writeGolden(path, first); err != nil {
			t.Fatal(err)
		}
		again, err := readGolden(path)
		same := func(a, b transcript) bool { return a.difference(b, &match.Result{}) == nil }
		if err != nil || !slices.EqualFunc(first, again, same) {
			t.Errorf("%v became %v, %v", first, again, err)
		}
	})
}
