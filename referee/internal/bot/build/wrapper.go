package build

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/source"
)

// Wrapper is what is known of a bot whose files do not show what will answer for it, such as a shell
// script. It plays on a pty until a match has shown which programs it runs. Those are kept in the cache
// under its hash, and judged afresh in each run, since they may have changed when it has not.
//
// That a program has flushed its answers so far is never taken as a sign: it may not flush them all.
type Wrapper struct {
	path  string   // of its note; "" if it lasts only for this run
	shown []string // if it is confined, the only files that it can be running

	pipeEnv atomic.Pointer[[]string] // nil while it needs a pty
	look    sync.Once
}

// note is what the cache holds of a wrapper.
type note struct {
	Programs []running `json:"programs"`
	Silent   bool      `json:"silent"` // it has failed to answer over a pipe
}

// running is one of a wrapper's processes.
type running struct {
	Dir     string   `json:"dir"`
	Command []string `json:"command"` // with the path of its executable first
}

const noteExtension = ".runs"

// newWrapper returns nil for a bot that asks about its terminal or has been silent on a pipe.
func (r *resolver) newWrapper(c *candidate, own []source.Tree) *Wrapper {
	asks := regexp.MustCompile(`-t +1\b|\b(tty|stty|tput)\b`)
	if slices.ContainsFunc(append(sourceTexts(own, shell), c.Command...), asks.MatchString) {
		return nil
	}
	w := &Wrapper{path: r.notePath(c, own)}
	if r.Sandbox != nil {
		w.shown = append([]string{}, c.Files...)
	}
	var known note
	if content, err := os.ReadFile(w.path); err == nil && json.Unmarshal(content, &known) == nil {
		w.judge(known.Programs)
	}
	if known.Silent {
		return nil
	}
	return w
}

func (r *resolver) notePath(c *candidate, own []source.Tree) string {
	if r.unpacking {
		return ""
	}
	notes, err := r.cache()
	hash := c.Hash
	if err == nil && hash == "" {
		hash, err = c.Source.hash(own)
	}
	if err != nil {
		return ""
	}
	return filepath.Join(notes.dir, hashWords("runs 1", hash, c.Dir, c.Path)[:32]+noteExtension)
}

// Observe notes, once in a run, what a bot that has played a whole match is running.
func (w *Wrapper) Observe(p *proc.Process) {
	w.look.Do(func() {
		var seen note
		for _, program := range p.Programs() {
			if !slices.Contains(program.Env, unbuffered) { // so nothing that we set would reach it
				seen.Programs = nil
				break
			}
			seen.Programs = append(seen.Programs, running{program.Dir, append([]string{program.Path}, program.Args[1:]...)})
		}
		w.keep(seen)
	})
}

// Distrust puts the bot back on a pty for good.
func (w *Wrapper) Distrust() {
	w.look.Do(func() {})
	w.keep(note{Silent: true})
}

func (w *Wrapper) keep(n note) {
	content, _ := json.Marshal(n)            // plain fields cannot fail
	_ = os.WriteFile(w.path, content, 0o600) // without it, the next run finds out again
	w.judge(n.Programs)
}

// judge chooses a pipe if each of the programs would get one as a bot.
func (w *Wrapper) judge(programs []running) {
	safe, vars := len(programs) > 0, []string{}
	for _, program := range programs {
		bot := w.identify(program)
		safe, vars = safe && bot.PipeSafe, append(vars, bot.PipeEnv...)
	}
	if safe {
		w.pipeEnv.Store(new(slices.Compact(slices.Sorted(slices.Values(vars)))))
	} else {
		w.pipeEnv.Store(nil)
	}
}

func (w *Wrapper) identify(program running) Bot {
	if len(program.Command) == 0 {
		return Bot{}
	}
	if source.IsLauncher(program.Command[0]) { // a shell writes at once, as does a command that has ended
		return Bot{PipeSafe: true}
	}
	s, err := (&resolver{Options: Options{Dir: program.Dir}}).locateCommand(program.Command)
	if err != nil {
		return Bot{}
	}
	for _, path := range s.ownPaths() { // a confined bot can claim any command, and must not have us read others' files
		if w.shown != nil && !withinAny(path, w.shown) {
			return Bot{}
		}
	}
	own, err := s.list()
	if err != nil {
		return Bot{}
	}
	bot := Bot{Path: program.Command[0], Command: program.Command, Dir: program.Dir}
	bot.identify(own)
	return bot
}
