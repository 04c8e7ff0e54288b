// Package build turns what the user typed into a bot that can be run.
package build

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// Bot is a runnable entry. It is plain data, and is stored in records.
type Bot struct {
	Label string `json:"label"` // unique among the bots of a run
	Arg   string `json:"arg"`   // what the user typed, less any LABEL=

	Command []string `json:"command"`         // the program and its arguments
	Path    string   `json:"path,omitempty"`  // the absolute path of Command[0]
	Dir     string   `json:"dir,omitempty"`   // the absolute folder that it runs in
	Files   []string `json:"files,omitempty"` // the absolute paths of its own files and folders, as run
	Hash    string   `json:"hash,omitempty"`  // of its own files and command, where that was asked for

	// Program is what was built, or the script. Language is "python", "node", "java", "go", [Compiled] or
	// empty, and Interpreter is the absolute path of what runs one of the first three.
	Program, Language, Interpreter string   `json:"-"`
	PlainShebang                   bool     `json:"-"` // it is run through a #! line that gives the interpreter no options
	Imports                        []string `json:"-"` // the modules that its Python source names
	Agent                          string   `json:"-"` // the library with which its JVM can be a [Bot.Server]
	// PipeSafe says that with PipeEnv it answers over a pipe as it would over a pty.
	PipeSafe bool     `json:"-"`
	PipeEnv  []string `json:"-"`
	Wrapper  *Wrapper `json:"-"` // nil unless it may turn out to be so
	// HasRuntime says that it is C or C++ which was built here, and so reports where it crashes.
	HasRuntime bool `json:"-"`

	Dialect string `json:"dialect,omitempty"` // "" is the referee's own protocol
	// MayLack is the machine's trouble if the bot exits for want of a module. It is nil if none is missing.
	MayLack error `json:"-"`

	Human bool `json:"human,omitempty"`
	// Lacks means that it is Broken only for want of a program on this machine, and so must not be judged.
	Lacks bool `json:"-"`

	Bundled bool `json:"-"` // it comes with the referee, and was named by its bare name

	// Broken says why it cannot be run, with the build's output. Such a bot
	// loses each match with the fault "build".
	Broken string `json:"broken,omitempty"`

	// Source is what [Pack] needs. It is not stored, and is nil for a person.
	Source *Source `json:"-"`
}

// Compiled is the language of any program in machine code but one in Go.
const Compiled = "compiled"

// Environment returns whether the program's stdout is to be a pipe, given which kind is
// forced if any, and the variables that it gets in every launch.
func (b Bot) Environment(forcePipe, forcePty bool) (pipe bool, vars []string) {
	// On a pty, Node and others would colour what they print. A fixed order of Python's sets lets a match repeat.
	vars = []string{unbuffered, "PYTHONHASHSEED=" + cmp.Or(os.Getenv("PYTHONHASHSEED"), "0"), "NO_COLOR=1", "TERM=dumb"}
	if b.Wrapper != nil {
		if env := b.Wrapper.pipeEnv.Load(); env != nil {
			b.PipeSafe, b.PipeEnv = true, *env
		}
	}
	if forcePipe || forcePty || !b.PipeSafe {
		return forcePipe, vars
	}
	return true, append(vars, b.PipeEnv...)
}

// Holds reports whether writing at path, which need not exist, would change the bot's own files.
func (b Bot) Holds(path string) bool {
	path, err := filepath.Abs(path)
	if err != nil || b.Source == nil {
		return false
	}
	return slices.ContainsFunc(b.Source.ownPaths(), func(own string) bool {
		name, err := filepath.Rel(own, path)
		hidden := name != "." && strings.Contains("/"+name, "/.")
		return err == nil && source.Within(path, own) && !hidden
	})
}

// IsBundled reports whether an argument, as typed, names a bundled bot. It builds nothing.
func IsBundled(arg string) bool {
	r, err := newResolver(Options{})
	if err != nil {
		return false
	}
	_, arg = r.cutLabel(arg)
	return r.isBundled(arg)
}

var bundled = []string{"betbot", "c4bot", "mazebot", "randbot", "scottybot", "scriptbot", "shipbot", "tankbot", "tronbot", "wallbot"}

func (r *resolver) isBundled(arg string) bool {
	words, err := split(arg)
	return err == nil && slices.Contains(bundled, words[0]) && (arg == words[0] || !exists(r.abs(arg)))
}
