// Package typo answers a mistyped name with the one that was probably meant.
//
// Wherever a user picks a name from a list, [Unknown] is the error for a miss,
// so that games, options and flags are all refused in the same words. Letter
// case and leading dashes do not count toward the distance between two names.
package typo

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns the error for a mistyped name. It suggests the nearest known
// one, or lists them all if none is near. What is the kind of name, as in "game".
func Unknown(what, name string, known []string) error {
	nearest, least := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		typed, wanted := strings.ToLower(strings.TrimLeft(name, "-")), strings.ToLower(strings.TrimLeft(candidate, "-"))
		distance := levenshtein.ComputeDistance(typed, wanted)
		if len(typed) >= 3 && strings.HasPrefix(wanted, typed) {
			distance = min(distance, 2)
		}
		// A letter left out is the commonest slip, so the longer of two equals wins.
		nearer := distance < least || distance == least && nearest != "" && len(candidate) > len(nearest)
		if nearer && distance < len(wanted) {
			nearest, least = candidate, distance
		}
	}
	if nearest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(known, ", "))
}
