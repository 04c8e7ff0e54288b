package suite

import (
	"github.com/google/renameio/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/textfile"
)

// A golden file is text, so that a change reads well in a diff:
//
//	referee golden 1
//
//	match 0: tron on joust, seed 1
//	1 1 DOWN
//	2 2 (late)
//
// A move is its turn, its seat and its words. Times are left out.
const (
	goldenHeading = "referee golden "
	goldenVersion = 1
	matchHeading  = "match "
	maxGoldenSize = 256 << 20
)

// transcript is the moves of one match.
type transcript struct {
	heading textfile.Line
	moves   []textfile.Line
}

func goldenMove(g *game.Game, step match.Step) textfile.Line {
	what := step.Move
	if step.Kills() {
		what = "(killed: " + string(step.Fault.Kind) + ")"
	} else if step.Kind != match.Moved {
		what = "(" + string(step.Kind) + ")"
	}
	return textfile.Line{Text: fmt.Sprint(step.Turn, " ", g.Seats[step.Seat], " ", what)}
}

func transcribe(g *game.Game, m *record.Match, mapName string) (transcript, error) {
	where := g.Name
	if mapName != "" {
		where += " on " + strings.Join(strings.Fields(mapName), " ")
	}
	t := transcript{heading: textfile.Line{Text: fmt.Sprintf("%s%d: %s, seed %d", matchHeading, m.Index, where, m.Seed)}}
	steps, err := m.Steps()
	for _, step := range steps {
		t.moves = append(t.moves, goldenMove(g, step))
	}
	return t, err
}

// readGolden returns nil for a file that is missing or empty.
func readGolden(path string) ([]transcript, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxGoldenSize:
		return nil, &textfile.Error{File: path, Cause: "a golden file is a plain file of at most 256 MiB"}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	content, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parseGolden(path, content)
}

func parseGolden(path, content string) ([]transcript, error) {
	lines := textfile.Lines(path, content)
	if len(lines) == 0 {
		return nil, nil
	}
	digits, isGolden := strings.CutPrefix(strings.TrimSpace(lines[0].Text), goldenHeading)
	switch version, err := strconv.Atoi(digits); {
	case !isGolden || err != nil || version < 1:
		return nil, lines[0].Errorf(1, "this is not a golden file, which begins %q; name another, or delete it and run with --update", goldenHeading+"1")
	case version > goldenVersion:
		return nil, lines[0].Errorf(1, "this golden file is in format %d, and this referee reads up to format %d: use a newer referee", version, goldenVersion)
	}
	matches := []transcript{}
	for _, line := range lines[1:] {
		switch line.Text = strings.Join(strings.Fields(line.Text), " "); {
		case line.Text == "":
		case strings.HasPrefix(line.Text, matchHeading):
			matches = append(matches, transcript{heading: line})
		case len(matches) == 0:
			return nil, line.Errorf(1, `a line such as "match 0: tron on joust, seed 1" belongs here; delete the file and run with --update`)
		default:
			last := &matches[len(matches)-1]
			last.moves = append(last.moves, line)
		}
	}
	return matches, nil
}

// writeGolden replaces the file whole, or not at all.
func writeGolden(path string, matches []transcript) error {
	out := fmt.Appendln(nil, goldenHeading+strconv.Itoa(goldenVersion))
	for _, m := range matches {
		out = fmt.Appendf(out, "\n%s\n", m.heading.Text)
		for _, move := range m.moves {
			out = append(append(out, move.Text...), '\n')
		}
	}
	if len(out) > maxGoldenSize {
		return fmt.Errorf("%s: a golden file is limited to 256 MiB; play fewer matches", path)
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = renameio.WriteFile(path, out, 0o666, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("cannot write the golden file: %w", err)
	}
	return nil
}

// difference returns the first move of a match that is not the stored one, or nil.
func (want transcript) difference(got transcript, result *match.Result) *Failure {
	for i := range max(len(want.moves), len(got.moves)) {
		wanted, played := want.move(i), got.move(i)
		if wanted.Text == played.Text {
			continue
		}
		f := &Failure{Check: "golden", Expected: describeMove(wanted, result), Actual: describeMove(played, result)}
		f.Advice = fmt.Sprintf("the first differing move is move %d of match %d, at %s:%d", i+1, result.Index, wanted.File, wanted.Number)
		if want.heading.Text != got.heading.Text {
			f.Advice += fmt.Sprintf("\nthe file was written for %q, and this is %q", want.heading.Text, got.heading.Text)
		}
		return f
	}
	return nil
}

// move has no text beyond the last, where it stands on the match's last line.
func (t transcript) move(i int) textfile.Line {
	if i < len(t.moves) {
		return t.moves[i]
	}
	end := t.heading
	if len(t.moves) > 0 {
		end = t.moves[len(t.moves)-1]
	}
	end.Text = ""
	return end
}

func describeMove(line textfile.Line, result *match.Result) string {
	if line.Text == "" {
		return "the end of the match"
	}
	if parts := strings.SplitN(line.Text, " ", 3); len(parts) == 3 {
		for _, p := range result.Players {
			if p.Seat == parts[1] {
				return fmt.Sprintf("%.100s by %s on turn %.20s", parts[2], p.Label, parts[0])
			}
		}
	}
	return fmt.Sprintf("%.100q", line.Text)
}
