package protocol

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestServe(t *testing.T) {
	wide := strings.Repeat("#", 40_000)
	in := Hello + "\nYOU ARE 2\r\n\r\nTRON\nBOARD\n# 1 #\n" + wide + "\n\nTRON\ncut short\n"
	var out strings.Builder
	var got []Request
	err := ServeOn(strings.NewReader(in), &out, "my bot", func(r Request) (string, error) {
		got = append(got, r)
		return "UP", nil
	})
	if want := "I AM my bot\n\nOK\n\nMOVE UP\n\n"; err != nil || out.String() != want {
		t.Errorf("wrote %q, %v; want %q", out.String(), err, want)
	}
	if want := []Request{{Game: "tron", Seat: "2", Lines: []string{"BOARD", "# 1 #", wide}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("was asked %.60q", got)
	}
}

func TestServeStopsAtAnError(t *testing.T) {
	failure := errors.New("no idea")
	err := ServeOn(strings.NewReader("TRON\n\n"), io.Discard, "", func(Request) (string, error) { return "", failure })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add("HELLO\r\n\r\nYOU ARE 1\n\nTRON\nTURN 1\n\n\r")
	f.Fuzz(func(t *testing.T, in string) {
		var out strings.Builder
		if err := ServeOn(strings.NewReader(in), &out, "x", func(Request) (string, error) { return "UP", nil }); err != nil {
			t.Fatal(err)
		}
		if answers, last := scan(out.String(), 1<<20); last != Unfinished || len(answers) > strings.Count(in, "\n")/2 {
			t.Fatalf("answered %q", out.String())
		}
	})
}

func TestEnvRoundTrip(t *testing.T) {
	for limit, want := range map[time.Duration]time.Duration{0: 0, time.Microsecond: time.Millisecond, 2 * time.Second: 2 * time.Second} {
		for _, pair := range (Env{Game: "maze", Players: 3, Timeout: limit, Seed: 7}).Vars() {
			name, value, _ := strings.Cut(pair, "=")
			t.Setenv(name, value)
		}
		if got := ReadEnv(); got != (Env{Game: "maze", Players: 3, Timeout: want, Seed: 7}) {
			t.Errorf("a limit of %v reads as %+v", limit, got)
		}
	}
}
