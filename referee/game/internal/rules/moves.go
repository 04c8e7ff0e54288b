// Package rules holds what the games' rules have in common.
//
// A state keeps a [Duel] for the verdict of a two-seat game, and embeds
// [Simultaneous] if its seats move at once. [Ints], [Malformed] and [Illegal]
// read and refuse moves. [AppendInts] writes a request, and [ReadPosition] reads one.
package rules

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"botmatch/referee/game"
)

// Malformed returns the error for an answer that is not a move at all.
func Malformed(format string, args ...any) error {
	return &game.MoveError{Why: fmt.Sprintf(format, args...)}
}

// Illegal returns the error for a well-formed move that is against the rules.
func Illegal(format string, args ...any) error {
	return &game.MoveError{Illegal: true, Why: fmt.Sprintf(format, args...)}
}

// Ints reads words that must be exactly len(into) integers. A huge one is
// still an integer: it is clamped to 32 bits, for the rules to refuse.
func Ints(words string, into ...*int) error {
	count := 0
	for word := range strings.FieldsSeq(words) {
		n, err := strconv.ParseInt(word, 10, 32)
		// ParseInt reports an overflow without reading on to a bad character.
		if err != nil && (!errors.Is(err, strconv.ErrRange) || strings.Trim(word[1:], "0123456789") != "") {
			return Malformed("%.40q is not an integer", word)
		}
		if count < len(into) {
			*into[count] = int(n)
		}
		count++
	}
	switch {
	case count == len(into):
		return nil
	case len(into) == 1:
		return Malformed("one integer is needed, not %d", count)
	}
	return Malformed("%d integers are needed, not %d", len(into), count)
}
