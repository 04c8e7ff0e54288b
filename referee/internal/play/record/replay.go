package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
)

// Mismatch is a difference between a record and what the rules make of its moves.
type Mismatch struct{ What string }

func (e *Mismatch) Error() string { return "the record does not agree with the rules: " + e.What }

// Replay plays the match again through the rules, telling the observer's Start,
// Step, and Message with each request for a move. A step that the rules refuse
// gives a [*Mismatch].
func (m *Match) Replay(watcher match.Observer) (*match.Ledger, error) {
	steps, err := m.Steps()
	if err != nil {
		return nil, err
	}
	ledger, err := match.NewLedger(m.Spec)
	if err != nil {
		return nil, fmt.Errorf("the record's setup is wrong: %w", err)
	}
	if have := ledger.Game.RulesVersion; m.Rules != have {
		return nil, fmt.Errorf("the match was played under version %d of the rules of %s, and this referee has version %d", m.Rules, m.Spec.Game, have)
	}
	if watcher.Start != nil {
		watcher.Start(ledger.Game, ledger.State)
	}
	for i := range steps {
		step := &steps[i]
		if seat, ok := ledger.State.Next(); ok && step.Kind != match.Removed && watcher.Message != nil {
			watcher.Message(seat, true, ledger.State.View())
		}
		if err := m.apply(ledger, step); err != nil {
			return nil, &Mismatch{fmt.Sprintf("move %d (turn %d, %q): %v", i+1, step.Turn, step.Move, err)}
		}
		if watcher.Step != nil {
			watcher.Step(*step, ledger.State)
		}
	}
	return ledger, nil
}

// apply also checks that a move which is stored as illegal is so.
func (m *Match) apply(ledger *match.Ledger, step *match.Step) error {
	if step.Fault != nil && step.Fault.Kind == match.FaultIllegal {
		err := ledger.Apply(&match.Step{Turn: step.Turn, Seat: step.Seat, Move: step.Move})
		// In a dialect, an answer that is no move at all may be illegal too.
		if refusal, ok := errors.AsType[*game.MoveError](err); !ok || !refusal.Illegal && m.Spec.DialectOf(step.Seat) == nil {
			return errors.New("it is stored as illegal, and is not")
		}
	}
	return ledger.Apply(step)
}

// Verify replays the match, and gives a [*Mismatch] if any part of the stored
// result that follows from the moves is different. Where the later moves were
// dropped, it can check only the earlier ones.
func (m *Match) Verify() error {
	ledger, err := m.Replay(match.Observer{})
	if err != nil {
		return err
	}
	switch seat, more := ledger.State.Next(); {
	case more && m.Unfinished == TooLong:
		return nil
	case more && m.Unfinished == "":
		return &Mismatch{fmt.Sprintf("the moves stop where seat %s is asked on turn %d", ledger.Game.Seats[seat], ledger.State.Turn())}
	}
	replayed := ledger.Result()
	replayed.WallMS = m.WallMS
	for i := range replayed.Players {
		p, stored := &replayed.Players[i], &m.Players[i]
		p.Name, p.Command, p.Usage = stored.Name, stored.Command, stored.Usage
	}
	return firstDifference("", asJSON(m.Result), asJSON(replayed))
}

func asJSON(result match.Result) (generic any) {
	_ = json.Unmarshal(appendJSON(nil, result), &generic) // it was encoded just now
	return generic
}

func firstDifference(path string, stored, replayed any) error {
	if reflect.DeepEqual(stored, replayed) {
		return nil
	}
	storedFields, _ := stored.(map[string]any)
	replayedFields, _ := replayed.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(replayedFields)) {
		if err := firstDifference(path+"."+key, storedFields[key], replayedFields[key]); err != nil {
			return err
		}
	}
	storedItems, _ := stored.([]any)
	replayedItems, _ := replayed.([]any)
	for i := range min(len(storedItems), len(replayedItems)) {
		if err := firstDifference(fmt.Sprintf("%s[%d]", path, i), storedItems[i], replayedItems[i]); err != nil {
			return err
		}
	}
	return &Mismatch{fmt.Sprintf("%s is stored as %.400s, but the moves give %.400s", path[1:], appendJSON(nil, stored), appendJSON(nil, replayed))}
}
