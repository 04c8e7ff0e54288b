// Package sandbox confines untrusted programs with bubblewrap, on Linux.
//
// It starts no bot itself. It turns a command into another, which the caller
// runs and supervises like any other:
//
//	box, err := sandbox.New(allowedPaths) // fails where it cannot confine
//	defer box.Close()
//	confined, err := box.Wrap(program)
//
// A confined program has no network and sees no other process. It can read the
// system's programs and libraries, its interpreter, its own files and the allowed
// paths, each where it is on the host, and can write only in a private /tmp.
// Time and memory are limited by the supervisor, the same inside as outside.
//
// # How a program starts
//
// The wrapped command runs four programs in turn.
// The outer stage, which is this binary, puts the
// standard streams aside. Bubblewrap makes the namespaces and the mounts. The
// inner stage, this binary again, gives up root, sets limits, installs the system
// call filter and brings the streams back. Then comes the program. Both stages
// run in this package's init, so any binary that imports it can serve.
//
// # Whose fault a failure is
//
// An error that wraps [ErrUnfit] lies with one program. Any other is the
// machine's, as is what [Sandbox.Err] reports: until the program starts,
// complaints go to a log that no program can write, so none can be forged.
package sandbox

import (
	"errors"
	"strings"
)

// Program is a command and the files that belong to it. Paths are absolute.
type Program struct {
	Path  string
	Args  []string // with argv[0]
	Dir   string
	Files []string // its own files and folders
	Env   []string
}

// ErrUnfit marks an error that lies with one program, in a sandbox that works for others.
var ErrUnfit = errors.New("it cannot run in the sandbox")

// Hint returns advice if a sandboxed bot's stderr suggests that it died of its confinement, or else "".
func Hint(stderr string) string {
	mentions := func(signs ...string) bool {
		for _, sign := range signs {
			if strings.Contains(stderr, sign) {
				return true
			}
		}
		return false
	}
	switch {
	case mentions("Read-only file system", "EROFS"):
		return "in the sandbox a bot can write only in /tmp"
	case mentions("No module named", "Cannot find module", "ClassNotFoundException", "No such file", "ENOENT"):
		return "the sandbox shows a bot only its own files, not those beside it: name its whole folder as the bot, or add --allow PATH"
	}
	return ""
}
