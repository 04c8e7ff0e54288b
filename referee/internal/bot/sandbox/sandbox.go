// Package sandbox confines untrusted programs with bubblewrap, on Linux.
//
// A wrapped program is an ordinary command that needs only its three standard
// descriptors. It starts as the running binary, which this package's init
// turns into a stage before bubblewrap and a stage inside it.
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
