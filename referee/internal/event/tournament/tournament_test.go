package tournament

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// contest is a tournament whose matches are invented, from the seed, the seat and the bot's version.
type contest struct {
	game    string
	matches int
	bots    string // labels, each with an optional =version
	Options
}

func invent(spec match.Spec) *record.Match {
	m := &record.Match{Version: record.Version, Spec: spec, RawSteps: fmt.Appendf(nil, `[[1,0,"%d",0]]`, spec.Seed)}
	m.Format, m.Index, m.Seed, m.Map = match.ResultFormat, spec.Index, spec.Seed, spec.Map.Name
	for i, seat := range spec.Seats {
		score := float64(crc32.ChecksumIEEE(fmt.Append(nil, spec.Seed, i, seat.Label, seat.Hash))%5) / 10
		m.Players = append(m.Players, match.Player{Seat: fmt.Sprint(i), Bot: seat.Position, Label: seat.Label, Score: score, Rank: 1})
	}
	var first []string
	for i := range m.Players {
		p := &m.Players[i]
		for _, other := range m.Players {
			if other.Score > p.Score {
				p.Rank++
			}
		}
		if p.Rank == 1 {
			first = append(first, p.Seat)
		}
	}
	if len(first) == 1 {
		m.Winner = &first[0]
	}
	return m
}

// play returns the report, and the labels in each match that was played.
func (c contest) play(t *testing.T) (*Report, [][]string) {
	t.Helper()
	p, err := plan.Settings{Game: c.game, Matches: &c.matches, Seed: new(uint64(7))}.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	var bots []build.Bot
	for word := range strings.FieldsSeq(c.bots) {
		label, hash, _ := strings.Cut(word, "=")
		bots = append(bots, build.Bot{Label: label, Hash: hash})
	}
	c.Warn = func(warning string) { t.Error(warning) }
	tournament, err := Open(p, bots, c.Options)
	if err != nil {
		t.Fatal(err)
	}
	defer tournament.Close()
	var played [][]string
	err = tournament.Play(t.Context(), func(_ context.Context, specs iter.Seq[match.Spec], done func(*record.Match) error) error {
		for spec := range specs {
			var labels []string
			for _, seat := range spec.Seats {
				labels = append(labels, seat.Label)
			}
			played = append(played, labels)
			if err := done(invent(spec)); err != nil {
				return err
			}
		}
		return nil
	}, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	return tournament.Report(), played
}

func load(t *testing.T, dirs ...string) *Report {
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

func same(t *testing.T, what string, want, got *Report) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: (-want +got)\n%s", what, diff)
	}
}

var contests = map[string]contest{
	"round robin":       {game: "tron", matches: 4, Options: Options{Style: Style{Players: 2}}},
	"an odd number":     {game: "tron", matches: 3, Options: Options{Style: Style{Players: 2, SelfPlay: true}}},
	"gauntlet":          {game: "tron", matches: 1, Options: Options{Style: Style{Players: 2, Gauntlet: true}}},
	"tables of three":   {game: "bet", matches: 4, Options: Options{Style: Style{Players: 3}}},
	"each on its own":   {game: "maze", matches: 5, Options: Options{Style: Style{Players: 1}}},
	"a bigger gauntlet": {game: "maze", matches: 2, Options: Options{Style: Style{Players: 4, Gauntlet: true}}},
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
			if missing := load(t, dirs[0], dirs[2]).MissingShards; total != len(all) || !slices.Equal(missing, []string{"2/3"}) {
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
func TestATableWeighsAsOneMatch(t *testing.T) {
	width := func(players, matches int) float64 {
		r, _ := contest{game: "maze", matches: matches, bots: "a b c d e f", Options: Options{Style: Style{Players: players}}}.play(t)
		s := r.Standings[0]
		if played := s.Wins + s.Draws + s.Losses; played != 120 {
			t.Fatalf("at tables of %d a bot played %d", players, played)
		}
		return s.EloHigh - s.EloLow
	}
	duels := width(2, 24)
	for _, players := range []int{1, 6} {
		if ratio := width(players, 120) / duels; ratio < 0.9 || ratio > 1.1 {
			t.Errorf("at tables of %d an interval is %.2f times as wide as in duels", players, ratio)
		}
	}
}

func TestLabelsStayText(t *testing.T) {
	r, _ := contest{game: "tron", matches: 2, bots: "@SUM(A1) <b>|x \x1b[2J ##[error]", Options: Options{Style: Style{Players: 2}}}.play(t)
	for _, out := range []string{r.Text(), r.CSV(), r.Markdown()} {
		if strings.Contains(out, "\x1b") || strings.Contains(out, "##[") {
			t.Errorf("a label acts in\n%s", out)
		}
	}
	if out := r.Markdown(); strings.Contains(out, "<b>") || !strings.Contains(out, `\|x`) {
		t.Errorf("a label is markup in\n%s", out)
	}
	rows, err := csv.NewReader(strings.NewReader(r.CSV())).ReadAll()
	if err != nil || len(rows) != 5 || slices.Contains(slices.Concat(rows...), "@SUM(A1)") {
		t.Errorf("%v in %q", err, rows)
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
			if _, err := json.Marshal(r); err != nil || r.Text() == "" {
				t.Fatal(err)
			}
		}
	})
}
