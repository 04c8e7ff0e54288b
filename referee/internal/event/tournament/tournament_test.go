package tournament

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// contest is a tournament whose matches are invented, from the seed, the seat and the bot's version.
type contest struct {
	game    string
	matches int
	bots    string // labels, each with an optional =version
	Options
}

func invent(spec match.Spec) *record.Match {
	var scores []float64
	for i, seat := range spec.Seats {
		scores = append(scores, float64(crc32.ChecksumIEEE(fmt.Append(nil, spec.Seed, i, seat.Label, seat.Hash))%5)/10)
	}
	return pooltest.Invent(spec, spec.Seed, scores...)
}

// play returns the report, and the labels in each match that was played.
func (c contest) play(t *testing.T) (*Result, [][]string) {
	t.Helper()
	var played [][]string
	r := c.playWith(t, 7, func(spec match.Spec) *record.Match {
		var labels []string
		for _, seat := range spec.Seats {
			labels = append(labels, seat.Label)
		}
		played = append(played, labels)
		return invent(spec)
	})
	return r, played
}

func (c contest) playWith(t *testing.T, seed int, pool pooltest.Func) *Result {
	t.Helper()
	values := settings.Values{}
	values.Set("game", c.game)
	values.Set("seed", fmt.Sprint(seed))
	if c.matches > 0 {
		values.Set("matches", fmt.Sprint(c.matches))
	}
	c.Warn = func(warning string) { t.Error(warning) }
	p, err := c.Plan(values, len(strings.Fields(c.bots)))
	if err != nil {
		t.Fatal(err)
	}
	bots, _ := pool.Enter(t.Context(), strings.Fields(c.bots), p.Conditions, build.Options{})
	tournament, err := Open(p, bots, c.Options)
	if err != nil {
		t.Fatal(err)
	}
	defer tournament.Close()
	if err = tournament.Play(t.Context(), pool, func() {}); err != nil {
		t.Fatal(err)
	}
	return tournament.Result()
}

func load(t *testing.T, dirs ...string) *Result {
	t.Helper()
	indexes := map[int]bool{}
	r, err := Load(dirs, func(warning string) { t.Error(warning) }, func(m *record.Match) error {
		indexes[m.Index] = true
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(indexes) != r.Matches {
		t.Errorf("%d matches have %d indexes", r.Matches, len(indexes))
	}
	return r
}

func same(t *testing.T, what string, want, got *Result) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(standings.Row{}, standings.Tally{}, schedule.Tie{}, schedule.Line{})); diff != "" {
		t.Errorf("%s: (-want +got)\n%s", what, diff)
	}
}

var contests = map[string]contest{
	"round robin":         {game: "tron", matches: 4, Options: Options{Style: schedule.Style{Players: 2}}},
	"starts of their own": {game: "tron", matches: 4, Options: Options{Style: schedule.Style{Players: 2, OwnStarts: true}}},
	"an odd number":       {game: "tron", matches: 3, Options: Options{Style: schedule.Style{Players: 2, SelfPlay: true}}},
	"gauntlet":            {game: "tron", matches: 1, Options: Options{Style: schedule.Style{Players: 2, Gauntlet: true}}},
	"tables of three":     {game: "bet", matches: 4, Options: Options{Style: schedule.Style{Players: 3}}},
	"each on its own":     {game: "maze", matches: 5, Options: Options{Style: schedule.Style{Players: 1}}},
	"a bigger gauntlet":   {game: "maze", matches: 2, Options: Options{Style: schedule.Style{Players: 4, Gauntlet: true}}},
}

func TestUpdatePlaysOnlyWhatIsNew(t *testing.T) {
	for name, fresh := range contests {
		t.Run(name, func(t *testing.T) {
			ladder := fresh
			ladder.Out, ladder.Update, ladder.bots = t.TempDir(), true, "a b c d e f g h i j"
			ladder.play(t)
			for _, night := range []struct{ bots, changed string }{
				{"a b c d=2 e f g h i j", "d"}, {"a b c new d=2 e f g h i j", "new"}, {"a c new d=2 e f g h i j", "nobody"}, {"a c new d e f g h i j", "d"},
			} {
				ladder.bots, fresh.bots = night.bots, night.bots
				got, played := ladder.play(t)
				want, _ := fresh.play(t)
				same(t, night.bots, want, got)
				same(t, night.bots+", stored", want, load(t, ladder.Out))
				for _, labels := range played {
					if !slices.Contains(labels, night.changed) {
						t.Fatalf("%s: %v played again", night.bots, labels)
					}
				}
			}
		})
	}
}

func TestShardsMergeIntoOneRun(t *testing.T) {
	for name, c := range contests {
		t.Run(name, func(t *testing.T) {
			c.bots = "a b c d e"
			whole, all := c.play(t)
			var dirs []string
			total := 0
			for k := 1; k <= 3; k++ {
				c.Out, c.Shard = t.TempDir(), Shard{k, 3}
				_, played := c.play(t)
				dirs, total = append(dirs, c.Out), total+len(played)
			}
			same(t, "merged", whole, load(t, dirs[2], dirs[0], dirs[1], dirs[0]))
			if missing := load(t, dirs[0], dirs[2]).MissingShards; total != len(all) || !slices.Equal(missing, []Shard{{2, 3}}) {
				t.Errorf("the shards played %d of %d, and without the second, %v is missing", total, len(all), missing)
			}
		})
	}
}

func TestTheLogAloneInAnyOrderIsEnough(t *testing.T) {
	for name, c := range contests {
		c.bots, c.Out = "a b c d e", t.TempDir()
		want, _ := c.play(t)
		data, err := os.ReadFile(filepath.Join(c.Out, record.LogName))
		if err != nil {
			t.Fatal(err)
		}
		lines := slices.Collect(bytes.Lines(data))
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		c.Out = t.TempDir()
		if err := os.WriteFile(filepath.Join(c.Out, record.LogName), bytes.TrimSpace(bytes.Join(lines, nil)), 0o600); err != nil {
			t.Fatal(err)
		}
		same(t, name, want, load(t, c.Out))
		if _, played := c.play(t); played != nil {
			t.Errorf("%s: resuming played %v", name, played)
		}
	}
}

// A table of several must be worth one match a seat, and so narrow an interval about as much as a duel.
func TestUpdateWithMoreMatchesPlaysOnlyTheRest(t *testing.T) {
	for name, fresh := range contests {
		t.Run(name, func(t *testing.T) {
			fresh.bots = "a b c d e"
			ladder := fresh
			ladder.Out, ladder.Update = t.TempDir(), true
			_, before := ladder.play(t)
			ladder.matches, fresh.matches = 12, 12
			got, after := ladder.play(t)
			want, all := fresh.play(t)
			same(t, "raised", want, got)
			same(t, "raised, stored", want, load(t, ladder.Out))
			if len(before)+len(after) != len(all) {
				t.Errorf("%d and then %d were played, of %d", len(before), len(after), len(all))
			}
		})
	}
}

func keptLine(f *testing.F) []byte {
	data, err := os.ReadFile("../../../../testdata/tournament/" + record.LogName)
	if err != nil {
		f.Fatal(err)
	}
	first, _, _ := bytes.Cut(data, []byte("\n"))
	return first
}

func FuzzTheShortcutDecodesAlike(f *testing.F) {
	head, _, _ := bytes.Cut(keptLine(f), []byte(`"moves":`))
	for _, moves := range []string{`[[1,0,"4",0.25],[2,1,"A B",10]]}`, `[[01,0,"4",0]]}`, `[[1,0,"4",1.]]}`, `[[1,0,"\",0]]}`, `[[1,0,"4",0],]}`, `[]}`, `[[1,0,"4",0]]}}`} {
		f.Add(moves)
	}
	f.Fuzz(func(t *testing.T, moves string) {
		line := fmt.Appendf(nil, `%s"moves":%s`, head, moves)
		want, _ := record.Decode(line)
		if got, _ := decodeMatch(line); !reflect.DeepEqual(want, got) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(keptLine(f))
	f.Fuzz(func(t *testing.T, log []byte) {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, record.LogName), log, 0o600); err != nil {
			t.Fatal(err)
		}
		if r, err := Load([]string{dir}, func(string) {}, nil); err == nil {
			if _, err := json.Marshal(r); err != nil {
				t.Fatal(err)
			}
		}
	})
}
