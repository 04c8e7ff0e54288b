package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/program"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
)

// Mismatch is a difference between a record and what the rules make of its moves.
type Mismatch struct{ What string }

func (e *Mismatch) Error() string { return "the record does not agree with the rules: " + e.What }

// Replay plays the match again through the rules, telling the observer's Start,
// Step, and Message with each request for a move. A step that the rules refuse
// gives a [*Mismatch]. For a user's game, the stored replies stand for the rules.
func (m *Match) Replay(watcher match.Observer) (*match.Ledger, error) {
	stored, err := m.transcript()
	if err != nil {
		return nil, err
	}
	return m.replay(m.Spec, engine.Conversation{Source: &stored}, watcher)
}

func (m *Match) transcript() (stored engine.Transcript, err error) {
	var replies []json.RawMessage
	if m.Replies != nil && json.Unmarshal(m.Replies, &replies) != nil {
		return nil, errors.New("the game's replies are damaged")
	}
	for _, reply := range replies {
		stored = append(stored, reply)
	}
	return stored, nil
}

func (m *Match) replay(spec match.Spec, c engine.Conversation, watcher match.Observer) (*match.Ledger, error) {
	steps, err := m.Steps()
	if err != nil {
		return nil, err
	}
	ledger, err := match.NewLedger(spec, c)
	if err != nil {
		return nil, fmt.Errorf("the record's setup is wrong: %w", err)
	}
	if have := ledger.Game.RulesVersion; m.Rules != have && spec.Own == nil {
		return nil, fmt.Errorf("the match was played under version %d of the rules of %s, and this referee has version %d", m.Rules, m.Spec.Game, have)
	}
	if watcher.Start != nil {
		watcher.Start(ledger.Game, ledger.State)
	}
	for i := range steps {
		step := &steps[i]
		if seat, ok := ledger.State.Next(); ok && step.Kind != match.Removed && ledger.State.Refused() == nil && watcher.Message != nil {
			watcher.Message(seat, true, ledger.State.View())
		}
		_, isStored := c.Source.(*engine.Transcript)
		err := m.apply(ledger, step, spec.Own == nil || !isStored)
		if _, isGames := errors.AsType[*engine.Error](err); isGames && !isStored {
			return nil, err
		} else if err != nil {
			return nil, &Mismatch{fmt.Sprintf("move %d (turn %d, %q): %v", i+1, step.Turn, step.Move, err)}
		}
		if watcher.Step != nil {
			watcher.Step(*step, ledger.State)
		}
	}
	return ledger, nil
}

// apply also checks that a move which is stored as illegal is so, if there are rules to ask.
func (m *Match) apply(ledger *match.Ledger, step *match.Step, canAsk bool) error {
	if _, asking := ledger.State.Next(); canAsk && step.Fault != nil && step.Fault.Kind == match.FaultIllegal && (!asking || ledger.State.Refused() == nil) {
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
	return m.compare(ledger)
}

// VerifyWith is [Match.Verify] against the program of a user's game, which must also ask what the record says that it asked.
func (m *Match) VerifyWith(p *engine.Process) error {
	stored, err := m.transcript()
	if err != nil {
		return err
	}
	var difference error
	compareReply := func(reply []byte) {
		if was, err := stored.Exchange(nil); err == nil && difference == nil && !reflect.DeepEqual(asksIn(was), asksIn(reply)) {
			difference = &Mismatch{fmt.Sprintf("the game replies\n  %s\nwhere the record has\n  %s", engine.Excerpt(string(reply)), engine.Excerpt(string(was)))}
		}
	}
	spec := m.Spec
	spec.Own = p.Own
	ledger, err := m.replay(spec, engine.Conversation{Source: p, Pictures: true, Keep: compareReply}, match.Observer{})
	if err = cmp.Or(difference, err); err != nil {
		return err
	}
	return m.compare(ledger)
}

func asksIn(text []byte) []program.Ask {
	var reply program.Reply
	_ = json.Unmarshal(text, &reply) // what is damaged differs
	for i := range reply.Ask {
		reply.Ask[i].Picture = nil
	}
	return reply.Ask
}

func (m *Match) compare(ledger *match.Ledger) error {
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
