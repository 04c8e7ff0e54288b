package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// trial is one case with one bot under test.
type trial struct {
	Outcome
	bots     []build.Bot
	graded   bool // the first bot came from --bot
	evidence evidence

	golden                      []transcript // nil if the file is missing
	update                      string       // the command that writes it
	writesGolden, rereadsGolden bool
	transcripts                 []transcript // to be written
	difference                  *Failure
	differing                   *played
}

func newTrial(c *Case, bots []build.Bot, graded bool, golden []transcript) *trial {
	t := &trial{bots: bots, graded: graded, golden: golden}
	t.Outcome = Outcome{Suite: c.Suite, Line: c.Line, Name: c.Name, Game: c.Plan.Game.Name, Bot: bots[0].Label, Arg: bots[0].Arg, Failures: []Failure{}, of: c}
	for _, name := range c.MapNames {
		t.Maps = append(t.Maps, MapTally{Map: name})
	}
	return t
}

func (t *trial) mapOf(index int) *MapTally { return &t.Maps[index/t.of.Plan.Matches] }

// fixture is one match of a trial.
type fixture struct {
	trial *trial
	*played
	record *record.Match // nil without --records
}

// playFixture reads only those parts of the trial that never change.
func playFixture(ctx context.Context, station *match.Station, f fixture) (_ fixture, err error) {
	c := f.trial.of
	var watcher match.Observer
	if c.Expect.Golden != "" {
		f.moves.heading = goldenMatch(f.spec, c.MapNames[f.spec.Index/c.Plan.Matches])
		watcher.Step = func(step match.Step, _ game.State) {
			f.moves.moves = append(f.moves.moves, goldenMove(c.Plan.Game, step))
		}
	}
	if f.trial.Record == "" {
		f.result, err = station.Play(ctx, f.spec, watcher)
	} else if f.record, err = record.Play(ctx, station, f.spec, record.Full, watcher); err == nil {
		f.result = f.record.Result
	}
	return f, err
}

// add counts the trial's next match.
func (t *trial) add(f fixture) error {
	index, seat := f.spec.Index, f.seat()
	for _, p := range f.result.Players {
		// Some programs turn out not to be executable only when they are launched.
		mayBeBroken := p.Bot == 0 && (t.graded || t.of.Expect.Fault == match.FaultBuild)
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild && !mayBeBroken {
			return fmt.Errorf("%s:%d: %s %s", t.Suite, t.Line, p.Label, p.Fault.Detail)
		}
	}
	t.Tally.add(&f.result, seat)
	t.mapOf(index).add(&f.result, seat)
	t.evidence.add(f.played, &t.of.Expect)
	t.Said, t.WallMS = cmp.Or(t.Said, f.tested().Name), t.WallMS+f.result.WallMS
	if t.rereadsGolden && index == 0 {
		var err error
		if t.golden, err = readGolden(t.of.Expect.Golden); err != nil {
			return err
		}
	}
	if t.writesGolden {
		t.transcripts = append(t.transcripts, f.moves)
	} else if t.difference == nil && index < len(t.golden) {
		if t.difference = t.golden[index].difference(f.moves, &f.result); t.difference != nil {
			t.differing = f.played
		}
	}
	if f.record == nil {
		return nil
	}
	if err := appendRecord(t.Record, f.record); err != nil {
		return fmt.Errorf("cannot write the record: %w", err)
	}
	return nil
}

// appendRecord starts the file afresh with a case's first match.
func appendRecord(path string, m *record.Match) error {
	line, err := m.Encode()
	if err != nil {
		return err
	}
	mode := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if m.Index == 0 {
		mode |= os.O_TRUNC
	}
	file, err := os.OpenFile(path, mode, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// finish judges the trial. A golden file is not written from matches in which
// a bot misbehaved unexpectedly.
func (t *trial) finish() error {
	t.judgeConduct()
	behaved := len(t.Failures) == 0
	t.judgeFigures()
	switch path := t.of.Expect.Golden; {
	case path == "":
	case !t.writesGolden:
		t.judgeMoves()
	case behaved:
		if err := writeGolden(path, t.transcripts); err != nil {
			return err
		}
		t.Updated = path
	default:
		t.fail(Failure{Check: "golden", Expected: "clean matches to write to " + path, Actual: "the trouble above, so it was left as it is"}, nil)
	}
	t.Passed = len(t.Failures) == 0
	t.evidence, t.golden, t.transcripts, t.differing = evidence{}, nil, nil, nil
	return nil
}
