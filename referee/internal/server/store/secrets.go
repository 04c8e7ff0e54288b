package store

import (
	"crypto/rand"
	"crypto/sha256"
	"time"
)

// SecretKind is what a secret is good for.
type SecretKind string

// The kinds of secret.
const (
	Link       SecretKind = "link"       // signs its person in, once
	Token      SecretKind = "token"      // for the API
	Invitation SecretKind = "invitation" // to its person's team, once
)

// Secret is what is known of one: its text is stored only as a hash. An ID of 0 is none.
type Secret struct {
	ID, Person       int64
	Created, Expires Time
}

func hashOf(text string) []byte {
	sum := sha256.Sum256([]byte(text))
	return sum[:]
}

// AddSecret returns the text of a new secret.
func (tx Tx) AddSecret(kind SecretKind, person int64, life time.Duration) (string, error) {
	text := rand.Text()
	return text, tx.exec("INSERT INTO secrets (hash, kind, person, created, expires) VALUES (?, ?, ?, ?, ?)",
		hashOf(text), kind, person, Now(), At(time.Now().Add(life)))
}

// Secret finds one that is still good.
func (q Queries) Secret(kind SecretKind, text string) (Secret, error) {
	return one[Secret](q, "SELECT id, person, created, expires FROM secrets WHERE hash = ? AND kind = ? AND expires > ?", hashOf(text), kind, Now())
}

// Secrets lists those of a person that are still good.
func (q Queries) Secrets(kind SecretKind, person int64) ([]Secret, error) {
	return all[Secret](q, "SELECT id, person, created, expires FROM secrets WHERE person = ? AND kind = ? AND expires > ? ORDER BY id", person, kind, Now())
}

// RevokeSecret removes one, if it is this person's.
func (tx Tx) RevokeSecret(person, id int64) error {
	return tx.exec("DELETE FROM secrets WHERE person = ? AND id = ?", person, id)
}

// RevokeSecrets removes all that a person has of these kinds.
func (tx Tx) RevokeSecrets(person int64, kinds ...SecretKind) error {
	for _, kind := range kinds {
		if err := tx.exec("DELETE FROM secrets WHERE person = ? AND kind = ?", person, kind); err != nil {
			return err
		}
	}
	return nil
}

// Sessions is the store as the library of sessions wants it. That hashes the tokens.
type Sessions struct{ Store *Store }

// Find returns a session that has not expired.
func (s Sessions) Find(hash string) (data []byte, found bool, err error) {
	data, err = one[[]byte](s.Store.Queries, "SELECT data FROM sessions WHERE hash = ? AND expires > ?", hash, Now())
	return data, data != nil, err
}

// Commit saves a session, and drops those that have expired.
func (s Sessions) Commit(hash string, data []byte, expires time.Time) error {
	return s.Store.Write(func(tx Tx) error {
		if err := tx.exec("DELETE FROM sessions WHERE expires < ?", Now()); err != nil {
			return err
		}
		return tx.exec("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?)", hash, data, At(expires))
	})
}

// Delete ends a session.
func (s Sessions) Delete(hash string) error {
	return s.Store.Write(func(tx Tx) error { return tx.exec("DELETE FROM sessions WHERE hash = ?", hash) })
}
