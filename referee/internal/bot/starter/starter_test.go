package starter

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/build"
)

func TestMain(m *testing.M) {
	// Builds go to a cache of the test's own, and Go's must not move with it.
	goCache, _ := exec.Command("go", "env", "GOCACHE").Output()
	dir, err := os.MkdirTemp("", "starter-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	os.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	os.Setenv("XDG_CACHE_HOME", dir)
	os.Unsetenv("PYTHONUNBUFFERED")
	m.Run()
}

type situation struct {
	seat, position string
	safe           []string // sorted
}

// scottyBoard is full of barriers, but for its first two rows.
func scottyBoard(first, second string) string {
	return "TURN 9\nBOARD\n" + first + "\n" + second + strings.Repeat("\n###############", 13)
}

var situations = map[string][]situation{
	"tron": {
		{"2", "TURN 4\nARMOR 0 0\nNEW_KEY 1 2\nSPEED 0 0\nBOARD\n#####\n# 1 #\n#x2@#\n#   #\n#####", []string{"DOWN", "RIGHT"}},
		{"1", "TURN 5\nARMOR 0 0\nSPEED 0 0\nBOARD\n####\n#1x#\n#2 #\n####", []string{"UP"}}, // boxed in
	},
	"maze": {{"B", "#####\n# ! #\n#oBA#\n#####", []string{"LEFT", "UP"}}},
	"tank": {
		{"A", "TURN 1\nBORDER 0\nPLAYER A 0 0 RIGHT 5\nPLAYER B 19 19 LEFT 5", []string{"FORWARD", "RIGHT"}},
		{"B", "TURN 40\nBORDER 2\nPLAYER A 9 9 UP 5\nPLAYER B 17 10 DOWN 5\nBULLET 3 3 UP\nBULLET 15 11 RIGHT\nBULLET 13 10 RIGHT", []string{"RIGHT"}},
	},
	"connect4": {{"Y", "TURN 30\nBOARD\nROYORYO\nYRRYYRY\nRYYRRYR\nYRRYYRY\nRYYRRYR\nYRRYYRY", []string{"2", "4", "7"}}},
	"bet":      {{"B", "TURN 24\nROUND 2 5\nPRIZE 9\nPLAYER A 31 2 5 14\nPLAYER B 12 3 4 10\nPLAYER C 20 2 7 8", []string{"10", "3", "4"}}},
	"scotty": {
		{"TRAPPER", scottyBoard("#.#xS#########.", "#####.#########"), []string{"1 0", "14 0", "5 1"}},
		{"SCOTTY", scottyBoard("#.#xS#########.", "#####.#########"), []string{"-1 -1", "0 -1", "0 0", "1 -1", "1 1"}},
	},
	"spaceships": {{
		"1", "TURN 7 500\nSHIP 1 -4 0 -1 0.512300\nSHIP 2 -6 1 0 0.000000\nSHIP 10 -5 2 1 -0.031000",
		[]string{"-1 -2", "-1 2", "-2 -1", "1 -2", "1 2"},
	}},
}

// Asked the same thing often enough, a starter shows its whole list of safe moves.
func TestEveryStarterPlaysAllItsSafeMovesAndNoOther(t *testing.T) {
	tools := map[string]string{"python": "python3", "javascript": "node", "cpp": "c++", "java": "javac", "go": "go"}
	for _, language := range allLanguages() {
		for _, g := range all.Games() {
			t.Run(language.Name+"/"+g.Name, func(t *testing.T) {
				if _, err := exec.LookPath(tools[language.Name]); err != nil && os.Getenv("CI") == "" {
					t.Skip(err)
				}
				if testing.Short() && language.Name != "python" {
					t.Skip("the compilers take long")
				}
				dir := t.TempDir()
				files, err := language.Files(g, "")
				if errors.Is(err, errNoStarter) && situations[g.Name] == nil {
					t.Skip(err)
				}
				if err == nil {
					err = Write(dir, files)
				}
				if err != nil {
					t.Fatal(err)
				}
				bots, err := build.Resolve(t.Context(), []string{dir}, build.Options{})
				if err != nil || situations[g.Name] == nil {
					t.Fatal("it does not build, or has no situation to try:", err)
				}
				for _, s := range situations[g.Name] {
					if diff := cmp.Diff(s.safe, movesPlayed(t, bots[0], strings.ToUpper(g.Name), s)); diff != "" {
						t.Errorf("as %s in\n%s\n(-want +got):\n%s", s.seat, s.position, diff)
					}
				}
			})
		}
	}
}

func movesPlayed(t *testing.T, bot build.Bot, heading string, s situation) []string {
	const requests = 100
	cmd := &exec.Cmd{Path: bot.Path, Args: bot.Command, Dir: bot.Dir, Stderr: t.Output()}
	cmd.Env = append(os.Environ(), "REFEREE_SEED=2147483647")
	cmd.Stdin = strings.NewReader("HELLO\n\nYOU ARE " + s.seat + "\n\n" + strings.Repeat(heading+"\n"+s.position+"\n\n", requests))
	out, err := cmd.Output()
	answers := strings.Split(strings.TrimSuffix(string(out), "\n\n"), "\n\n")
	if err != nil || len(answers) != 2+requests || !strings.HasPrefix(answers[0], "I AM ") || answers[1] != "OK" {
		t.Fatalf("%v; it wrote %q", err, out)
	}
	seen := map[string]bool{}
	for _, answer := range answers[2:] {
		move, ok := strings.CutPrefix(answer, "MOVE ")
		seen[move] = true
		if !ok {
			t.Fatalf("%q is not a move", answer)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

func TestAGameNeedNotHaveAStarter(t *testing.T) {
	_, err := allLanguages()[0].Files(&game.Game{Name: "nim"}, "")
	if !errors.Is(err, errNoStarter) || !strings.HasPrefix(err.Error(), "nim has no starter; `referee games nim`") {
		t.Errorf("got %v", err)
	}
}

func TestWriteMakesAllTheFilesOrNone(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("elsewhere", filepath.Join(dir, "second")); err != nil {
		t.Fatal(err)
	}
	err := Write(dir, []File{{"first", []byte("1")}, {"second", []byte("2")}})
	left, _ := os.ReadDir(dir)
	if err == nil || !strings.Contains(err.Error(), "second exists already") || len(left) != 1 {
		t.Errorf("error %v, leaving %v", err, left)
	}
}
