package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/internal/show/report"
)

func TestAClassOfThirtyIsRankedRightlyWithNoFlag(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays 1,740 matches")
	}
	needs(t, "cc")
	needs(t, "bwrap")
	dir := t.TempDir()
	student := contentOf("../testdata/sandbox/student.c")
	const secret = "the-teachers-secret"
	private := filepath.Join(dir, saveFile(t, dir, "private.sh", "#!/"+secret+"\n"))
	tiers := map[string]int{} // a higher one is stronger; the broken and the hostile have 0
	hand := func(label string, tier int, files ...string) {
		tiers[label] = tier
		for pair := range slices.Chunk(files, 2) {
			path := filepath.Join(dir, "class", label, pair[0])
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			saveFile(t, "", path, pair[1])
		}
	}
	for i := range 18 {
		inside := []string{"", "hw3/"}[i%2]
		hand(fmt.Sprint("student", i), 1+i%3, inside+"bot.c", student, inside+"bot.toml", fmt.Sprintf("name = 'student2'\nrun = 'bot.c %d'", i%3))
	}
	hand("syntax", 0, "bot.c", "int main( {")
	hand("empty", 0, "report.txt", "")
	hand("crash", 0, "bot.sh", "kill -SEGV $$")
	hand("ready", 0, "bot.sh", "echo ready to go; exit 127")
	hand("nul", 0, "bot.toml", `run = "sh \u0000"`)
	hand("long", 0, "bot.toml", "run = 'sh "+strings.Repeat("x", 140_000)+"'")
	hand("reads", 0, "bot.toml", "run = '"+private+"'")
	hand("peeks", 0, "bot.sh", "cat "+private+" ../student2/bot.toml >&2")
	hand("wrecks", 0, "bot.sh", "rm -r ../student2 "+private)
	hand("inner", 0, "notes.txt", "")
	tiers["copy"], tiers["link"] = 0, 0
	shellIn(t, dir, 0, "ln -s student2 class/copy && ln -s ../private.sh class/link && ln -s ../../private.sh class/inner/bot.sh")

	out := shellIn(t, dir, 0, "referee tournament class/* --json 2>log")
	var result report.Standings
	if err := json.Unmarshal([]byte(out), &result); err != nil || len(result.Standings) != 30 {
		t.Fatal(err, out)
	}
	if strings.Contains(out+contentOf(filepath.Join(dir, "log")), secret) || contentOf(private) == "" {
		t.Errorf("the teacher's file was reached: %s", out)
	}
	above := math.MaxInt
	for _, row := range result.Standings {
		tier, known := tiers[row.Label]
		if !known || tier > above || row.Wins+row.Draws+row.Losses+row.Void < 100 || (row.Faults > 0) != (tier == 0) {
			t.Errorf("%+v, of tier %d, comes after one of tier %d", row, tier, above)
		}
		above = tier
	}
}
