package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"botmatch/bots/internal/c4ai/board"
)

// In each, the first player wins with a fourth piece. The second is to move after 44553.
const (
	positions = "121212\n44553 and a comment\n\n4455 99\n"
	answers   = "121212 18\n44553 -18\n4455 18\n"
)

func runSolve(input string, args ...string) (stdout, stderr string, err error) {
	var out, messages strings.Builder
	err = solve(args, strings.NewReader(input), &out, &messages)
	return out.String(), messages.String(), err
}

func TestSolveReadsTextAsItIsSaved(t *testing.T) {
	for name, input := range map[string]string{
		"plain":   positions,
		"Windows": "\ufeff" + strings.ReplaceAll(positions, "\n", "\r\n"),
		"CR":      strings.ReplaceAll(strings.TrimSpace(positions), "\n", "\r "),
		"UTF-16":  "\xff\xfe" + strings.Join(strings.Split(positions, ""), "\x00") + "\x00",
	} {
		if got, stderr, err := runSolve(input); got != answers || stderr != "" || err != nil {
			t.Errorf("%s: got %q, %q, %v", name, got, stderr, err)
		}
	}
}

func TestSolveFileWithStats(t *testing.T) {
	path := filepath.Join(t.TempDir(), "positions")
	if err := os.WriteFile(path, []byte(positions), 0o600); err != nil {
		t.Fatal(err)
	}
	got, stderr, err := runSolve("", path, "--stats")
	if got != answers || !strings.HasPrefix(stderr, "3 solved; mean a position: ") || err != nil {
		t.Errorf("got %q, %q, %v", got, stderr, err)
	}
}

func TestSolveNamesBadLinesAndGoesOn(t *testing.T) {
	got, stderr, err := runSolve("448\n4444444\n1212121\n121212\n")
	const want = `c4bot: stdin:1: move 3 is '8', not a column from 1 to 7
c4bot: stdin:2: move 7 is in column 4, which is full
c4bot: stdin:3: the game is already won, by move 7
`
	if got != "121212 18\n" || stderr != want || err == nil || err.Error() != "3 of 4 lines could not be solved" {
		t.Errorf("got %q, %q, %v", got, stderr, err)
	}
}

func TestSolveAnswersBeforeTheInputEnds(t *testing.T) {
	stdin, questions := io.Pipe()
	replies, stdout := io.Pipe()
	done := make(chan error)
	go func() { done <- solve(nil, stdin, stdout, io.Discard) }()
	reply := make([]byte, len("4455 18\n"))
	if _, err := io.WriteString(questions, "4455\n"); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadFull(replies, reply); err != nil || string(reply) != "4455 18\n" {
		t.Errorf("got %q, %v", reply, err)
	}
	questions.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
}

func FuzzSolve(f *testing.F) {
	f.Add("\ufeff121212 x\r\n8")
	f.Fuzz(func(t *testing.T, input string) {
		for word := range strings.FieldsFuncSeq(strings.ReplaceAll(input, "\x00", ""), func(c rune) bool { return c < '1' || c > '7' }) {
			if b, err := board.FromMoves(word); err == nil && b.Wins() == 0 && b.Empty() > 26 {
				t.Skip("this could take long")
			}
		}
		if stdout, stderr, err := runSolve(input); stderr != "" && err == nil || len(strings.Fields(stdout)) != 2*strings.Count(stdout, "\n") {
			t.Errorf("got %q, %q, %v", stdout, stderr, err)
		}
	})
}
