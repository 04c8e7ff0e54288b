// Package bug keeps a panic from reaching a user as a stack trace, and from
// counting as anybody's loss.
package bug

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// Catch, when deferred, turns a panic into an error that names the place.
func Catch(err *error) {
	recovered := recover()
	if recovered == nil {
		return
	}
	_, below, _ := strings.Cut(string(debug.Stack()), "\npanic(")
	place := "an unknown place"
	for line := range strings.Lines(below) {
		if strings.HasPrefix(line, "botmatch/") {
			place = line[:strings.LastIndexByte(line, '(')]
			break
		}
	}
	*err = fmt.Errorf("a bug in the referee, at %s: %v", place, recovered)
}
