//go:build amd64 || arm64

package sandbox

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/bot/source"
)

// showProgram shows the interpreter that path is or names. A launcher or a build
// might start any of the usual ones, so it is shown them all.
func (s *Sandbox) showProgram(l *layout, path string, isBuild bool) {
	l.program = s.showTool(l, path)
	l.needed = []string{l.program}
	interpreter := l.program
	head, _ := source.Head(l.program, 512)
	if line, ok := source.ParseShebang(head); ok {
		interpreter = line.Words[0]
		if found, err := exec.LookPath(interpreter); err == nil && filepath.IsAbs(found) {
			shown := s.showTool(l, found)
			l.needed = append(l.needed, shown)
			if shown != found && !line.ViaEnv { // the #! line names a shim
				l.args = slices.Concat([]string{shown}, line.Words[1:], []string{l.program}, l.args[1:])
				l.program = shown
			}
		}
	} else if source.IsTool(path) {
		l.args[0] = l.program // Python finds its library from argv[0]
	}
	var others []string
	if isBuild || source.IsLauncher(interpreter) {
		others = []string{"python3", "python", "node", "java", "ruby"}
	}
	if isBuild {
		others = append(others, "javac", "go", "cargo", "rustc", "cc", "c++")
	}
	for _, name := range others {
		if found, err := exec.LookPath(name); err == nil {
			s.showTool(l, found)
		}
	}
}

// showTool shows an interpreter or compiler wherever it is installed, and returns the
// path to run it by. A stranger may have chosen path, so nothing is shown for
// any other kind of file.
func (s *Sandbox) showTool(l *layout, path string) string {
	onPath := slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return filepath.Clean(dir) == filepath.Dir(path)
	})
	if onPath {
		path = s.behindShim(path)
	}
	links := view{}
	resolved, err := links.follow(path)
	if err != nil || !source.Executable(resolved) {
		return path
	}
	var prefixes []string
	for _, step := range append(slices.Sorted(maps.Keys(links)), resolved) {
		if prefix := filepath.Dir(filepath.Dir(step)); source.IsTool(step) && !s.system.shows(step) && isInstallation(prefix, step) {
			prefixes = append(prefixes, prefix)
		}
	}
	trusted := onPath && source.IsTool(path)
	if !trusted && len(prefixes) == 0 && !s.system.shows(resolved) {
		return path
	}
	maps.Copy(l.view, links)
	for _, prefix := range slices.Compact(prefixes) {
		s.showInstallation(l.view, prefix)
	}
	if trusted && !l.view.shows(resolved) {
		s.share(l.view, resolved)
	}
	if dir := filepath.Dir(path); source.IsTool(path) && !slices.Contains(l.path, dir) && !s.isSystemDir(dir) {
		l.path = append(l.path, dir)
	}
	return path
}

func (s *Sandbox) isSystemDir(dir string) bool {
	_, ok := s.system[dir]
	return ok
}

// isInstallation reports whether tool lies in the bin folder of a language installed at prefix.
func isInstallation(prefix, tool string) bool {
	if filepath.Base(filepath.Dir(tool)) != "bin" {
		return false
	}
	root := os.DirFS(prefix)
	return slices.ContainsFunc([]string{
		"pyvenv.cfg", "conda-meta", "lib*/python*/os.py", "lib*/pypy*", "include/node", "lib/node_modules", "lib/modules", "jre/lib",
		"pkg/tool", "lib/rustlib", "lib/ruby", "lib/perl5", "lib/julia", "lib/gcc", "lib/clang",
	}, func(sign string) bool {
		found, _ := fs.Glob(root, sign)
		return len(found) > 0
	})
}

// showInstallation shows only the parts that a language needs, since its prefix may
// be a home folder or a project. It follows no link, since a stranger may have made it.
func (s *Sandbox) showInstallation(v view, prefix string) {
	parts := []string{"bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"}
	for sign, more := range map[string][]string{
		"pkg/tool":    {"pkg", "src", "go.env", "VERSION"},
		"lib/modules": {"conf", "release"},
		"jre/lib":     {"jre"},
		"lib/julia":   {"share/julia"},
		"conda-meta":  {"x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"},
	} {
		if _, err := os.Stat(filepath.Join(prefix, sign)); err == nil {
			parts = append(parts, more...)
		}
	}
	for _, part := range parts {
		path := filepath.Join(prefix, part)
		resolved, err := filepath.EvalSymlinks(path)
		if err != nil || v.shows(path) {
			continue
		}
		if resolved == path {
			s.share(v, path)
		} else if target, err := os.Readlink(path); err == nil && filepath.Dir(path) == prefix {
			v[path] = mount{symlink, target}
		}
	}
}

// share shows a part of a language. If it cannot be made readable, the trial says so.
func (s *Sandbox) share(v view, path string) {
	v[path] = mount{shared, path}
	if !isOpen(path) {
		if source, err := s.readable(path); err == nil {
			v[path] = mount{shared, source}
		}
	}
}

// behindShim returns the program that a version manager's stand-in would run in the referee's
// working folder. The manager itself needs too much of the home folder to be shown.
func (s *Sandbox) behindShim(path string) string {
	if behind, ok := s.shims[path]; ok {
		return behind
	}
	s.shims[path] = path
	if manager := managerOf(path); manager != "" {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		output, err := exec.CommandContext(ctx, manager, "which", filepath.Base(path)).Output()
		if behind := strings.TrimSpace(string(output)); err == nil && filepath.IsAbs(behind) {
			s.shims[path] = behind
		}
	}
	return s.shims[path]
}

// managerOf returns the version manager that path is a shim of, or "".
func managerOf(path string) string {
	dir := filepath.Dir(path)
	if filepath.Base(dir) == "shims" { // pyenv, rbenv, nodenv, jenv, asdf, mise
		root := filepath.Dir(dir)
		name := strings.TrimPrefix(filepath.Base(root), ".")
		for _, candidate := range []string{filepath.Join(root, "bin", name), name} {
			if manager, err := exec.LookPath(candidate); err == nil {
				return manager
			}
		}
	}
	tool, _ := os.Stat(path)
	for proxy, manager := range map[string]string{"rustup": "rustup", "volta-shim": "volta"} {
		if info, err := os.Stat(filepath.Join(dir, proxy)); err == nil && os.SameFile(tool, info) {
			return filepath.Join(dir, manager)
		}
	}
	return ""
}
