package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// recipe is one command, run in a copy of a bot's own files.
type recipe struct {
	tree  source.Tree
	tools []string // the compilers that would do, best first
	args  []string

	main       string // the source file, if there is no build line
	copyAs     string // the name of the copy, if the tree is one file
	class      string // what a JVM is to run
	version    string // of the compiler, where the result is of no use to another
	onlyOutput bool   // nothing but outDir is needed afterwards
}

// key names a build by all that goes into it. One made outside the sandbox may have
// read more, and so is not shared with one made inside.
func (plan recipe) key(sandboxed bool) (string, error) {
	h := newHasher()
	h.words("build 1", runtime.GOOS, runtime.GOARCH, fmt.Sprint(sandboxed), plan.copyAs, plan.tools[0], plan.version)
	h.words(plan.args...)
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
		tool, path, err := findTool(strings.TrimSpace("to build "+plan.main), plan.tools...)
		if err != nil {
			return err
		}
		r.announce(name)
		if err := plan.layOut(dir); err != nil {
			return machineError{fmt.Errorf("copying it to build: %w", err)}
		}
		command := sandbox.Program{Path: path, Args: append([]string{tool}, plan.args...), Dir: dir, Env: []string{"GOWORK=off", "NO_COLOR=1", "TERM=dumb"}}
		if r.Sandbox != nil && tool == "go" {
			command.Env = append(command.Env, "GOCACHE="+filepath.Join(dir, goCacheDir))
			if plan.main != "" {
				r.lendGoLibrary(ctx, path, dir)
			}
		}
		if r.Sandbox == nil {
			command.Env = append(builds.environment(), command.Env...)
		} else if command, err = r.Sandbox.WrapBuild(command); err != nil {
			return blameSandbox(err)
		}
		if output, err := runBuild(ctx, command, dir, r.buildLimit); err != nil {
			return r.explain(plan, output, err)
		}
		return plan.tidy(dir)
	})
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
		tree:    source.Tree{Entries: []source.Entry{{Name: ".", Mode: os.ModeDir}}},
		tools:   []string{"go"},
		args:    strings.Fields("build bufio fmt math/rand os sort strconv strings time"),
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

func (plan recipe) layOut(dir string) error {
	if plan.copyAs != "" {
		if err := (source.Entry{Mode: os.ModeDir}).Create(dir, nil); err != nil {
			return err
		}
	}
	if err := plan.tree.Copy(filepath.Join(dir, plan.copyAs)); err != nil || !plan.onlyOutput {
		return err
	}
	out := filepath.Join(dir, outDir)
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	return source.Entry{Mode: os.ModeDir}.Create(out, nil)
}

// tidy removes what the bot does not need, and holds the rest to the limit on own files.
func (plan recipe) tidy(dir string) error {
	if plan.onlyOutput {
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
