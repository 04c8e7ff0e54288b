// Package refusal is the errors that a contest may show to whoever caused them.
// Any other error is the server's own, and goes only to its log.
package refusal

import (
	"fmt"
	"net/http"
)

// Kind classifies a refusal, by the HTTP status that it has.
type Kind int

// The kinds.
const (
	Invalid   Kind = http.StatusBadRequest
	Stranger  Kind = http.StatusUnauthorized
	Forbidden Kind = http.StatusForbidden
	Missing   Kind = http.StatusNotFound
	Conflict  Kind = http.StatusConflict
	Gone      Kind = http.StatusGone
	TooLarge  Kind = http.StatusRequestEntityTooLarge
	TooOften  Kind = http.StatusTooManyRequests
	NoRoom    Kind = http.StatusInsufficientStorage
)

// Error says what is wrong, and what to do next.
type Error struct {
	Kind Kind
	Text string
}

func (e *Error) Error() string { return e.Text }

// Errorf makes a refusal of this kind.
func (k Kind) Errorf(format string, args ...any) error {
	return &Error{k, fmt.Sprintf(format, args...)}
}
