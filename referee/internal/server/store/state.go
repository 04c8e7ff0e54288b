package store

import (
	"encoding/json"
	"fmt"
)

// Showing is how the standings are shown to participants.
type Showing string

// The ways to show them. The zero value is live.
const (
	Live   Showing = ""
	Frozen Showing = "frozen"
	Hidden Showing = "hidden"
)

// State is what the organiser and the server have decided, beside the settings.
type State struct {
	URL     string  `json:"url"` // at which the contest was last served
	Round   int64   `json:"round"`
	Suite   string  `json:"suite"` // that the marks are from
	Paused  bool    `json:"paused"`
	Showing Showing `json:"showing"`

	FrozenLast int64 `json:"frozen_last"` // the last match that frozen standings show

	FinalSeed  uint64 `json:"final_seed"` // 0 until the final begins
	FinalEnded bool   `json:"final_ended"`
}

// The keys of the values that are kept whole, as JSON.
const (
	keyState       = "state"
	keyReplayBytes = "replay bytes"

	KeyFrozen    = "frozen standings"
	KeyFinal     = "final standings"
	KeyFinalPlan = "final"
)

// Value reads what [Tx.SetValue] stored. If that is nothing, it leaves into alone.
func (q Queries) Value(key string, into any) error {
	text, err := one[[]byte](q, "SELECT value FROM state WHERE key = ?", key)
	if err != nil || text == nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// SetValue stores a value as JSON.
func (tx Tx) SetValue(key string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.exec("INSERT OR REPLACE INTO state VALUES (?, ?)", key, string(text))
}

// State reads the state.
func (q Queries) State() (state State, err error) {
	err = q.Value(keyState, &state)
	return state, err
}

// ChangeState stores what change makes of the state.
func (tx Tx) ChangeState(change func(*State)) error {
	state, err := tx.State()
	if err != nil {
		return err
	}
	change(&state)
	return tx.SetValue(keyState, state)
}

// LastRound is the latest round that was played under a definition, or 0.
func (q Queries) LastRound(definition string) (int64, error) {
	return one[int64](q, "SELECT id FROM rounds WHERE definition = ? ORDER BY id DESC LIMIT 1", definition)
}

// AddRound makes a round with no matches.
func (tx Tx) AddRound(definition string) (int64, error) {
	return tx.insert("INSERT INTO rounds (definition) VALUES (?)", definition)
}

// Note is an announcement, or an entry of the audit log.
type Note struct {
	ID      int64
	Created Time
	Who     string
	Text    string
}

// Announcements lists them, newest first.
func (q Queries) Announcements() ([]Note, error) {
	return all[Note](q, "SELECT * FROM announcements ORDER BY id DESC")
}

// Announce adds an announcement.
func (tx Tx) Announce(text string) error {
	return tx.exec("INSERT INTO announcements (created, text) VALUES (?, ?)", Now(), text)
}

// Retract removes an announcement.
func (tx Tx) Retract(id int64) error { return tx.exec("DELETE FROM announcements WHERE id = ?", id) }

// Audit adds to the log of who did what.
func (tx Tx) Audit(who, format string, args ...any) error {
	return tx.exec("INSERT INTO audit (created, who, what) VALUES (?, ?, ?)", Now(), who, fmt.Sprintf(format, args...))
}

// AuditLog reads that log.
func (q Queries) AuditLog(page Page) ([]Note, error) {
	return all[Note](q, "SELECT id, created, who, what AS text FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?", page.bound(), page.Size)
}
