package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const leftArrow, rightArrow, downArrow = "\x1b[D", "\x1b[C", "\x1b[B"

func TestHumanWinsConnectFourOnATerminal(t *testing.T) {
	dir := t.TempDir()
	saveFile(t, dir, "moves", "1\n1\n1\n")
	term := onTerminal(t, dir, nil, "run", "--game", "connect4", "human", "scriptbot moves")
	term.expect(`Your move as R: 4\n`)
	term.press("\r")
	term.expect(`turn 3(?s:.*)Y scriptbot +played 1(?s:.*)Your move as R: 4\n`)
	term.press("9\r")
	term.expect(`not possible: there is no column 9`)
	term.press(rightArrow + "\r" + "6\r")
	term.expect(`turn 7(?s:.*)Your move as R: 6\n`)
	term.press(leftArrow + rightArrow + rightArrow + " ")
	screen := term.finish(0)
	if !strings.Contains(screen, "   Y    .    .  * R  * R  * R  * R\n") || !strings.Contains(screen, "human wins after 7 turns") || strings.Count(screen, "Connect Four,") != 1 {
		t.Error("want one board with the winning line, and the result")
	}
}

func TestHumanSeesOnlyTheirViewOfAUsersGame(t *testing.T) {
	needs(t, "python3")
	dir := t.TempDir()
	saveFile(t, dir, "game.py", contentOf("../testdata/games/faulty.py"))
	term := onTerminal(t, dir, nil, "run", "--game", "game.py", "--set", "fault=markup", "randbot", "human")
	term.expect(`SECRET of 2(?s:.*)Your move as 2: a\n`)
	term.press(rightArrow)
	term.expect(`Your move as 2: b\n`)
	term.press("\r")
	term.expect(`turn 4(?s:.*)Your move as 2: a\n`)
	term.press("\r")
	if screen := term.finish(0); strings.Contains(screen, "SECRET of 1") || strings.Contains(screen, "played") || strings.Contains(screen, "spectator") {
		t.Error(screen)
	}
}

func TestHumanPlaysEveryGameWithKeys(t *testing.T) {
	for name, bots := range everyGame() {
		t.Run(name, func(t *testing.T) {
			args := append([]string{"run", "--game", name, "--seed", "1", "--timeout", "0", "--record", "m.jsonl", "human"}, bots[1:]...)
			dir := t.TempDir()
			term := onTerminal(t, dir, nil, args...)
			term.expect(`Your move as`)
			term.press(downArrow + "\rq")
			term.finish(0)
			if steps, err := firstMatch(t, dir+"/m.jsonl").Steps(); err != nil || !strings.Contains(fmt.Sprint(steps), "resigned") || steps[0].Seat == 0 && steps[0].Move == "" {
				t.Errorf("want a move and then a resignation, got %v, %v", steps, err)
			}
		})
	}
}

func TestTerminalIsRestoredOnEveryWayOut(t *testing.T) {
	dir := t.TempDir()
	runMatches(t, dir, "--record", "m.jsonl", "--timeout", "0", "wallbot", "wallbot")
	commands := map[string][]string{
		"human":  {"run", "human", "wallbot"},
		"player": {"replay", "m.jsonl", "--turn", "0"},
		"live":   {"run", "--delay", "1m", "wallbot", "wallbot"},
	}
	ways := map[string]struct {
		keys   string
		signal syscall.Signal
		status int
	}{
		"q": {keys: "q"}, "Ctrl-D": {keys: "\x04"}, "Ctrl-C": {keys: "\x03", status: 130}, "Ctrl-backslash": {keys: "\x1c", status: 130},
		"TERM": {signal: syscall.SIGTERM, status: 130}, "HUP": {signal: syscall.SIGHUP, status: 130},
	}
	for name, args := range commands {
		for way, out := range ways {
			if name == "live" && out.signal == 0 && way != "Ctrl-C" {
				continue // it does not hold the keyboard
			}
			t.Run(name+" "+way, func(t *testing.T) {
				term := onTerminal(t, dir, nil, args...)
				term.expect(`Tron, turn`)
				if held := term.presentModes() != term.modes; held != (name != "live") {
					t.Errorf("holds the keyboard: %v", held)
				}
				if term.press(out.keys); out.signal != 0 {
					_ = term.cmd.Process.Signal(out.signal)
				}
				term.finish(out.status)
			})
		}
	}
	t.Run("human error", func(t *testing.T) {
		onTerminal(t, dir, nil, "run", "human", "wallbot", "--record", "no/such/folder").finish(2)
	})
	for _, name := range []string{"human", "player"} {
		t.Run(name+" Ctrl-Z", func(t *testing.T) {
			term := onTerminal(t, dir, nil, commands[name]...)
			term.expect(`Tron, turn`)
			term.press("\x1a")
			waitUntil(t, "it stops", func() bool { return processState(strconv.Itoa(term.cmd.Process.Pid)) == 'T' })
			term.checkRestored()
			_ = term.cmd.Process.Signal(syscall.SIGCONT)
			waitUntil(t, "it takes the keyboard again", func() bool { return term.presentModes() != term.modes })
			term.expect(`Tron, turn`)
			term.press("q")
			term.finish(0)
		})
	}
}

func TestLiveBoardAndStderrShareATerminal(t *testing.T) {
	dir := t.TempDir()
	bot := saveHostileBot(t, dir)
	for _, env := range [][]string{nil, {"NO_COLOR=1"}} {
		term := onTerminal(t, dir, env, "run", "--timeout", "0", "--delay", "30ms", "--seed", "1", bot, "wallbot")
		screen := term.finish(0)
		want := `^(\[hostile\] \\x1b\[2J.*\n){4}Tron, turn 7\n(##.*\n){17}\nwallbot wins`
		if !regexp.MustCompile(want).MatchString(screen) {
			t.Errorf("want the stderr as text, one whole board and the result; got\n%s", screen)
		}
		if coloured := regexp.MustCompile(`\x1b\[[0-9;]*m`).MatchString(term.raw()); coloured != (env == nil) {
			t.Errorf("with %v, coloured: %v", env, coloured)
		}
	}
}

func TestNoBoardIsDrawnUnlessOneMatchIsWatched(t *testing.T) {
	for _, flag := range []string{"--quiet", "--json", "--matches=2"} {
		term := onTerminal(t, "", nil, "run", flag, "randbot", "randbot")
		if term.finish(0); strings.Contains(term.raw(), "\x1b") {
			t.Errorf("%s drew %q", flag, term.raw())
		}
	}
}

func TestTerminalPlayer(t *testing.T) {
	dir := t.TempDir()
	runMatches(t, dir, "--record", "m.jsonl", "--timeout", "0", "--seed", "1", saveHostileBot(t, dir), "wallbot")
	term := onTerminal(t, dir, nil, "replay", "m.jsonl")
	term.expect(`Tron, turn 7(?s:.*)wallbot wins(?s:.*)paused 8/s +7/7`)
	for _, step := range [][2]string{
		{leftArrow + leftArrow, `turn 5(?s:.*)played DOWN(?s:.*)\[hostile\] \\x1b\[2J`},
		{rightArrow, `turn 6`},
		{"g", `turn 0`},
		{"3", `go to 3`},
		{"\r", `turn 3`},
		{"!", `turn 7(?s:.*)! hostile exited with status 3`},
		{"g++", `turn 0(?s:.*)paused 32/s`},
		{" ", `turn 7`},
	} {
		term.press(step[0])
		term.expect(step[1])
	}
	term.press("q")
	if screen := term.finish(0); !strings.HasPrefix(screen, "wallbot wins") {
		t.Error("want only the result to be left")
	}
}

func TestLargeBoardScrollsWithTheAction(t *testing.T) {
	dir := t.TempDir()
	args := []string{"--game", "maze", "--set", "size=xxl", "--set", "loops=11", "--seed", "1", "--timeout", "0", "--record", "m.jsonl", "randbot", "randbot"}
	live := onTerminal(t, dir, nil, append([]string{"run", "--delay", "30ms"}, args...)...)
	if screen := live.finish(0); strings.Count(screen, "Maze, turn") != 1 || !regexp.MustCompile(`A[<>^v]`).MatchString(screen) {
		t.Error("want one board, with A in sight")
	}
	term := onTerminal(t, dir, nil, "replay", "m.jsonl", "--turn", "5")
	term.expect(`of 100\)(?s:.*)A[<>^v]`)
	term.press("\t")
	term.expect(`of 100\)(?s:.*)B[<>^v]`)
}
