package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/engine"
)

// On this map two good bots cross the room, and 2 meets the wall first, on turn 8.
const room = `
#######
#     #
#1    #
#     #
#   2 #
#######`

// duel describes a Tron match between two behaviours, with limits that a good bot never meets.
func duel(first, second string) Spec {
	spec := Spec{Game: "tron", Seed: 1, Map: game.Map{Name: "room", Text: room}}
	spec.Limits = Limits{SeatLimits: SeatLimits{Timeout: 20 * time.Second, StartTimeout: 20 * time.Second, Grace: 100 * time.Millisecond}, Cores: 1, FairClock: proc.SeesTrees}
	self, _ := os.Executable()
	tag := fmt.Sprint("tag", rand.Uint64())
	for i, behaviour := range []string{first, second} {
		spec.Seats = append(spec.Seats, Seat{Position: i, Label: behaviour, Command: []string{self, "child", behaviour, tag}})
	}
	return spec
}

// hostOf runs each seat's command. The caller closes its station.
func hostOf(spec Spec) Host {
	host := Host{Station: proc.NewStation(rand.IntN(64))}
	for _, seat := range spec.Seats {
		host.Bots = append(host.Bots, build.Bot{Label: seat.Label, Path: seat.Command[0], Command: seat.Command})
	}
	return host
}

// play also checks that the match leaves no process behind, while its keepers still live.
func play(t *testing.T, spec Spec, watchers ...Observer) Result {
	t.Helper()
	host := hostOf(spec)
	defer host.Station.Close()
	result, err := host.Play(t.Context(), spec, watchers...)
	if err != nil {
		t.Fatal(err)
	}
	checkGone(t, spec)
	return result
}

func checkGone(t *testing.T, spec Spec) {
	t.Helper()
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), spec.Seats[0].Command[3]) {
			t.Errorf("%s is still running: %q", path, line)
		}
	}
}

func needsLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux")
	}
}

func hugeRoom() string {
	wall, inside := strings.Repeat("#", 500)+"\n", "#"+strings.Repeat(" ", 498)+"#\n"
	return wall + inside + "#1" + inside[2:] + strings.Repeat(inside, 495) + "#2" + inside[2:] + wall
}

func TestMisbehavingBots(t *testing.T) {
	const limit = 500 * time.Millisecond
	short := func(s *Spec) { s.Limits.Timeout = limit }
	kill := func(s *Spec) { s.Limits.Timeout, s.Limits.KillLate = limit, true }
	noClock := func(s *Spec) { s.Limits.Timeout, s.Limits.StartTimeout = 0, 0 }
	small := func(s *Spec) { s.Limits.Memory = 200 << 20 }
	cases := []struct {
		behaviour string
		change    func(*Spec)
		fault     FaultKind // none: it plays on, and wins
		turn      int
		says      string
		linux     bool
	}{
		{behaviour: "silent", change: short, fault: FaultTimeout, turn: 1, says: "within 500 ms, nor in the 2 s after that"},
		{behaviour: "computing", change: kill, fault: FaultTimeout, turn: 1, says: "still computing", linux: true},
		{behaviour: "drips", change: short, fault: FaultTimeout, turn: 1, says: `got:      "  `},
		{behaviour: "empty lines", change: short, fault: FaultTimeout, turn: 1, says: "got:      nothing"},
		{behaviour: "no empty line", change: kill, fault: FaultTimeout, turn: 1, says: "the empty line is missing"},
		{behaviour: "never flushes", change: kill, fault: FaultTimeout, turn: 1, says: "probably not flushed", linux: true},
		{behaviour: "never reads", change: func(s *Spec) { short(s); s.Map.Text = hugeRoom() }, fault: FaultTimeout, turn: 1, says: "without reading"},
		{behaviour: "no newline", change: noClock, fault: FaultProtocol, turn: 1, says: "over 4 KiB"},
		{behaviour: "debug text", change: noClock, fault: FaultProtocol, turn: 1, says: "print debug text to stderr"},
		{behaviour: "lower case", fault: FaultProtocol, turn: 1, says: "in capitals"},
		{behaviour: "no direction", fault: FaultProtocol, turn: 1, says: `"MOVE NORTH"`},
		{behaviour: "exits at launch", change: noClock, fault: FaultExit, says: "status 3"},
		{behaviour: "exits at launch", fault: FaultExit, says: `no such \x1b[1mmodule`},
		{behaviour: "closes stdout", change: noClock, fault: FaultExit, turn: 1, says: "closed its stdout"},
		{behaviour: "crashes", change: noClock, fault: FaultExit, turn: 1, says: "SIGKILL"},
		{behaviour: "eat", change: small, fault: FaultMemory, says: "limit of 200 MiB", linux: true},
		{behaviour: "child eats", change: small, fault: FaultMemory, turn: 1, says: "limit of 200 MiB", linux: true},
		{behaviour: "kills parent", fault: FaultExit, turn: 1, says: "SIGKILL", linux: true},
		{behaviour: "stops parent"},
		{behaviour: "all at once"},
		{behaviour: "floods stderr"},
		{behaviour: "spins at EOF"},
		{behaviour: "ignores TERM"},
		{behaviour: "leaves a child"},
	}
	for _, pipe := range []bool{false, true} {
		for _, c := range cases {
			t.Run(fmt.Sprintf("%s/pipe=%v", c.behaviour, pipe), func(t *testing.T) {
				if t.Parallel(); c.linux {
					needsLinux(t)
				}
				spec := duel(c.behaviour, "good")
				if spec.Limits.Pipe = pipe; c.change != nil {
					c.change(&spec)
				}
				r := play(t, spec)
				got := r.Players[0].Fault
				switch {
				case r.WallMS > 15_000:
					t.Errorf("the match took %v ms", r.WallMS)
				case r.Players[1].Fault != nil || r.Players[1].Late > 0:
					t.Errorf("the opponent is blamed: %+v", r.Players[1])
				case c.fault == "" && (!r.Clean() || r.Standing(0) != Won || r.Turns != 8):
					t.Errorf("it should win on turn 8: %+v, %+v", r, got)
				case c.fault != "" && (got == nil || got.Kind != c.fault || got.Turn != c.turn || !strings.Contains(got.Detail(), c.says)):
					t.Errorf("got %+v, want %s on turn %d saying %q", got, c.fault, c.turn, c.says)
				case c.fault != "" && (r.Standing(1) != Won || r.Turns != c.turn):
					t.Errorf("the opponent should win on turn %d: %+v", c.turn, r)
				}
			})
		}
	}
}

func TestNoDescriptorIsLeft(t *testing.T) {
	needsLinux(t)
	count := func() int {
		entries, _ := os.ReadDir("/proc/self/fd")
		return len(entries)
	}
	play(t, duel("good", "good")) // Go opens a few of its own on first use
	before := count()
	for _, behaviour := range []string{"crashes", "closes stdout", "exits at launch", "no newline", "leaves a child", "ignores TERM"} {
		play(t, duel(behaviour, "good"))
	}
	late := duel("silent", "good")
	late.Limits.Timeout, late.Limits.KillLate = 50*time.Millisecond, true
	play(t, late)
	if after := count(); after != before {
		t.Errorf("%d descriptors before, %d after", before, after)
	}
}

func TestLateAnswerIsDiscarded(t *testing.T) {
	t.Parallel()
	spec := duel("late once", "good")
	spec.Limits.Timeout, spec.Limits.FairClock = 700*time.Millisecond, false
	var requests, answers int
	r := play(t, spec, Observer{Message: func(seat int, toBot bool, _ []byte) {
		if seat == 0 && toBot {
			requests++
		} else if seat == 0 {
			answers++
		}
	}})
	want := "#######\n#xxx1 #\n#x    #\n#     #\n#2xxx #\n#######"
	if p := r.Players[0]; p.Late != 1 || p.Fault != nil || r.Final != want || requests != answers {
		t.Errorf("%d requests, %d answers, %+v\n%s", requests, answers, p, r.Final)
	}
}

func TestHungBotOnTheDefaultMap(t *testing.T) {
	t.Parallel()
	spec := duel("silent", "good")
	spec.Map, spec.Limits.Timeout = game.Map{}, 300*time.Millisecond
	r := play(t, spec)
	if p := r.Players[0]; !strings.Contains(r.Reason, "did not answer within 300 ms, so moved UP into a wall") || p.Late != 1 || len(p.Warnings) != 1 {
		t.Errorf("%+v", r)
	}
}

func TestHungBotsFareAlikeInEverySeatOfASimultaneousTurn(t *testing.T) {
	for turns, killed := range map[string]bool{"1": false, "2": true} {
		t.Run(turns+" turns", func(t *testing.T) {
			t.Parallel()
			spec := duel("silent", "silent")
			spec.Game, spec.Map, spec.Options = "spaceships", game.Map{}, game.Options{"turns": turns}
			spec.Limits.Timeout = 50 * time.Millisecond
			for _, p := range play(t, spec).Players {
				if p.Late != 1 || (p.Fault != nil) != killed || killed && p.Fault.Turn != 1 {
					t.Errorf("seat %s was late %d times, with fault %+v", p.Seat, p.Late, p.Fault)
				}
			}
		})
	}
}

func TestEveryBotIsGreeted(t *testing.T) {
	t.Parallel()
	spec := duel("hang", "good")
	spec.Limits.StartTimeout = 2 * time.Second
	r := play(t, spec)
	if fault := r.Players[0].Fault; fault == nil || fault.Kind != FaultTimeout || fault.Turn != 0 || r.Standing(1) != Won || r.Players[1].Name != "child" || r.Players[0].Late != 0 {
		t.Errorf("silent at HELLO: %+v", r)
	}
	r = play(t, duel("exits at launch", "exits at launch"))
	if !r.Void || r.Winner != nil || r.Players[0].Score != 0 || r.Players[1].Score != 0 || r.Turns != 0 {
		t.Errorf("both exit: %+v", r)
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	r := play(t, duel("all at once", "long name"))
	if r.Players[0].Name != "my bot" || r.Players[1].Name != strings.Repeat("é", 64) {
		t.Errorf("%q and %q", r.Players[0].Name, r.Players[1].Name)
	}
}

func TestUnrunnableBotHasABuildFault(t *testing.T) {
	t.Parallel()
	spec := duel("good", "good")
	host := hostOf(spec)
	defer host.Station.Close()
	host.Bots[0].Path, host.Bots[1].Broken = "/no/such/bot", "syntax error"
	r, err := host.Play(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"/no/such/bot", "syntax error"} {
		fault := r.Players[i].Fault
		if fault == nil || fault.Kind != FaultBuild || !strings.Contains(fault.Detail(), want) || strings.Contains(fault.Public().Detail(), want) {
			t.Errorf("seat %d: %+v", i, fault)
		}
	}
}

func stderrOf(t *testing.T, spec Spec) (lines []StderrLine) {
	play(t, spec, Observer{Stderr: func(line StderrLine) { lines = append(lines, line) }})
	return lines
}

func TestStderrKeepsItsTurn(t *testing.T) {
	t.Parallel()
	spec := duel("good", "last words")
	spec.Limits.Grace = 20 * time.Second
	line := func(turn int, text string) StderrLine { return StderrLine{Seat: 1, Turn: turn, Text: text} }
	want := []StderrLine{line(2, "request 1"), line(4, "request 2"), line(6, "request 3"), line(8, "request 4"), line(8, "bye")}
	if diff := cmp.Diff(want, stderrOf(t, spec)); diff != "" {
		t.Error(diff)
	}
}

func TestEnvironment(t *testing.T) {
	t.Setenv("FORCE_COLOR", "1")
	t.Setenv("NATS_PASSWORD", "secret")
	t.Setenv("TERM", "xterm")
	t.Setenv("OWN", "kept")
	var got []string
	for _, line := range stderrOf(t, duel("environment", "good")) {
		got = append(got, strings.TrimSpace(line.Text))
	}
	wanted := []string{"OWN=kept", "TERM=dumb", "NO_COLOR=1", "PYTHONUNBUFFERED=1", "REFEREE_GAME=tron", "REFEREE_PLAYERS=2", "REFEREE_TIMEOUT_MS=20000",
		fmt.Sprint("REFEREE_SEED=", botSeed(1, "1", "environment"))}
	if runtime.GOOS == "linux" {
		wanted = append(wanted, "cores 1")
	}
	for _, want := range wanted {
		if !slices.Contains(got, want) {
			t.Errorf("%s is missing", want)
		}
	}
	for _, unwanted := range []string{"FORCE_COLOR=1", "NATS_PASSWORD=secret", "TERM=xterm"} {
		if slices.Contains(got, unwanted) {
			t.Errorf("%s reached the bot", unwanted)
		}
	}
}

func TestInterruptedMatchBlamesNobody(t *testing.T) {
	t.Parallel()
	spec := duel("leaves a child", "silent")
	spec.Limits.Timeout = 0
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	host := hostOf(spec)
	defer host.Station.Close()
	r, err := host.Play(ctx, spec, Observer{Step: func(Step, engine.State) { cancel() }})
	if !errors.Is(err, context.Canceled) || r.Turns != 1 || r.Winner != nil || !r.Clean() {
		t.Errorf("%v, %+v", err, r)
	}
	checkGone(t, spec)
}
