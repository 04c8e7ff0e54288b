package classic

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/referee/textfile"
)

// redWinsIn4 has one winning move for Red, in column 4.
const redWinsIn4 = `OOOOOOO
OOOOOOO
OOYOOOY
OOROOOY
OYRYOYR
YRRYORR
`

// crowded has three full columns, and games from it end inside the tree.
const crowded = `YOROOYO
RRYYOYO
YYRRORO
RRYYORY
YYRRYYR
RRYYRRY
`

var swapColours = strings.NewReplacer("R", "Y", "Y", "R")

// run gives the output for a file, or else the error.
func run(t *testing.T, seed uint64, content string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Run(append([]string{path}, args...), botkit.NewRand(seed), &out); err != nil {
		return strings.Replace(err.Error(), path, "f", 1)
	}
	return out.String()
}

func TestUCTFindsTheOnlyWinForEitherColour(t *testing.T) {
	for seed := range uint64(5) {
		for _, position := range []string{"R\n" + redWinsIn4, swapColours.Replace("R\n" + redWinsIn4)} {
			if got := run(t, seed, "UCT\n10000\n"+position, "None"); got != "FINAL Move selected: 4\n" {
				t.Errorf("seed %d: %q for\n%s", seed, got, position)
			}
		}
	}
}

func TestBrief(t *testing.T) {
	const threeEach = "YOOOOOO\nROOOOOO\nYOOOOOO\nROOOOYR\nYOOOOYR\nROOOOYR\n"
	for _, c := range []struct{ file, want string }{
		{"DLMM\n2\nR\n" + threeEach, "Null 1 1 1 1 -?0[.0-9]* -1 7"},
		{"DLMM\n2\nY\n" + threeEach, "Null -1 -1 -1 -1 1 -?0[.0-9]* 6"},
		{"DLMM-PLUS\n2\nY\n" + threeEach, "Null -1 -1 -1 -1 1 -?0[.0-9]* 6"},
		{"PMCGS\nR\n" + threeEach, `Null (-?0(\.\d?[1-9])? ){5}-1 7`},
		{"UCT\n1\nY\n" + threeEach, "Null (0 )*-?1 (0 )*[2-7]"},
		{"UR\n0\nY\n" + threeEach, "[2-7]"},
	} {
		got := run(t, 1, c.file, "Brief")
		values := strings.Join(strings.Fields(regexp.MustCompile(`(?m)^(Column \d|FINAL Move selected): `).ReplaceAllString(got, "")), " ")
		if !regexp.MustCompile("^" + c.want + "$").MatchString(values) {
			t.Errorf("got\n%swant %s for\n%s", got, c.want, c.file)
		}
	}
}

func TestTwoDecimals(t *testing.T) {
	for value, want := range map[float64]string{-0.001: "0", -2.0 / 3: "-0.67", 0.5: "0.5", 1: "1", 2.104: "2.1"} {
		if got := twoDecimals(value); got != want {
			t.Errorf("%v is shown as %s, want %s", value, got, want)
		}
	}
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	const clean = "UCT\n500\nR\n" + redWinsIn4
	want := run(t, 1, clean, "Brief")
	for name, got := range map[string]string{
		"no N":            run(t, 1, "UCT\nR\n"+redWinsIn4, "Brief"),
		"N as argument":   run(t, 1, "UCT\n0\nR\n"+redWinsIn4, "brief", "500"),
		"no last newline": run(t, 1, strings.TrimSpace(clean), "BRIEF"),
		"spaces and CRLF": run(t, 1, strings.ReplaceAll(clean, "\n", " \t\r\n "), "Brief"),
		"empty lines":     run(t, 1, "\ufeff\n"+strings.ReplaceAll(clean, "\n", "\n\n"), "Brief"),
		"zeros":           run(t, 1, strings.ReplaceAll(clean, "O", "0"), "Brief"),
		"lower case":      run(t, 1, strings.ToLower(clean), "Brief"),
		"a colour's name": run(t, 1, "UCT\nRed\n"+redWinsIn4, "Brief"),
	} {
		if got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
	if got, want := run(t, 1, "DLMM\nY\n"+redWinsIn4, "Brief"), run(t, 1, "DLMM\n5\nY\n"+redWinsIn4, "Verbose"); got != want || !strings.HasPrefix(got, "Column 1") {
		t.Errorf("DLMM with no N, and a mover whom the counts do not fit: got\n%s\nwant\n%s", got, want)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ file, args, want string }{
		{"", "None", "f: the file ends before the algorithm's name"},
		{"UTC\nR\n" + redWinsIn4, "None", `f:1:1: unknown algorithm "UTC"; did you mean`},
		{"UCT\n10\n", "None", "f:2: the file ends before the player to move"},
		{"UCT\nR\n", "None", "f:2: the file ends before the board"},
		{"UCT\n1e3\nR\n" + redWinsIn4, "None", `f:2:1: expected N (a whole number) or the player to move (R or Y), not "1e3"`},
		{"UCT\n0000000\n", "None", "f:2:1: expected N (a whole number) or the player to move"},
		{"UCT\n10\n" + redWinsIn4, "None", `f:3:1: expected the player to move (R or Y), not "OOOOOOO"`},
		{"UCT\n0\nR\n" + redWinsIn4, "None", "f:2:1: uct needs an N from 1 to 10000000, not 0"},
		{"UCT\nR\nOOOROOO\n" + redWinsIn4[8:], "None", "f:3:4: a floating piece"},
		{"DLMM\n5\nR\n" + redWinsIn4, "None -1", "dlmm needs an N from 1"},
		{"UCT\nR\n" + redWinsIn4, "None many", `the argument N must be a whole number, not "many"`},
		{"UCT\nR\n" + redWinsIn4, "Brif", `unknown output mode "Brif"; did you mean "Brief"?`},
		{"UCT\nR\n" + redWinsIn4, "", "usage: c4bot FILE"},
	} {
		if got := run(t, 1, c.file, strings.Fields(c.args)...); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func FuzzParseProblem(f *testing.F) {
	f.Add("UCT\n10000\nR\n" + redWinsIn4)
	f.Add("dlmm \ny\n" + crowded)
	f.Fuzz(func(t *testing.T, content string) {
		p, err := parseProblem("f", content)
		if _, located := errors.AsType[*textfile.Error](err); located {
			return
		}
		if b := board.From(p.board, p.mover); err != nil || b.Moves() == 0 || b.Moves()&b.Taken != 0 || board.HasFour(b.Own) || board.HasFour(b.Other()) {
			t.Errorf("no move can be made (%v) on\n%s", err, p.board)
		}
	})
}
