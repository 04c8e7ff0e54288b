package main

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"botmatch/referee/internal/event/grade/archive/archivetest"
)

type files = archivetest.Files

// walker is a Tron bot that calls itself by a name, and then makes one move for ever.
func walker(name, move string) string {
	return fmt.Sprintf("echo %[1]s was here >&2\nprintf 'I AM %[1]s\\n\\nOK\\n\\n'\nwhile read -r line; do [ \"$line\" != BOARD ] || printf 'MOVE %s\\n\\n'; done\n", name, move)
}

// In the corridor a bot that goes down outlasts one that goes right, and one that goes up crashes at once.
const corridor = "#########\n#1  #2  #\n# ### ###\n# ### ###\n# ### ###\n# ### ###\n#########\n"

const courseSuite = `timeout = 0
start_timeout = 0
grace = 0
matches = 2
map = "corridor.txt"
withheld = false
bots = [".", "right.sh"]
expect = { min_win_rate = 1 }
[[case]]
name = "open"
points = 6
[[case]]
name = "secret"
map = "vault.txt"
withheld = true
points = 2
[tournament]
matches = 2
points = 2
[late]
penalty = 0.25
`

func saveFiles(t *testing.T, dir string, all files) {
	for name, content := range all {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		saveFile(t, dir, name, content)
	}
}

func newCourse(t *testing.T) string {
	dir := t.TempDir()
	saveFiles(t, dir, files{"suite.toml": courseSuite, "corridor.txt": corridor, "vault.txt": corridor + "#########\n", "right.sh": walker("teacher", "RIGHT")})
	return dir
}

// marksIn gives the rows of marks.csv by id.
func marksIn(t *testing.T, dir string) map[string][]string {
	rows, err := csv.NewReader(strings.NewReader(contentOf(dir + "/marks/marks.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string][]string{}
	for _, row := range rows {
		byID[row[0]] = row
	}
	return byID
}

// everythingIn joins the names and contents of the files under a folder.
func everythingIn(t *testing.T, dir string) string {
	var all strings.Builder
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		all.WriteString(name + "\n" + contentOf(filepath.Join(dir, name)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func TestAClassFromCanvasToItsGradebook(t *testing.T) {
	needs(t, "bwrap")
	dir := newCourse(t)
	const (
		book    = "\ufeffStudent;ID;SIS Login ID;Lab (7)\r\n    Points Possible;;;10,00\r\n=Ada;101;a;%s\r\nBert;102;b;%s\r\nCleo;103;c;%s\r\nDirk;104;d;%s\r\nEdna;105;e;%s\r\nFinn;106;f;3,00\r\n"
		command = "referee grade suite.toml export.zip --gradebook book.csv --column lab 2>&1"
	)
	exported := files{
		"ada_101_1_adabot-1.sh": walker("Ada", "DOWN"), "ada_101_2_README.md": "",
		"bert_LATE_102_3_work.zip": archivetest.Zip(t, files{`hw\src\bertbot.sh`: walker("Bert", "DOWN"), "__MACOSX/hw/._x": ""}),
		"cleo_103_4_cleobot.sh":    walker("Cleo", "Cleo-says-hi"),
		"dirk_104_5_one.sh":        walker("Dirk", "UP"), "dirk_104_6_two.sh": walker("Dirk", "RIGHT"),
		"edna_105_7_work.zip": archivetest.Zip(t, files{"../../escaped.sh": ""}),
	}
	saveFiles(t, dir, files{"export.zip": archivetest.Zip(t, exported), "book.csv": fmt.Sprintf(book, "", "", "", "", "")})

	first := shellIn(t, dir, 1, command+" --dry-run")
	for _, want := range []string{`Late \(1\):\n  Bert \(102\) +loses 25%`, `no submission.*\n  Finn`, `Dirk \(104\) +it is unclear .*: one.sh, two.sh`, `Edna \(105\) +the path .* leads out`, `Ada \(101\) = Bert`} {
		if !regexp.MustCompile(want).MatchString(first) || contentOf(dir+"/marks/marks.csv") != "" {
			t.Fatalf("the dry run lacks %s:\n%s", want, first)
		}
	}
	shellIn(t, dir, 1, command)
	before := marksIn(t, dir)
	if got := contentOf(dir + "/marks/gradebook.csv"); got != fmt.Sprintf(book, "10", "7,5", "0", "", "") || before["101"][1] != "'=Ada" {
		t.Errorf("%q, from %q", got, before)
	}

	for folder, others := range map[string]string{"site": "Ada|Bert|Cleo|adabot|cleobot|was here", "feedback/Cleo_103": "Ada|Bert|adabot|teacher was", "feedback/Ada_101": "Bert|Cleo|cleobot"} {
		if leak := regexp.MustCompile(`\b(` + others + `)\b|vault|` + dir).FindString(everythingIn(t, dir+"/marks/"+folder)); leak != "" {
			t.Errorf("%s holds %q", folder, leak)
		}
	}
	feedback := dir + "/marks/feedback/Cleo_103"
	text := contentOf(feedback + "/feedback.txt")
	again := regexp.MustCompile(`referee run .*`).FindString(text)
	atHome := shellIn(t, feedback, 0, "referee replay matches.jsonl --verify && cp ../../bots/cleo_103/* bot.sh && cp ../../../right.sh . && "+again+" 2>&1")
	if !strings.Contains(text, "Cleo was here") || !strings.Contains(text, "To try: ") || !strings.Contains(atHome, "Cleo-says-hi") {
		t.Errorf("%s\nand at home:\n%s", text, atHome)
	}

	// The teacher uncomments the suggestion. Only Dirk's 4 matches of the cases and 6 of the tournament are new.
	shellIn(t, dir, 0, `sed -i 's/^# \(\["104"\]\|main = "one\)/\1/' marks/overrides.toml && printf '[105]\nexcused = true\n[102]\nextension = 1\n' >>marks/overrides.toml`)
	second := shellIn(t, dir, 0, command)
	got, after := contentOf(dir+"/marks/gradebook.csv"), marksIn(t, dir)
	if !strings.Contains(second, "played 10 matches, and 18 more were stored") || !strings.Contains(got, "102;b;10\r\n") || !strings.Contains(got, "e;EX\r\n") ||
		after["104"][4] == "" || after["101"][2] != before["101"][2] {
		t.Errorf("%q after:\n%s", got, second)
	}
}

func TestGradingResumesAfterAKill(t *testing.T) {
	dir := newCourse(t)
	// It waits at the gate in its matches of the second case, whose board has a row more.
	waits := `printf 'I AM w\n\nOK\n\n'; while read -r line; do case $line in '#########') n=$((n+1));; BOARD) n=0;; '') [ "$n" ] || continue
		if [ "$n" = 3 ]; then for i in $(seq 3000); do [ -e "$GATE/open" ] && break; sleep 0.02; done; fi; printf 'MOVE DOWN\n\n';; esac; done`
	saveFiles(t, dir, files{"export/Jo Doe_7_assignsubmission_file/bot.sh": waits})
	const command = "referee grade suite.toml export --no-sandbox"
	stopped := launch(t, dir, command)
	awaitLines(t, dir+"/marks/state/matches.jsonl", 2)
	shellIn(t, dir, 0, command+" 2>&1 | grep 'is in use'")
	stopped.stop(syscall.SIGKILL, -1)
	shellIn(t, dir, 0, `touch open && printf '{"key":"cut short' >>marks/state/matches.jsonl`)
	if out := shellIn(t, dir, 0, "GATE="+dir+" "+command+" 2>&1"); !strings.Contains(out, "played 2 matches, and 2 more were stored") || marksIn(t, dir)["7"][4] != "10" {
		t.Error(out)
	}
	if !strings.Contains(contentOf(dir+"/marks/feedback.zip"), "Jo Doe_7_assignsubmission_file/feedback.html") {
		t.Error("Moodle would not take the feedback back")
	}
}

func TestAFolderOfMarksFromTheFirstFormatOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../testdata/course")); err != nil {
		t.Fatal(err)
	}
	out := shellIn(t, dir, 0, "referee grade suite.toml class 2>&1")
	if row := strings.Join(marksIn(t, dir)["jane"], ","); !strings.Contains(out, "played 0 matches, and 2 more") || row != "jane,,amber-otter,yes,7.5,10,10,passed; late, which cost 2.5" {
		t.Error(row, out)
	}
}

func TestALargeClassPlaysSwiss(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays hundreds of matches")
	}
	dir := newCourse(t)
	class := files{"suite.toml": "map = 'corridor.txt'\ntimeout = 0\ngrace = 0\n[tournament]\npoints = 10\nmatches = 2\nrounds = 3"}
	for i := range 41 {
		class[fmt.Sprintf("class/s%d.sh", i)] = walker("s", []string{"UP", "DOWN"}[i%2])
	}
	saveFiles(t, dir, class)
	out := shellIn(t, dir, 0, "referee grade suite.toml class --no-sandbox 2>&1")
	if marks := marksIn(t, dir); !strings.Contains(out, "played 120 matches") || marks["s1"][4] != "10" || marks["s39"][4] != "10" || marks["s0"][4] != marks["s2"][4] {
		t.Error(out)
	}
	if site := everythingIn(t, dir+"/marks/site"); strings.Contains(site, "corridor") || !strings.Contains(site, "rank 1") {
		t.Error("the site of a withheld tournament has its map, or lacks its ranks")
	}
}

func TestAnArchiveAsTheBotsOfATest(t *testing.T) {
	dir := newCourse(t)
	down := archivetest.Zip(t, files{"agent.sh": walker("a", "DOWN"), "notes.txt": ""})
	saveFiles(t, dir, files{
		"export.zip": archivetest.Zip(t, files{"ada_1_1_bot.sh": walker("a", "DOWN"), "bo_2_2_bot.rar": ""}), "cy.zip": down, "di.zip": down,
	})
	out := shellIn(t, dir, 1, "referee test suite.toml --run open --no-sandbox --bot export.zip cy.zip di.zip 2>&1")
	for _, want := range []string{"bo_2 cannot be unpacked: bot.rar", "ok    ada_1: open", "FAIL  bo_2: open", "ok    cy: open", "ok    di: open"} {
		if !strings.Contains(out, want) {
			t.Fatalf("no %q in:\n%s", want, out)
		}
	}
}
