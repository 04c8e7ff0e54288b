//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/bot/source"
)

const tempDir = "/tmp"

type mountKind int

const (
	shared   mountKind = iota // read-only; hidden paths in it are covered
	granted                   // read-only, and shown whole
	writable                  // a build's folder
	symlink
	emptyDir  // covers a folder
	emptyFile // covers a file
	plainDir  // made if it is not there
)

func (k mountKind) showsHost() bool { return k <= writable }

type mount struct {
	kind   mountKind
	source string // on the host, or a link's target
}

// view is the file system that a program sees, by paths that have no links in them.
// Everything lies where it does on the host.
type view map[string]mount

// systemView shows programs and libraries. It is not all of /usr or /etc, since
// projects lie in /usr/src and /usr/local/src, and secrets in /etc.
func systemView() view {
	v := view{}
	for _, pattern := range []string{
		"/bin", "/sbin", "/lib", "/lib64", "/nix/store", "/gnu/store",
		"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share", "/usr/*-linux*",
		"/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include", "/usr/local/share",
		"/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/alternatives", "/etc/localtime",
		"/etc/java*", "/etc/crypto-policies", "/etc/python3.*", "/etc/mono", "/etc/php", "/etc/R",
	} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if resolved, err := v.follow(path); err == nil {
				v[resolved] = mount{shared, resolved}
			}
		}
	}
	return v
}

// follow resolves an absolute path, and adds to the view each link on the way.
func (v view) follow(path string) (string, error) {
	resolved, rest := "/", strings.Split(path, "/")
	for links := 0; len(rest) > 0; {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		info, err := os.Lstat(next)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return "", pathErr.Err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			resolved = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			return "", err
		}
		links++
		if links > 40 {
			return "", errors.New("too many levels of symbolic links")
		}
		if !isReserved(next) {
			v[next] = mount{symlink, target}
		}
		if filepath.IsAbs(target) {
			resolved = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return resolved, nil
}

// isReserved reports whether the sandbox has a version of its own at path.
func isReserved(path string) bool {
	return slices.Contains([]string{"/", tempDir, "/dev", "/dev/shm"}, path) || source.Within(path, "/proc")
}

// above returns the nearest mount that holds path, not counting one at path itself.
func (v view) above(path string) (mount, bool) {
	for path != "/" {
		path = filepath.Dir(path)
		if m, ok := v[path]; ok && m.kind != plainDir {
			return m, true
		}
	}
	return mount{}, false
}

// shows reports whether the host's file at path can be seen.
func (v view) shows(path string) bool {
	m, ok := v[path]
	if !ok {
		m, ok = v.above(path)
	}
	return ok && m.kind.showsHost()
}

// cover hides path if it would show through a shared folder.
func (v view) cover(path string) {
	_, taken := v[path]
	if m, ok := v.above(path); taken || !ok || m.kind != shared {
		return
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		v[path] = mount{kind: emptyDir}
	} else if err == nil {
		v[path] = mount{kind: emptyFile}
	}
}

// arguments returns the view as bubblewrap's options, with a temporary folder of tempSize bytes.
func (v view) arguments(tempSize int) []string {
	// Process 1 is bubblewrap's and is not confined, so its memory and descriptors are covered.
	args := []string{"--proc", "/proc", "--tmpfs", "/proc/1", "--perms", "1777", "--size", strconv.Itoa(tempSize), "--tmpfs", tempDir, "--dir", "/dev"}
	sealed := []string{"/", "/proc/1"}
	made := map[string]bool{"/": true, tempDir: true, "/dev": true}
	for _, device := range []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"} {
		args = append(args, "--dev-bind", device, device)
	}
	for fd, name := range []string{"/dev/stdin", "/dev/stdout", "/dev/stderr"} {
		args = append(args, "--symlink", fmt.Sprintf("/proc/self/fd/%d", fd), name)
	}
	args = append(args, "--symlink", "/proc/self/fd", "/dev/fd")

	emptyAt := func(path string) {
		args, sealed, made[path] = append(args, "--tmpfs", path), append(sealed, path), true
	}
	// Left to itself, bubblewrap makes folders that only their owner may enter.
	var makeDir func(path string)
	makeDir = func(path string) {
		if made[path] {
			return
		}
		makeDir(filepath.Dir(path))
		if filepath.Dir(path) == tempDir {
			emptyAt(path) // so that a bot which lies under /tmp cannot write beside itself
			return
		}
		args, made[path] = append(args, "--dir", path), true
	}
	for _, path := range slices.Sorted(maps.Keys(v)) {
		m := v[path]
		outer, nested := v.above(path)
		onHost := nested && outer.kind.showsHost()
		if !onHost {
			makeDir(filepath.Dir(path))
		}
		switch {
		case m.kind == emptyDir:
			emptyAt(path)
		case m.kind == emptyFile:
			args = append(args, "--ro-bind", "/dev/null", path)
		case m.kind == writable:
			args = append(args, "--bind", m.source, path)
		case m.kind.showsHost():
			args = append(args, "--ro-bind", m.source, path)
		case onHost:
		case m.kind == symlink:
			args = append(args, "--symlink", m.source, path)
		default:
			makeDir(path)
		}
	}
	if !made["/dev/shm"] {
		args = append(args, "--symlink", tempDir, "/dev/shm")
	}
	for _, path := range sealed {
		args = append(args, "--remount-ro", path)
	}
	return args
}
