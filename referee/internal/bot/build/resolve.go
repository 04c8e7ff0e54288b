package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
)

// Options says how bots are found and built.
type Options struct {
	Dir             string           // where paths are resolved, and file and command bots run; "" is the working folder
	Sandbox         *sandbox.Sandbox // if not nil, builds run inside it, and each bot is tried in it
	KeepBroken      bool             // a bot that cannot be found, built or executed has Broken set, and is not an error
	Sanitize, Debug bool             // build with the sanitizers; build for a debugger
	Hash            bool             // fill Bot.Hash
	Memory          int64            // the bots' limit in bytes, to which a JVM's heap is fitted; 0 for none
	Private         []string         // the game's files, which a confined bot may not have among its own
	Progress        io.Writer        // gets a line for each build; may be nil
}

// MissingToolError reports that this machine lacks an interpreter or a compiler.
type MissingToolError struct {
	Tool string
	For  string // what needs it, as in "to build bot.c"
}

func (e *MissingToolError) Error() string {
	if e.Tool == numpy {
		return fmt.Sprintf("%s is needed %s, but is not installed for this machine's Python", e.Tool, e.For)
	}
	return fmt.Sprintf("%s is needed %s, but is not installed or not on PATH", e.Tool, e.For)
}

// machineError is trouble that is no bot's doing, and so never makes one Broken.
type machineError struct{ error }

func (e machineError) Unwrap() error { return e.error }

// botError keeps strangers' text, such as file names and a build's output, harmless.
type botError struct {
	arg   string
	cause error
}

func (e *botError) Error() string { return escape.Text(fmt.Sprintf("bot %q: %v", e.arg, e.cause)) }
func (e *botError) Unwrap() error { return e.cause }

type resolver struct {
	Options
	cache      func() (cache, error)
	buildLimit time.Duration
	unpacking  bool // its bot is in a folder that will not last
	progress   sync.Mutex
	hasNumpy   sync.Map // by interpreter: a func that finds out once
}

func newResolver(opts Options) (*resolver, error) {
	dir, err := filepath.Abs(opts.Dir)
	if err == nil {
		opts.Dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("finding the bots' working folder: %w", err)
	}
	return &resolver{Options: opts, cache: sync.OnceValues(userCache), buildLimit: 2 * time.Minute}, nil
}

// candidate is a bot on its way to being runnable.
type candidate struct {
	Bot
	name  string   // from bot.toml
	flags []string // likewise
	err   error
}

// Resolve returns a bot for each argument, building those that need it. Their labels
// are unique and safe to print, and so are Broken and the error.
func Resolve(ctx context.Context, args []string, opts Options) ([]Bot, error) {
	r, err := newResolver(opts)
	if err != nil {
		return nil, err
	}
	return r.resolve(ctx, args)
}

func (r *resolver) resolve(ctx context.Context, args []string) ([]Bot, error) {
	candidates := make([]candidate, len(args))
	for i, arg := range args {
		c := &candidates[i]
		c.Label, c.Arg = r.cutLabel(arg)
		switch {
		case strings.TrimSpace(c.Arg) == "":
			return nil, fmt.Errorf("bot %q: no file, folder or command is given", arg)
		case c.Label != "" && slices.ContainsFunc(candidates[:i], func(other candidate) bool { return other.Label == c.Label }):
			return nil, fmt.Errorf("the label %q is given to two bots", c.Label)
		case c.Arg == "human":
			c.Human, c.Command = true, []string{c.Arg}
			continue
		}
		c.Bundled = r.isBundled(c.Arg)
		// A mistyped name is reported before any time goes into building.
		if c.Source, c.err = r.locate(c.Arg); c.err == nil && r.Sandbox != nil {
			c.err = r.keepFromGame(c.Source)
		}
		if err := r.fatal(c); err != nil {
			return nil, err
		}
	}
	for i := range candidates {
		if c := &candidates[i]; c.err == nil && c.Source != nil && r.Sandbox != nil && r.KeepBroken {
			c.err = r.checkOwnership(c, candidates)
		}
	}
	for i := range candidates {
		if candidates[i].err != nil {
			candidates[i].Source = nil
		}
		r.hide(candidates[i].Source)
	}
	r.prepareAll(ctx, candidates)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	assignLabels(candidates)
	bots := make([]Bot, len(args))
	for i := range candidates {
		if err := r.fatal(&candidates[i]); err != nil {
			return nil, err
		}
		bots[i] = r.finish(&candidates[i])
	}
	return bots, nil
}

// fatal returns the candidate's error, unless the bot is to be kept as broken.
func (r *resolver) fatal(c *candidate) error {
	if _, ours := errors.AsType[machineError](c.err); c.err == nil || r.KeepBroken && !ours {
		return nil
	}
	return &botError{c.Arg, c.err}
}

func (r *resolver) finish(c *candidate) Bot {
	bot := c.Bot
	if c.err != nil {
		bot = Bot{Label: c.Label, Arg: c.Arg, Command: []string{c.Arg}, Hash: c.Hash, Source: c.Source, Broken: escape.Text(c.err.Error())}
		missing, ok := errors.AsType[*MissingToolError](c.err)
		bot.Lacks = ok && (source.IsTool(missing.Tool) || missing.Tool == numpy)
	}
	if r.Hash && bot.Hash == "" {
		bot.Hash = hashWords(c.Arg)
	}
	return bot
}

// hide keeps a bot from the others, wherever it lies.
func (r *resolver) hide(s *Source) {
	if r.Sandbox == nil || s == nil {
		return
	}
	for _, path := range s.ownPaths() {
		if !inSystemBin(path) {
			r.Sandbox.Hide(path)
		}
	}
}

// prepareAll works on as many bots at once as there are cores, and on each argument once.
func (r *resolver) prepareAll(ctx context.Context, candidates []candidate) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	first := map[string]*candidate{}
	for i := range candidates {
		if c := &candidates[i]; c.Source != nil && first[c.Arg] == nil {
			first[c.Arg] = c
			group.Go(func() error {
				c.err = r.prepare(ctx, c)
				return nil
			})
		}
	}
	_ = group.Wait() // each error is kept with its bot
	for i, c := range candidates {
		if prepared := first[c.Arg]; prepared != nil {
			candidates[i] = *prepared
			candidates[i].Label = c.Label
		}
	}
}

// prepare makes a bot that has been located runnable.
func (r *resolver) prepare(ctx context.Context, c *candidate) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	trees, err := c.Source.list()
	if err != nil {
		return err
	}
	if r.Hash {
		if c.Hash, err = c.Source.hash(trees); err != nil {
			return err
		}
	}
	c.Dir, c.Files, c.Dialect = r.Dir, c.Source.ownPaths(), c.Source.Dialect
	if c.Source.isFolder() {
		err = r.prepareFolder(ctx, c, trees[0])
	} else {
		err = r.prepareCommand(ctx, c, trees)
	}
	if err != nil {
		return err
	}
	c.Command = fitJVM(append(c.Command, c.Source.texts()[1:]...), r.Memory)
	if strings.Contains(strings.Join(c.Command, ""), "\x00") {
		return errors.New("its command has a NUL character")
	}
	if err := checkScriptArgument(c.Command, c.Dir); err != nil {
		return err
	}
	c.identify(trees)
	if c.isPlainJava() {
		c.Agent = r.buildAgent(ctx, c.Interpreter)
	}
	if err := r.hostPython(ctx, c); err != nil {
		return err
	}
	if err := c.putEnvInFront(); err != nil {
		return err
	}
	if c.Dialect == harness.Native {
		c.Dialect = ""
	}
	if c.Language == "" && c.Dialect == "" && proc.SeesTrees {
		c.Wrapper = r.newWrapper(c, trees)
	}
	if r.Sandbox != nil {
		_, err = r.Sandbox.Wrap(sandbox.Program{Path: c.Path, Args: c.Command, Dir: c.Dir, Files: c.Files})
	}
	return blameSandbox(err)
}

// prepareCommand sets the program of a bot that is a file or a command.
func (r *resolver) prepareCommand(ctx context.Context, c *candidate, trees []source.Tree) error {
	program := c.Source.Words[0]
	if program.Own && isSource(program.Path) {
		c.Files = slices.DeleteFunc(c.Files, func(path string) bool { return path == program.Path })
		return r.compile(ctx, c, project{tree: trees[0], main: filepath.Base(program.Path)})
	}
	if !program.Own && strings.Contains(program.Text, "/") && !inSystemBin(program.Path) {
		c.Files = append(c.Files, program.Path) // an interpreter that the user chose is shown, wherever it lies
	}
	if c.Source.script() == 0 {
		copied, err := r.recodeScript(ctx, c, trees)
		if err != nil {
			return err
		} else if copied != "" {
			program, c.Files = Word{Text: copied, Path: copied, Own: true}, append(c.Files, filepath.Dir(copied))
		}
	}
	return c.runFile(program)
}

// recodeScript returns a copy of a script, among its helpers, if any of them is not UTF-8.
func (r *resolver) recodeScript(ctx context.Context, c *candidate, trees []source.Tree) (string, error) {
	script := c.Source.Words[0].Path
	together := source.Tree{Root: filepath.Dir(script), Entries: []source.Entry{{Name: ".", Mode: os.ModeDir}}}
	for i, word := range c.Source.all() {
		if i > 0 && i < len(c.Source.Words) {
			continue
		}
		for _, e := range trees[i].Entries {
			e.Name = filepath.Join(filepath.Base(word.Path), e.Name)
			together.Entries = append(together.Entries, e)
		}
	}
	if !slices.ContainsFunc(together.Entries, func(e source.Entry) bool { return needsRecoding(together, e) }) {
		return "", nil
	}
	dir, err := r.build(ctx, c.Arg, recipe{tree: together, recode: isScript})
	return filepath.Join(dir, filepath.Base(script)), err
}

func blameSandbox(err error) error {
	if err == nil || errors.Is(err, sandbox.ErrUnfit) {
		return err
	}
	return machineError{err}
}

func (r *resolver) abs(path string) string { return join(r.Dir, path) }

func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
