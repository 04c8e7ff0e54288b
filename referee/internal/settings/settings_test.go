package settings

import (
	"testing"
	"time"

	"botmatch/referee/internal/play/match"
)

func TestParseDuration(t *testing.T) {
	const bad = -1
	for value, want := range map[string]time.Duration{
		"300ms": 300 * time.Millisecond, "2 s": 2 * time.Second, "0.3": 300 * time.Millisecond, "0": 0,
		"-1": bad, "NaN": bad, "1e99": bad, "soon": bad, "0,3": bad, "30": 30 * time.Second, "31": bad, "300": bad, "300s": 5 * time.Minute,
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
	values := Values{}
	for name, value := range map[string]string{
		"game": "tank", "set": "start=0 0 5 5 2 0", "seed": "3", "matches": "2",
		"timeout": "1", "grace": "0", "on-late": "kill", "io": "pipe", "cores": "0", "memory": "0",
	} {
		values.Set(name, value)
	}
	p, err := values.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	last := p.Command(match.Spec{Game: "tank", Seed: 7, Options: p.Options, Limits: p.Limits, Seats: []match.Seat{
		{Position: 1, Label: "b", Arg: "tankbot --work 5"}, {Label: "a", Arg: "it's.py"},
	}})
	want := `referee run --game tank --set 'start=0 0 5 5 2 0' --seed 7 --timeout 1s --grace 0s --on-late kill --cores 0 --io pipe --memory 0 'b=tankbot --work 5' 'a=it'\''s.py'`
	if last != want {
		t.Errorf("got  %s\nwant %s", last, want)
	}
}
