package suite

import (
	"cmp"
	"errors"
	"fmt"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// trial is one case with one bot under test.
type trial struct {
	Outcome
	bots     []build.Bot
	graded   bool // the first bot came from --bot
	evidence evidence
	log      *record.Writer // open from the first match to the last

	golden                      []transcript // nil if the file is missing
	update                      string       // the command that writes it
	writesGolden, rereadsGolden bool
	transcripts                 []transcript // to be written
	difference                  *Failure
	differing                   *played
}

func newTrial(c *Case, bots []build.Bot, graded bool, golden []transcript) *trial {
	return &trial{
		Outcome: Outcome{Case: c, Bot: bots[0].Label, Arg: bots[0].Arg, Dialect: bots[0].Dialect, Maps: make([]standings.Tally, len(c.MapNames))},
		bots:    bots, graded: graded, golden: golden,
	}
}

func (t *trial) series() schedule.Series { return schedule.Series{Plan: t.Case.Plan, Bots: t.bots} }

// add counts the trial's next match.
func (t *trial) add(m *record.Match) error {
	for _, p := range m.Players {
		// Some programs turn out not to be executable only when they are launched.
		mayBeBroken := p.Bot == 0 && (t.graded || t.Case.Expect.Fault == match.FaultBuild)
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild && !mayBeBroken {
			return fmt.Errorf("%s:%d: %s %s", t.Case.Suite, t.Case.Line, p.Label, p.Fault.Detail())
		}
	}
	p := &played{m.Spec, m.Result}
	t.Add(&m.Result, p.seat())
	t.Maps[m.Index/t.Case.Plan.Matches].Add(&m.Result, p.seat())
	t.evidence.add(p, &t.Case.Expect)
	t.Said, t.WallMS = cmp.Or(t.Said, p.tested().Name), t.WallMS+m.WallMS
	if err := t.store(m); err != nil {
		return fmt.Errorf("cannot write the record: %w", err)
	}
	if t.Case.Expect.Golden == "" {
		return nil
	}
	moves, err := transcribe(t.Case.Plan.Game, m, t.Case.mapName(m.Index))
	if err == nil && t.rereadsGolden && m.Index == 0 {
		t.golden, err = readGolden(t.Case.Expect.Golden)
	}
	if t.writesGolden {
		t.transcripts = append(t.transcripts, moves)
	} else if t.difference == nil && m.Index < len(t.golden) {
		t.difference, t.differing = t.golden[m.Index].difference(moves, &m.Result), p
	}
	return err
}

func (t *trial) store(m *record.Match) (err error) {
	if t.Record == "" {
		return nil
	}
	if t.log == nil {
		if t.log, err = record.Create(t.Record); err != nil {
			return err
		}
	}
	if err = t.log.Add(m); err != nil || t.Matches == t.series().Len() {
		err = errors.Join(err, t.log.File.Close())
	}
	return err
}

// finish judges the trial. A golden file is not written from matches in which
// a bot misbehaved unexpectedly.
func (t *trial) finish() error {
	t.judgeConduct()
	behaved := len(t.Failures) == 0
	t.judgeFigures()
	switch path := t.Case.Expect.Golden; {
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
	t.evidence, t.golden, t.transcripts, t.differing = evidence{}, nil, nil, nil
	return nil
}
