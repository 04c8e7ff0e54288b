package record

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
)

var sampleSteps = []match.Step{
	{Turn: 1, Seat: 0, Move: "4", Time: 1234 * time.Microsecond},
	{Turn: 2, Seat: 1, Move: "9", Kind: match.Killed, Fault: &match.Fault{Kind: match.FaultIllegal, Turn: 2, Evidence: match.Evidence{Cause: "made an illegal move", Stderr: "a\n\"b\""}}},
}

func sampleLine(t testing.TB) string {
	spec := match.Spec{Game: "connect4", Seed: 1, Seats: []match.Seat{{Position: 0}, {Position: 1}}}
	ledger, err := match.NewLedger(spec, engine.Conversation{})
	if err != nil {
		t.Fatal(err)
	}
	r := recorder{bounds: Full, steps: []byte{'['}}
	for _, step := range sampleSteps {
		if err := ledger.Apply(&step); err != nil {
			t.Fatal(err)
		}
		r.step(step, nil)
	}
	line, err := (&Match{Result: ledger.Result(), Version: Version, Rules: 1, Spec: spec, RawSteps: append(r.steps, ']')}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(line)
}

func TestRoundTrip(t *testing.T) {
	m, err := Decode([]byte(sampleLine(t)))
	if err != nil {
		t.Fatal(err)
	}
	steps, err := m.Steps()
	if diff := cmp.Diff(sampleSteps, steps); diff != "" || err != nil || m.Verify() != nil {
		t.Errorf("%v, %v\n%s", err, m.Verify(), diff)
	}
}

func TestVerifyFindsEdits(t *testing.T) {
	for _, edit := range [][3]string{
		{`"winner":"R"`, `"winner":"Y"`, "winner is stored as"},
		{`"winner":"R"`, `"winner":"Y","unfinished":"too long to keep"`, "winner is stored as"},
		{`"score":1`, `"score":0.5`, "players[0].score"},
		{`[1,0,"4"`, `[1,0,"5"`, "final"},
		{`[1,0,"4",1.234]`, `[1,0,"4",0.1]`, "move_ms"},
		{`[1,0,"4"`, `[1,1,"4"`, "the rules ask seat R"},
		{`[1,0,"4"`, `[1,7,"4"`, "no seat number 7"},
		{`[2,1,"9"`, `[2,1,"1"`, "stored as illegal"},
		{`"kind":"killed"`, `"kind":"late"`, "does not play on"},
	} {
		m, err := Decode([]byte(strings.Replace(sampleLine(t), edit[0], edit[1], 1)))
		if err == nil {
			err = m.Verify()
		}
		if mismatch, ok := errors.AsType[*Mismatch](err); !ok || !strings.Contains(mismatch.What, edit[2]) {
			t.Errorf("%s: got %v", edit[1], err)
		}
	}
}

func TestReadNamesTheLineAndCause(t *testing.T) {
	line := sampleLine(t)
	for content, want := range map[string]string{
		line + line[:100]:        "f:2: the record is truncated",
		line[:100] + "\n" + line: "f:1: this line is damaged",
		"\n" + strings.Replace(line, `"record":1`, `"record":2`, 1): "f:2: this record is in format 2",
		`{"format":1}`: "f:1: this is a result without its moves",
		"{}":           "some of its fields are missing",
	} {
		path := filepath.Join(t.TempDir(), "f")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		var last error
		for _, last = range Read(path) {
		}
		if last == nil || !strings.Contains(last.Error(), want) {
			t.Errorf("got %v, want %q", last, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sampleLine(f))
	f.Fuzz(func(t *testing.T, line string) {
		m, err := Decode([]byte(line))
		if err != nil || m.Verify() != nil {
			return
		}
		again, _ := m.Encode()
		if m, err = Decode(again); err != nil || m.Verify() != nil {
			t.Fatalf("a sound record does not survive being written: %s", again)
		}
	})
}

func TestStderrKeepsItsFirstAndLastLines(t *testing.T) {
	var e excerpt
	for turn := range 10_000 {
		e.add(match.StderrLine{Turn: turn, Text: fmt.Sprintf("line %09d", turn)}, 2048)
	}
	lines, size, notes := e.lines(), 0, 0
	for _, line := range lines {
		if size += len(line.Text) + 1; line.Text == match.Omitted(15*(10_000-len(lines)+1)) {
			notes++
		}
	}
	if lines[0].Turn != 0 || lines[len(lines)-1].Turn != 9999 || size > 4096 || size < 4000 || notes != 1 {
		t.Errorf("%d bytes with %d notes, from %v to %v", size, notes, lines[0], lines[len(lines)-1])
	}
}
