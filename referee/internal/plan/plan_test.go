package plan

import (
	"testing"
	"time"

	"botmatch/referee/internal/bot/build"
)

func TestParseDuration(t *testing.T) {
	const bad = -1
	for value, want := range map[string]time.Duration{
		"300ms": 300 * time.Millisecond, "2 s": 2 * time.Second, "0.3": 300 * time.Millisecond, "0": 0,
		"-1": bad, "NaN": bad, "1e99": bad, "soon": bad, "0,3": bad,
	} {
		if got, err := ParseDuration(value); (err != nil) != (want == bad) || err == nil && got != want {
			t.Errorf("%q gives %v, %v", value, got, err)
		}
	}
}

func TestParseSize(t *testing.T) {
	const bad = -1
	for value, want := range map[string]int64{"256M": 256 << 20, "1.5GiB": 3 << 29, "64mb": 64 << 20, "0": 0, "256": bad, "-1G": bad, "M": bad, "NaN": bad} {
		if got, err := parseSize(value); (err != nil) != (want == bad) || err == nil && got != want {
			t.Errorf("%q gives %v, %v", value, got, err)
		}
	}
}

func TestCommandGivesEverySettingThatDiffers(t *testing.T) {
	p, err := Settings{
		Game: "tank", Set: []string{"start=0 0 5 5 2 0"}, Seed: new(uint64(7)), Matches: new(2),
		Timeout: "1", Grace: "0", OnLate: "kill", IO: "pipe", Cores: new(0), Memory: "0",
	}.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	var last string
	for spec := range p.Series([]build.Bot{{Label: "a", Arg: "it's.py"}, {Label: "b", Arg: "tankbot --work 5"}}) {
		last = Command(spec)
	}
	want := `referee run --game tank --set 'start=0 0 5 5 2 0' --seed 7 --timeout 1s --grace 0s --on-late kill --cores 0 --io pipe --memory 0 'b=tankbot --work 5' 'a=it'\''s.py'`
	if last != want {
		t.Errorf("got  %s\nwant %s", last, want)
	}
}

// Stored tournaments and golden files depend on these seeds.
func TestSeedsAreStable(t *testing.T) {
	if p := (Plan{Seed: 1}); p.SeedAt(0) != 1 || p.SeedAt(2) != 1114991034890407 {
		t.Errorf("got %d and %d", p.SeedAt(0), p.SeedAt(2))
	}
}
