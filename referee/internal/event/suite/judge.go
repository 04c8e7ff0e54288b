package suite

import (
	"cmp"
	"fmt"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/phrase"
)

// scoreSlack forgives the rounding in a sum of scores.
const scoreSlack = 1e-9

// played is a finished match of a trial.
type played struct {
	spec   match.Spec
	result match.Result
}

func (p *played) seat() int             { return p.result.SeatOf(0) }
func (p *played) tested() *match.Player { return &p.result.Players[p.seat()] }

// incidents counts one kind of misbehaviour, and keeps the first.
type incidents struct {
	count, matches int
	first          *played
	seat           int
}

func (in *incidents) add(count int, p *played, seat int) {
	in.matches += min(count, 1)
	if in.count += count; count > 0 && in.first == nil {
		in.first, in.seat = p, seat
	}
}

func (in *incidents) player() *match.Player { return &in.first.result.Players[in.seat] }

// evidence is what a verdict needs of a trial's matches, in bounded memory.
type evidence struct {
	wrongFault, late, illegal, opponents incidents
	worst, lowest, slowest               *played
}

func (e *evidence) add(p *played, expect *Expect) {
	tested := p.tested()
	var kind match.FaultKind
	if tested.Fault != nil {
		kind = tested.Fault.Kind
	}
	if kind != expect.Fault {
		e.wrongFault.add(1, p, p.seat())
	}
	e.late.add(unexplained(tested.Late, kind == match.FaultTimeout, expect.MaxLate), p, p.seat())
	e.illegal.add(unexplained(tested.Illegal, kind == match.FaultIllegal, expect.MaxIllegal), p, p.seat())
	for i := range p.result.Players {
		if other := &p.result.Players[i]; other != tested && (other.Fault != nil || other.Late > 0 || other.Illegal > 0) {
			e.opponents.add(1, p, i)
			break
		}
	}
	if e.worst == nil {
		e.worst, e.lowest, e.slowest = p, p, p
	}
	if p.badness() > e.worst.badness() {
		e.worst = p
	}
	if tested.Score < e.lowest.tested().Score {
		e.lowest = p
	}
	if tested.MoveMS.Max > e.slowest.tested().MoveMS.Max {
		e.slowest = p
	}
}

// unexplained counts the late or illegal answers that a fault of the same kind
// does not account for. It accounts for them all, unless the case sets a limit
// of its own; then only for the last.
func unexplained(answers int, killedForIt bool, limit *int) int {
	switch {
	case !killedForIt:
		return answers
	case limit == nil:
		return 0
	}
	return max(0, answers-1)
}

func (p *played) badness() int {
	switch p.result.Standing(p.seat()) {
	case match.Won:
		return 0
	case match.Drew:
		return 1
	}
	return 2
}

// judgeConduct names the faults, late answers and illegal moves that were not expected.
func (t *trial) judgeConduct() {
	expect, e := &t.Case.Expect, &t.evidence
	ofAll := func(in incidents) string {
		return fmt.Sprintf("in %d of %s", in.count, phrase.Count(t.Matches, "match"))
	}
	if in := e.wrongFault; in.count > 0 {
		f := Failure{Check: "fault", Expected: cmp.Or(string(expect.Fault), "none"), Actual: "none " + ofAll(in)}
		if in.player().Fault != nil {
			f.Actual = fmt.Sprint(in.player().Fault.Kind, " ", ofAll(in))
		} else if expect.Fault == match.FaultTimeout && in.player().Late > 0 {
			f.Advice = `it was late, but this game plays on; on_late = "kill" makes that a fault`
		}
		t.failFor(f, in)
	}
	limit := func(check, noun string, in incidents, most *int) {
		if allowed := *cmp.Or(most, new(0)); in.count > allowed {
			t.failFor(Failure{Check: check, Expected: fmt.Sprint("at most ", allowed), Actual: phrase.Count(in.count, noun)}, in)
		}
	}
	limit("max_late", "late answer", e.late, expect.MaxLate)
	limit("max_illegal", "illegal move", e.illegal, expect.MaxIllegal)
	if in := e.opponents; in.count > 0 && !expect.AllowOpponentFaults {
		t.failFor(Failure{
			Check: "opponent", Expected: "no fault, late answer or illegal move", Actual: "one " + ofAll(in),
			Advice: "a win over such an opponent proves nothing; allow_opponent_faults = true accepts it",
		}, in)
	}
}

func (t *trial) judgeFigures() {
	expect, e := &t.Case.Expect, &t.evidence
	share := func(verb string, n int) string {
		return fmt.Sprintf("%s (%s %d of %d)", phrase.Score(float64(n)/float64(t.Matches)), verb, n, t.Matches)
	}
	wins, losses := float64(t.Wins)/float64(t.Matches), float64(t.Losses+t.Void)/float64(t.Matches)
	if least := expect.MinWinRate; least != nil && wins < *least {
		t.fail(Failure{Check: "min_win_rate", Expected: "at least " + number(*least), Actual: share("won", t.Wins), Reached: wins / *least}, e.worst)
	}
	if most := expect.MaxLossRate; most != nil && losses > *most {
		t.fail(Failure{Check: "max_loss_rate", Expected: "at most " + number(*most), Actual: share("lost", t.Losses+t.Void), Reached: (1 - losses) / (1 - *most)}, e.worst)
	}
	if least := expect.MinMeanScore; least != nil && t.MeanScore() < *least-scoreSlack {
		t.fail(Failure{Check: "min_mean_score", Expected: "at least " + number(*least), Actual: phrase.Score(t.MeanScore()), Reached: t.MeanScore() / *least}, e.lowest)
	}
	if most := expect.MaxMoveMS; most != nil && t.SlowestMS > *most {
		t.fail(Failure{Check: "max_move_ms", Expected: "at most " + number(*most), Actual: number(t.SlowestMS), Reached: *most / t.SlowestMS}, e.slowest)
	}
}

// judgeMoves compares the trial with its golden file.
func (t *trial) judgeMoves() {
	path, update := t.Case.Expect.Golden, t.update
	switch {
	case t.golden == nil:
		t.fail(Failure{Check: "golden", Expected: "the file " + path, Actual: "none: it is missing", Advice: "to write it: " + update}, nil)
	case t.difference != nil:
		t.difference.Advice += "\nif the change is meant: " + update
		t.fail(*t.difference, t.differing)
	case len(t.golden) != t.Matches:
		t.fail(Failure{
			Check: "golden", Expected: phrase.Count(len(t.golden), "match") + ", as in " + path, Actual: fmt.Sprint(t.Matches),
			Advice: "if the change is meant: " + update,
		}, nil)
	}
}

// failFor gives the first of the incidents as the example.
func (t *trial) failFor(f Failure, in incidents) {
	f.Trouble, f.Reached = standings.TroubleOf(&in.first.result, in.seat), 1
	if in.seat == in.first.seat() { // an opponent's costs the bot nothing
		f.Reached -= float64(in.matches) / float64(t.Matches)
	}
	t.fail(f, in.first)
}

// fail adds a failure, with a match that shows it unless that is nil.
func (t *trial) fail(f Failure, example *played) {
	if example != nil {
		f.Example = &Example{Result: &example.result, Map: t.Case.mapName(example.spec.Index), Command: t.command(example.spec)}
	}
	t.Failures = append(t.Failures, f)
}
