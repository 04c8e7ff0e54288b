package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// keepUnused is how long a build outlives its last use.
const keepUnused = 30 * 24 * time.Hour

// cache is a folder of builds. Each has a folder KEY, a file KEY.lock that its
// builder holds, and once it is whole a file KEY.done, whose time is its last use.
// A file KEY.runs is the note of a [Wrapper].
type cache struct {
	dir string
	// private keeps compilers' own caches and temporary files in here too.
	private bool
}

// userCache falls back on the temporary folder for a user with no home, as in many containers.
func userCache() (cache, error) {
	base, err := os.UserCacheDir()
	if err == nil {
		var c cache
		if c, err = openCache(filepath.Join(base, "referee", "builds"), false); err == nil {
			return c, nil
		}
	}
	if c, err := openCache(filepath.Join(os.TempDir(), fmt.Sprint("referee-builds-", os.Geteuid())), true); err == nil {
		return c, nil
	}
	return cache{}, fmt.Errorf("there is no folder to build in; set XDG_CACHE_HOME: %w", err)
}

func openCache(dir string, private bool) (cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return cache{}, err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return cache{}, err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok && int(stat.Uid) != os.Geteuid() {
		return cache{}, fmt.Errorf("%s belongs to another user", dir)
	}
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	return cache{dir, private}, err
}

// environment is what a build outside the sandbox runs in. It lacks a cluster's credentials.
func (c cache) environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "NATS_") })
	if c.private {
		env = append(env, "TMPDIR="+c.dir)
		for _, name := range []string{"GOCACHE", "GOPATH", "CARGO_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
			env = append(env, name+"="+filepath.Join(c.dir, strings.ToLower(name)))
		}
	}
	return env
}

// get returns the folder of a build, calling create to make it if no referee has yet.
// It is built where it will run, since builds may remember their own path.
func (c cache) get(ctx context.Context, key string, create func(dir string) error) (string, error) {
	dir := filepath.Join(c.dir, key)
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", machineError{err}
	}
	defer lock.Close()
	if now := time.Now(); isDir(dir) && os.Chtimes(dir+".done", now, now) == nil {
		return dir, nil
	}
	c.trim()
	if err := discard(dir); err != nil {
		return "", machineError{err}
	}
	if err := create(dir); err != nil {
		_ = discard(dir) // the next attempt tries again
		return "", err
	}
	if err := os.WriteFile(dir+".done", nil, 0o600); err != nil {
		return "", machineError{err}
	}
	return dir, nil
}

// trim removes the builds and notes that have long been unused. Nothing depends on its success.
// The empty locks stay, since another referee may be about to take one.
func (c cache) trim() {
	isRecent := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && time.Since(info.ModTime()) < keepUnused
	}
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		path := filepath.Join(c.dir, entry.Name())
		if extension(path) == noteExtension && !isRecent(path) {
			_ = os.Remove(path)
		}
		dir, ok := strings.CutSuffix(path, ".lock")
		if !ok || !isDir(dir) || isRecent(dir+".done") {
			continue
		}
		lock := flock.New(dir + ".lock")
		if free, _ := lock.TryLock(); free && !isRecent(dir+".done") {
			_ = discard(dir)
		}
		lock.Close()
	}
}

// discard removes a build, even one that has made its folders read-only.
func discard(dir string) error {
	if err := os.RemoveAll(dir + ".done"); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	_ = filepath.WalkDir(dir, func(path string, found fs.DirEntry, err error) error {
		if err == nil && found.IsDir() {
			_ = os.Chmod(path, 0o700) // RemoveAll reports what matters
		}
		return nil
	})
	return os.RemoveAll(dir)
}
