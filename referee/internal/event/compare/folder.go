package compare

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/event/resume"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// A folder holds the question, and a record of the matches in the order of the schedule. All else follows from those.
var questionFile = resume.File{Kind: "comparison", Format: 1}

// stored has room for what an author prints in each turn, since these matches are kept to be studied.
var stored = record.Bounds{Stderr: 64 << 10, Steps: record.Full.Steps}

// UseStoredSeed makes a folder's seed the default, so that the command which made it resumes it.
func UseStoredSeed(dir string, values settings.Values) { questionFile.UseStoredSeed(dir, values) }

// IsFolder reports whether a folder holds a comparison.
func IsFolder(dir string) bool {
	_, err := os.Stat(questionFile.Path(dir))
	return err == nil
}

// header leaves out MaxMatches, so that a test which ran out can be given more.
func (t *Test) header() resume.Header {
	spelled := resume.Spell(t.Plan, t.Players)
	for name, value := range map[string]float64{"--elo0": t.Elo0, "--elo1": t.Elo1, "--alpha": t.Alpha, "--beta": t.Beta} {
		spelled[name] = []string{fmt.Sprint(value)}
	}
	spelled["the new bot"] = []string{t.Bots[New].Label, t.Bots[New].Hash}
	spelled["the old bot"] = []string{t.Bots[Old].Label, t.Bots[Old].Hash}
	if own := t.Plan.Own; own != nil {
		spelled["the game's program"] = []string{own.Hash}
	}
	return resume.Header{Format: questionFile.Format, Settings: spelled}
}

// openLog makes a locked folder this test's, unless it has another's matches. The caller closes the log's file.
func (t *Test) openLog() (*record.Writer, error) {
	path := filepath.Join(t.Out, record.LogName)
	var asked resume.Header
	found, err := questionFile.Read(t.Out, &asked)
	switch info, missing := os.Stat(path); {
	case err != nil:
	case missing != nil || info.Size() == 0:
		err = questionFile.Write(t.Out, t.header())
	case !found:
		err = fmt.Errorf("%s holds matches that are not a comparison's: choose another --out", t.Out)
	default:
		err = questionFile.Same(t.Out, asked, t.header())
	}
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	return &record.Writer{File: file}, nil
}

// recall counts the stored matches, and leaves the log ready for the next. It gives errOver if they settle the test.
func (s *scheduler) recall(ctx context.Context) error {
	file := s.log.File
	for line, err := range record.Lines(file.Name(), file) {
		if err = cmp.Or(err, context.Cause(ctx)); err != nil || s.isSpent() {
			return err
		}
		m, err := record.Decode(line.Data)
		if err != nil && !line.Ended && errors.Is(json.NewDecoder(bytes.NewReader(line.Data)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF) {
			return file.Truncate(line.Offset) // its writer was killed, and the match is played again
		}
		if err == nil && (m.Index != s.given || slices.ContainsFunc(m.Players, func(p match.Player) bool { return p.Bot != New && p.Bot != Old })) {
			err = fmt.Errorf("this is not the comparison's match %d", s.given)
		}
		if err == nil && !line.Ended {
			line.Data = append(line.Data, '\n')
			_, err = file.WriteString("\n")
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", file.Name(), line.Number, err)
		}
		s.given, s.log.Size = s.given+1, line.Offset+int64(len(line.Data))
		if err := s.count(m); err != nil {
			return err
		}
	}
	return nil
}
