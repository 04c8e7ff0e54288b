package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// recipe is commands, run in a copy of a bot's own files.
type recipe struct {
	tree      source.Tree
	tools     []string   // the compilers that would do, best first; none if the copy is all that is wanted
	steps     [][]string // the compiler's arguments, for each time it is run
	otherwise [][]string // is tried if the steps fail

	recode  func(name string) bool // picks the files that are made UTF-8 in the copy; may be nil
	renamed map[string]string      // in the copy
	added   map[string]string      // to the copy: contents by name

	main       string // the source file, if there is no build line
	copyAs     string // the name of the copy, if the tree is one file
	class      string // what a JVM is to run
	version    string // of the compiler, where the result is of no use to another
	onlyOutput bool   // nothing but outDir is needed afterwards
	keepSource bool   // even so, for a debugger
	isC        bool   // or C++
}

// noFiles is the tree of a recipe that has nothing of a bot's.
func noFiles() source.Tree {
	return source.Tree{Entries: []source.Entry{{Name: ".", Mode: os.ModeDir}}}
}

// key names a build by all that goes into it. One made outside the sandbox may have
// read more, and so is not shared with one made inside.
func (plan recipe) key(sandboxed bool) (string, error) {
	h := newHasher()
	h.words("build 2", runtime.GOOS, runtime.GOARCH, fmt.Sprint(sandboxed), plan.copyAs, plan.version)
	fmt.Fprintf(h, "%q %q %q\n", plan.tools, plan.steps, plan.added)
	err := h.tree(plan.tree)
	return h.sum()[:32], err
}

// build returns the folder in which the recipe has been followed.
func (r *resolver) build(ctx context.Context, name string, plan recipe) (string, error) {
	key, err := plan.key(r.Sandbox != nil)
	if err != nil {
		return "", err
	}
	builds, err := r.cache()
	if err != nil {
		return "", machineError{err}
	}
	if r.Sandbox != nil {
		r.Sandbox.Hide(builds.dir)
	}
	return builds.get(ctx, key, func(dir string) error {
		if plan.tools == nil {
			return plan.layOut(dir)
		}
		tool, path, err := findTool(strings.TrimSpace("to build "+plan.main), plan.tools...)
		if err != nil {
			return err
		}
		r.announce(name)
		if err := plan.layOut(dir); err != nil {
			return err
		}
		command := sandbox.Program{Path: path, Args: []string{tool}, Dir: dir, Env: []string{"GOWORK=off", "NO_COLOR=1", "TERM=dumb"}}
		if r.Sandbox == nil {
			command.Env = append(builds.environment(), command.Env...)
		} else if tool == "go" {
			command.Env = append(command.Env, "GOCACHE="+filepath.Join(dir, goCacheDir))
			if plan.main != "" {
				r.lendGoLibrary(ctx, path, dir)
			}
		}
		if err := r.follow(ctx, plan, command, plan.steps); err != nil && (plan.otherwise == nil || r.follow(ctx, plan, command, plan.otherwise) != nil) {
			return err
		}
		return plan.tidy(dir)
	})
}

func (r *resolver) follow(ctx context.Context, plan recipe, tool sandbox.Program, steps [][]string) (err error) {
	for _, args := range steps {
		command := tool
		command.Args = slices.Concat(tool.Args, args)
		if r.Sandbox != nil {
			if command, err = r.Sandbox.WrapBuild(command); err != nil {
				return blameSandbox(err)
			}
		}
		if output, err := runBuild(ctx, command, tool.Dir, r.buildLimit); err != nil {
			return r.explain(plan, output, err)
		}
	}
	return nil
}

const goCacheDir = "referee-go-cache"

// lendGoLibrary copies the usual standard packages, compiled once, into a sandboxed build. Strangers'
// builds must not share a cache that they can write. If this fails, the build is only slower.
func (r *resolver) lendGoLibrary(ctx context.Context, goPath, dir string) {
	compiler, err := os.Stat(goPath)
	if err != nil {
		return
	}
	library, err := r.build(ctx, "Go's standard library", recipe{
		tree:    noFiles(),
		tools:   []string{"go"},
		steps:   [][]string{strings.Fields("build bufio fmt math/rand os sort strconv strings time")},
		version: fmt.Sprint(goPath, compiler.Size(), compiler.ModTime().Unix()),
	})
	if err != nil {
		return
	}
	if compiled, err := source.List(filepath.Join(library, goCacheDir)); err == nil {
		_ = compiled.Copy(filepath.Join(dir, goCacheDir))
	}
}

func (r *resolver) announce(name string) {
	if r.Progress != nil {
		r.progress.Lock()
		defer r.progress.Unlock()
		fmt.Fprintln(r.Progress, "building", escape.Line(name))
	}
}

// layOut makes the copy. A change that the bot's own files get in the way of is the bot's trouble.
func (plan recipe) layOut(dir string) error {
	var err error
	if plan.copyAs != "" {
		err = source.Entry{Mode: os.ModeDir}.Create(dir, nil)
	}
	if err == nil {
		err = plan.tree.Copy(filepath.Join(dir, plan.copyAs))
	}
	for _, e := range plan.tree.Entries {
		if name := filepath.Join(plan.copyAs, e.Name); err == nil && e.Mode.IsRegular() && plan.recode != nil && plan.recode(name) {
			err = source.Recode(filepath.Join(dir, name))
		}
	}
	if err != nil {
		return machineError{fmt.Errorf("copying it to build: %w", err)}
	}
	root, err := os.OpenRoot(dir) // since it may hold links
	if err != nil {
		return machineError{err}
	}
	defer root.Close()
	for name, right := range plan.renamed {
		err = errors.Join(err, root.Rename(name, right))
	}
	for name, content := range plan.added {
		err = errors.Join(err, root.MkdirAll(filepath.Dir(name), 0o755), root.WriteFile(name, []byte(content), 0o644))
	}
	if err != nil || !plan.onlyOutput {
		return err
	}
	if err := root.RemoveAll(outDir); err != nil {
		return err
	}
	return source.Entry{Mode: os.ModeDir}.Create(filepath.Join(dir, outDir), nil)
}

// tidy removes what the bot does not need, and holds the rest to the limit on own files.
func (plan recipe) tidy(dir string) error {
	if plan.onlyOutput && !plan.keepSource {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if entry.Name() != outDir {
				_ = os.RemoveAll(filepath.Join(dir, entry.Name())) // it only takes room
			}
		}
	}
	if _, err := source.List(dir); err != nil {
		return fmt.Errorf("after the build: %w", err)
	}
	return nil
}

func (r *resolver) explain(plan recipe, output string, cause error) error {
	if _, ours := errors.AsType[machineError](cause); ours {
		return cause
	}
	if r.Sandbox != nil {
		if err := r.Sandbox.Err(); err != nil {
			return machineError{err}
		}
	}
	if output != "" {
		output = ":\n" + phrase.Indent("  ", output)
	}
	missing := regexp.MustCompile(`No such file|file not found|cannot find symbol|undefined[: ]`)
	if plan.copyAs != "" && missing.MatchString(output) {
		output += "\nA source file is built alone. If it needs the files beside it, name their folder as the bot."
	}
	return fmt.Errorf("the build %w%s", cause, output)
}
