package suite

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/game"
	"botmatch/referee/internal/settings"
)

func parse(content string) ([]*Case, error) {
	return source{name: "s.toml", dir: ".", content: content}.cases(Options{})
}

func TestMistakesAreLocatedAndNamed(t *testing.T) {
	const oneCase = "[[case]]\nbots = ['a', 'b']\n"
	for _, test := range [][2]string{
		{"", "s.toml: the suite has no cases"},
		{"game = 'tron'\ncase = []", "s.toml: the suite has no cases"},
		{"[case]\nbots = ['a']", "s.toml:1:2: each case begins with a line [[case]]"},
		{"[[cases]]\nbots = ['a']", `s.toml:1:3: unknown key "cases"; did you mean "case"?`},
		{"\n[[case]]\nname = 'x'", "s.toml:2:3: the case names no bots"},
		{oneCase + "matchs = 2", `s.toml:3:1: unknown key "matchs"; did you mean "matches"?`},
		{oneCase + "Seed = 2", `s.toml:3:1: unknown key "Seed"; did you mean "seed"?`},
		{oneCase + "keep-seats = true", `did you mean "keep_seats"?`},
		{oneCase + "min_win_rate = 1", "s.toml:3:1: min_win_rate is an expectation"},
		{oneCase + oneCase + "expect = { max_late = 1, min_winrate = 1 }", `s.toml:5:26: unknown expectation "min_winrate"; did you mean "min_win_rate"?`},
		{oneCase + oneCase + "[case.expect]\n\n  min_win_rate = 90", "s.toml:7:3: min_win_rate: must be a rate from 0 to 1, such as 0.9, not 90"},
		{oneCase + "expect.max_loss_rate = 1.5", "s.toml:3:8: max_loss_rate: must be a rate"},
		{oneCase + "expect.min_win_rate = nan", "must be a rate"},
		{oneCase + "expect.max_move_ms = inf", "must be a number from 0 up"},
		{oneCase + "expect.min_mean_score = -1", "must be a number from 0 up"},
		{oneCase + "expect.fault = 'timout'", `fault: unknown kind "timout"; did you mean "timeout"?`},
		{"[[case]]\ngame = 'maze'\nbots = ['a']\nexpect.min_win_rate = 1", "s.toml:4:8: min_win_rate: a bot that plays alone wins"},
		{"game = 'maze'\nexpect.max_loss_rate = 0\n[[case]]\nbots = ['a']", "s.toml:2:8: max_loss_rate: a bot that plays alone wins"},
		{oneCase + "expect = 1", "s.toml:3:1: expect: must be a table"},
		{oneCase + "matches = 0", "s.toml:3:1: matches: must be at least 1"},
		{oneCase + "matches = '3'", `matches: must be a whole number from 0 up, not "3"`},
		{"start_timeout = 'soon'\n" + oneCase, `s.toml:1:1: start_timeout: "soon" is not a time`},
		{"\ngame = 'torn'\n" + oneCase, `s.toml:2:1: game: unknown game "torn"; did you mean "tron"?`},
		{oneCase + "map = 'joustt'", `s.toml:3:1: map: joustt: no such file, and unknown map "joustt"; did you mean "joust"?`},
		{oneCase + "map = 'joust'\nmaps = ['joust']", "give map or maps, not both"},
		{oneCase + "game = 'maze'\nset = { loop = 20 }", `s.toml:4:1: unknown maze option "loop"`},
		{oneCase + "game = 'bet'", "s.toml:2:1: bet takes 3 bots, not 2"},
		{"case = [\n{ bots = ['a', 'b'] },\n{ bot = 'a' }]", `s.toml:3:3: unknown key "bot"; did you mean "bots"?`},
		{oneCase + "timeout = 300ms", "s.toml:3:"},
		{oneCase + "bots = ['c']", "s.toml:3:"},
	} {
		if _, err := parse(test[0]); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%s\ngives %v\nwant  %s", test[0], err, test[1])
		}
	}
}

const layered = `
game = "maze"
bots = ["a"]
timeout = 0.5
keep_seats = true
set = { size = "s", loops = 20 }
expect = { max_move_ms = 100, max_late = 1 }

[[case]]
set = { loops = 30 }
expect = { max_late = 2 }

[[case]]
seed = 7
timeout = "1s"
set = { coins = 1 }
`

func TestCasesInheritKeyByKey(t *testing.T) {
	cases, err := parse(layered)
	if err != nil {
		t.Fatal(err)
	}
	type facts struct {
		Name    string
		Line    int
		Seed    uint64
		Timeout time.Duration
		Options game.Options
		Expect  Expect
	}
	var got []facts
	for _, c := range cases {
		got = append(got, facts{c.Name, c.Line, c.Plan.Seed, c.Plan.Limits.Timeout, c.Plan.Options, c.Expect})
	}
	want := []facts{
		{"a", 9, 1, time.Second / 2, game.Options{"size": "s", "loops": "30"}, Expect{MaxMoveMS: new(100.0), MaxLate: new(2)}},
		{"a 2", 13, 7, time.Second, game.Options{"size": "s", "loops": "20", "coins": "1"}, Expect{MaxMoveMS: new(100.0), MaxLate: new(1)}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFlagsWinOverKeys(t *testing.T) {
	flags := Options{Flags: settings.Values{}}
	for name, value := range map[string]string{"seed": "0", "timeout": "3", "set": "loops=99", "keep-seats": "false"} {
		flags.Flags.Set(name, value)
	}
	cases, err := source{name: "s.toml", content: layered}.cases(flags)
	if err != nil {
		t.Fatal(err)
	}
	if p := cases[1].Plan; p.Seed != 0 || p.Limits.Timeout != 3*time.Second || p.Options["loops"] != "99" || p.Options["size"] != "s" || p.KeepSeats {
		t.Errorf("got %+v", p)
	}
	flags.Flags.Set("timeout", "soon")
	if _, err := (source{name: "s.toml", content: layered}).cases(flags); err == nil || !strings.HasPrefix(err.Error(), "--timeout: ") {
		t.Errorf("a bad flag gives %v", err)
	}
}

func TestAFolderGivesItsSuitesAndNoOtherTOML(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"b.toml", "deep/a.toml", "bot.toml", "x/Cargo.toml", ".git/c.toml", "node_modules/d.toml"} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte("\ufeff[[case]]  \r\nbots = ['a', 'b']"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cases, err := Load([]string{".", "./b.toml"}, Options{})
	if err != nil || len(cases) != 2 || cases[0].Suite != "b.toml" || cases[1].Dir != "deep" {
		t.Errorf("got %d cases, %v", len(cases), err)
	}
}

func TestTheCourseSuite(t *testing.T) {
	cases, err := Load([]string{"tron-course"}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, c := range cases {
		names = append(names, c.Name)
		if !slices.Equal(c.MapNames, []string{"divider", "hunger_games", "joust", "random"}) || c.Plan.Matches%2 != 0 || c.Plan.KeepSeats {
			t.Errorf("%s is played on %v, %d times", c.Name, c.MapNames, c.Plan.Matches)
		}
		// At worst, a start's two matches always end alike.
		starts, bar := len(c.MapNames)*c.Plan.Matches/2, *c.Expect.MinWinRate
		if weak, strong := chanceToPass(starts, bar-0.15, bar), chanceToPass(starts, min(1, bar+0.15), bar); weak > 0.05 || strong < 0.95 {
			t.Errorf("%s: 15 points below the bar passes with chance %.3f, and 15 above with %.3f", c.Name, weak, strong)
		}
	}
	if !slices.Equal(names, []string{"randbot", "wallbot", "reach", "voronoi"}) {
		t.Errorf("its cases are %v", names)
	}
}

func chanceToPass(starts int, rate, bar float64) (chance float64) {
	ways := 1.0
	for wins := range starts + 1 {
		if float64(wins)/float64(starts) >= bar {
			chance += ways * math.Pow(rate, float64(wins)) * math.Pow(1-rate, float64(starts-wins))
		}
		ways *= float64(starts-wins) / float64(wins+1)
	}
	return chance
}

func TestGradingIsConfinedAndFromAFreshSeed(t *testing.T) {
	load := func(grading bool) *settings.Plan {
		cases, err := Load([]string{"tron-course"}, Options{Grading: grading})
		if err != nil || cases[0].Plan.Seed != cases[3].Plan.Seed {
			t.Fatal(cases, err)
		}
		return cases[0].Plan
	}
	if own, first, second := load(false), load(true), load(true); own.Seed != 1 || own.Limits.Sandbox || !first.Limits.Sandbox || first.Seed == second.Seed {
		t.Errorf("%+v\n%+v\n%+v", own, first, second)
	}
}

func TestWhatAWordProcessorOrAScriptWroteIsNamed(t *testing.T) {
	var many strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&many, "k%d=1\n", i)
	}
	for content, want := range map[string]string{
		"[[case]]\nname = “é”":                       "s.toml:2:8: this is not valid TOML: “ is a curly quote",
		"[[case]]\nname = \"é”":                      "s.toml:2:10: this is not valid TOML: ” is a curly quote",
		"[[case]]\nmatches = –1":                     "U+2013 '–' does not belong here",
		"timeout = 300\n[[case]]\nbots = ['a', 'b']": "300ms",
		many.String():                                "limited to 10000 keys",
	} {
		if _, err := parse(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v", content, err)
		}
	}
}

func FuzzSuite(f *testing.F) {
	f.Add(layered)
	f.Add("case = [{ bots = ['a', 'b'], expect.fault = 'exit' }]\n[case.x]")
	f.Fuzz(func(t *testing.T, content string) {
		if strings.Contains(content, "map") || strings.Contains(content, `\`) {
			t.Skip("it could name any file")
		}
		if cases, err := parse(content); err == nil && len(cases) == 0 || err != nil && !strings.HasPrefix(err.Error(), "s.toml:") {
			t.Errorf("%d cases, and %v", len(cases), err)
		}
	})
}
