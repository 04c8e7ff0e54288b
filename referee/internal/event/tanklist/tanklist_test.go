package tanklist

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/textfile"
)

func judge(list string, options game.Options) (game.Outcome, error) {
	return Judge("list", list, options, 0, func(game.State) {})
}

func TestVectorsAsLists(t *testing.T) {
	numbers := strings.NewReplacer("FORWARD", "0", "LEFT", "1", "RIGHT", "2")
	for i, v := range gametest.Vectors(t, "tank") {
		list := v.Set["start"] + "\n"
		for turn := range v.Moves[0] {
			list += numbers.Replace(fmt.Sprintln(v.Moves[0][turn], v.Moves[1][turn]))
		}
		outcome, err := judge(list+"anything may follow\n", nil)
		if err == nil {
			err = v.Compare(outcome)
		}
		if err != nil {
			t.Errorf("vector %d: %v", i+1, err)
		}
	}
}

func TestAStartOptionReplacesTheFirstLine(t *testing.T) {
	for _, list := range []string{"0 0 19 19 2 0\n0 0\n", "\n  0\t0 \n\n"} {
		if outcome, err := judge(list, game.Options{"start": "0 0 2 0 2 0"}); err != nil || outcome.Turns != 1 {
			t.Errorf("%q: %+v, %v", list, outcome, err)
		}
	}
}

func TestBadLists(t *testing.T) {
	for list, want := range map[string]string{
		"\n":                           "list: the list is empty",
		"\n0 0\n":                      `list:2: bad start: "0 0" is neither`,
		"0 0 19 19 2 0\n0 0\n\n0  3\n": `list:4:4: B's action must be 0 (forward), 1 (left) or 2 (right), not "3"`,
		"0 0 19 19 2 0\n0,0\n":         `list:2: a turn is A's action and B's`,
		"0 0 19 19 2 0\n1 0\n0 0\n\n":  "list:3: the list stops after turn 2, before the match has ended; the lives are 3 for A and 5 for B",
	} {
		if _, err := judge(list, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", list, err, want)
		}
	}
}

func FuzzJudge(f *testing.F) {
	f.Add("0 0 4 0 2 0\n0 0\n\n0 0\n")
	f.Add("random\n1\u00a02\n0 x")
	f.Fuzz(func(t *testing.T, list string) {
		outcome, err := judge(list, nil)
		if _, located := errors.AsType[*textfile.Error](err); err != nil && !located || err == nil && outcome.Reason == "" {
			t.Errorf("%+v, %v", outcome, err)
		}
	})
}
