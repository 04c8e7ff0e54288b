package main

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// shellIn runs a command line in a folder, expecting an exit status, and returns its stdout.
func shellIn(t *testing.T, dir string, status int, line string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if exitStatus(err) != status {
		t.Fatalf("%s: %v, want status %d\n%s%s", line, err, status, out, stderr.String())
	}
	return string(out)
}

func TestFromAnEmptyFolderInEveryLanguage(t *testing.T) {
	for language, tool := range map[string]string{"python": "python3", "javascript": "node", "cpp": "c++", "java": "javac", "go": "go"} {
		t.Run(language, func(t *testing.T) {
			needs(t, tool)
			if testing.Short() && language != "python" {
				t.Skip("the compilers take long")
			}
			dir := t.TempDir()
			shellIn(t, dir, 0, "referee new "+language+" mybot")
			const patient = " --timeout 20s --start-timeout 60s"
			shellIn(t, dir, 0, "referee run mybot wallbot --strict"+patient)
			if out := shellIn(t, dir, 0, "referee check mybot --grace 20s"+patient); strings.Count(out, "\nok ") != 7 {
				t.Errorf("not every step is ok:\n%s", out)
			}
			shellIn(t, dir, 0, "referee test mybot"+patient)

			// Each language's game is the same Nim.
			shellIn(t, dir, 0, "referee new game "+language+" nim && referee new "+language+" nimbot --game nim/ && referee test nimbot"+patient)
			shellIn(t, dir, 0, "referee run --game nim/ --seed 2225 --set heaps=4 --record m.jsonl a=randbot b=randbot")
			if out := shellIn(t, dir, 0, "referee replay m.jsonl --input 1 --turn 1"); !strings.Contains(out, "CHOICE 4 5\nHEAPS 3 3 7 5\n\n") {
				t.Errorf("the game asked:\n%s", out)
			}
		})
	}
}

func TestThePrintedCommandPlaysTheFailedMatchAgain(t *testing.T) {
	dir := t.TempDir()
	shellIn(t, dir, 0, `mkdir -p "my suites/folder" elsewhere`)
	saveFile(t, dir, "my suites/small.txt", "#######\n#1  ? #\n#     #\n# ?  2#\n#######\n")
	saveFile(t, dir, "my suites/which.txt", "randbot")
	saveFile(t, dir, "my suites/local.sh", `exec "$(cat which.txt)"`)
	saveFile(t, dir, "my suites/folder/bot.sh", "exec randbot")
	saveFile(t, dir, "elsewhere/graded.sh", "exec randbot")
	saveFile(t, dir, "my suites/s.toml", `
matches = 10
timeout = 20
expect = { min_win_rate = 1 }
case = [
  { bots = ["local.sh", "wallbot"], map = "small.txt" },
  { bots = ["folder", "folder"], map = "small.txt" },
  { bots = ["randbot", "local.sh"], game = "tank", set = { start = "random" } },
]`)
	for _, flags := range []string{"", "--no-sandbox --bot elsewhere/graded.sh 'sh elsewhere/graded.sh' randbot"} {
		var report struct {
			Cases []struct {
				Name, Record string
				Failures     []struct {
					Command string
					Match   *int
				}
			}
		}
		if err := json.Unmarshal([]byte(shellIn(t, dir, 1, "referee test 'my suites' --json --records kept "+flags)), &report); err != nil {
			t.Fatal(err)
		}
		for _, outcome := range report.Cases {
			if len(outcome.Failures) != 1 {
				t.Fatalf("%s: %+v", outcome.Name, outcome.Failures)
			}
			failure := outcome.Failures[0]
			var again match.Result
			if err := json.Unmarshal([]byte(shellIn(t, dir, 0, failure.Command+" --json")), &again); err != nil {
				t.Fatal(err)
			}
			first := recordedMatch(t, filepath.Join(dir, outcome.Record), *failure.Match)
			if first.Standing(first.SeatOf(0)) == match.Won || again.Turns != first.Turns || again.Final != first.Final || again.Reason != first.Reason {
				t.Errorf("%s\ngives %+v\nnot %+v", failure.Command, again, first.Result)
			}
		}
	}
}

func recordedMatch(t *testing.T, path string, index int) *record.Match {
	t.Helper()
	for m, err := range record.Read(path) {
		if err != nil {
			t.Fatal(err)
		} else if m.Index == index {
			return m
		}
	}
	t.Fatalf("%s has no match %d", path, index)
	return nil
}

func TestStrangersTextStaysTextInEveryReport(t *testing.T) {
	dir := t.TempDir()
	shellIn(t, dir, 0, "mkdir -p sub/@SUM'(1)<b>|'")
	saveFile(t, dir, "sub/@SUM(1)<b>|/bot.sh", `
printf 'I AM <a href="x">]]>&\033[2J\001\377\357\277\276\n\nOK\n\n'
printf '</failure>]]>\000\033[31m\377\n::error::forged\n::stop-commands::x\n##[error]forged\n\140\140\140\n' >&2
exit 1`)
	saveFile(t, dir, "sub/s.toml", "[[case]]\nname = '=a, \"b\": <c>'\nbots = ['x', 'wallbot']\ntimeout = 20")
	saveFile(t, dir, "summary.md", "an earlier step\n")
	log := shellIn(t, dir, 1, "export GITHUB_ACTIONS=true GITHUB_WORKSPACE=$(pwd -P) GITHUB_STEP_SUMMARY=$PWD/summary.md; cd -P sub; "+
		"referee test s.toml --bot @* --junit ../out/junit.xml --csv ../marks.csv 2>&1")
	read := func(name string) string { return shellIn(t, dir, 0, "cat "+name) }

	var junit struct {
		Failures int    `xml:"failures,attr"`
		Text     string `xml:"testsuite>testcase>failure"`
		Output   string `xml:"testsuite>testcase>system-out"`
	}
	err := xml.Unmarshal([]byte(read("out/junit.xml")), &junit)
	if err != nil || junit.Failures != 1 || !strings.Contains(junit.Text, `</failure>]]>\x00\x1b[31m\xff`) || !strings.Contains(junit.Output, `<a href="x">]]>&\x1b`) {
		t.Errorf("JUnit: %v, %+v", err, junit)
	}

	rows, err := csv.NewReader(strings.NewReader(read("marks.csv"))).ReadAll()
	if err != nil || len(rows) != 2 || rows[0][1] != `'=a, "b": <c> / empty_room` || rows[1][0] != "'@SUM(1)<b>|" {
		t.Errorf("CSV: %v, %q", err, rows)
	}

	var commands []string
	for line := range strings.Lines(log) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.ContainsAny(line, "\x00\x1b") {
			commands = append(commands, line)
		}
	}
	if len(commands) != 1 || !strings.HasPrefix(commands[0], `::error file=sub/s.toml,line=1,title=@SUM(1)<b>|%3A =a%2C "b"%3A <c>::fault: `) {
		t.Errorf("the log's commands are %q", commands)
	}

	summary := read("summary.md")
	for line := range strings.Lines(summary) {
		if !strings.HasPrefix(line, "    ") && strings.ContainsAny(line, "<`") {
			t.Errorf("the summary has markup: %q", line)
		}
	}
	if !strings.HasPrefix(summary, "an earlier step\n") || !strings.Contains(summary, `| **FAIL** | \@SUM(1)&lt;b&gt;\|`) {
		t.Errorf("the summary is\n%s", summary)
	}
}

// The records in testdata are never made anew: each proves that an old one still opens.
func TestKeptRecordsStillOpen(t *testing.T) {
	for _, name := range []string{"tron", "maze", "tank", "connect4", "bet", "scotty", "spaceships"} {
		if _, err := os.Stat("../testdata/records/" + name + "-1.jsonl"); err != nil {
			t.Error(err)
		}
	}
	paths, _ := filepath.Glob("../testdata/records/*.jsonl")
	for _, path := range paths {
		m := recordedMatch(t, path, 0)
		shellIn(t, ".", 0, "referee replay --verify "+path)
		if out := shellIn(t, ".", 0, "referee replay "+path); !strings.Contains(out, m.Players[0].Label) || strings.Count(out, "\n") < m.Turns {
			t.Errorf("%s replays as\n%s", path, out)
		}
		seat := m.Players[0].Seat
		if sent := shellIn(t, ".", 0, "referee replay --input "+seat+" "+path); !strings.HasPrefix(sent, "HELLO\n\nYOU ARE "+seat+"\n\n"+strings.ToUpper(m.Game)+"\n") {
			t.Errorf("%s: seat %s was sent %.100q", path, seat, sent)
		}
	}
}

func TestInputNamesTheBotsSeed(t *testing.T) {
	dir := t.TempDir()
	seed := shellIn(t, dir, 0, `referee run --quiet --record m.jsonl wallbot "sh -c 'echo \$REFEREE_SEED >seed; exec randbot'" >/dev/null; cat seed`)
	if notes := shellIn(t, dir, 0, "referee replay m.jsonl --input 2 2>&1 >/dev/null"); !strings.Contains(notes, "REFEREE_SEED="+seed) {
		t.Errorf("the bot had %s, but the replay says %s", seed, notes)
	}
}
