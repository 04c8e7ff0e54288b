package record

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

// A step is stored as [turn, seat, "move", milliseconds], with a fifth item
// for any step but a plain move. Arrays keep a long match small.

type incident struct {
	Kind  match.StepKind  `json:"kind"`
	Fault match.FaultKind `json:"fault,omitempty"` // that a bot was killed for
	match.Evidence
	Detail string `json:"detail,omitempty"`
}

func incidentOf(step match.Step) incident {
	if step.Fault == nil {
		return incident{Kind: step.Kind, Evidence: match.Evidence{Cause: string(step.Kind)}}
	}
	what := incident{Kind: step.Kind, Evidence: step.Fault.Evidence, Detail: step.Fault.Detail()}
	if step.Kills() {
		what.Fault = step.Fault.Kind
	}
	return what
}

// fault is nil for a step that has none.
func (what *incident) fault(turn int) *match.Fault {
	f := match.Fault{Kind: what.Fault, Turn: turn, Evidence: what.Evidence}
	switch what.Kind {
	case match.Moved, match.Resigned:
		return nil
	case match.Late:
		f.Kind = match.FaultTimeout
	case match.Illegal:
		f.Kind = match.FaultIllegal
	}
	if f.Evidence == (match.Evidence{Cause: f.Cause}) && what.Detail != "" { // as in the first records
		f.Evidence = evidenceIn(what.Detail)
	}
	return new(f)
}

func appendStep(buf []byte, step match.Step) []byte {
	buf = strconv.AppendInt(append(buf, '['), int64(step.Turn), 10)
	buf = strconv.AppendInt(append(buf, ','), int64(step.Seat), 10)
	buf = escape.AppendJSON(append(buf, ','), step.Move)
	buf = strconv.AppendFloat(append(buf, ','), match.Milliseconds(step.Time), 'f', -1, 64)
	if step.Kind != match.Moved {
		buf = appendJSON(append(buf, ','), incidentOf(step))
	}
	return append(buf, ']')
}

func appendJSON(buf []byte, v any) []byte {
	data, _ := json.Marshal(v) // strings and structs of strings cannot fail
	return append(buf, data...)
}

type storedStep match.Step

func (s *storedStep) UnmarshalJSON(data []byte) error {
	var ms float64
	var what incident
	items := []any{&s.Turn, &s.Seat, &s.Move, &ms, &what}
	if err := json.Unmarshal(data, &items); err != nil || len(items) < 4 || len(items) > 5 || ms < 0 || ms > 1e12 {
		return fmt.Errorf("%.60s is not [turn, seat, move, milliseconds]", data)
	}
	s.Time = time.Duration(math.Round(ms*1000)) * time.Microsecond
	s.Kind, s.Fault = what.Kind, what.fault(s.Turn)
	return nil
}

// Steps decodes the match's steps.
func (m *Match) Steps() ([]match.Step, error) {
	var stored []storedStep
	if err := json.Unmarshal(m.RawSteps, &stored); err != nil {
		return nil, fmt.Errorf("the moves are damaged: %w", err)
	}
	steps := make([]match.Step, len(stored))
	for i, s := range stored {
		steps[i] = match.Step(s)
	}
	return steps, nil
}
