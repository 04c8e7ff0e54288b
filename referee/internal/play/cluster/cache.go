package cluster

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	workerPrefix = "worker-"
	lockSuffix   = ".lock"
)

// Cache is the only folder that a worker writes in. Several may share one: each
// names its things after a lock that it holds, and only builds outlast it.
type Cache struct {
	dir  string
	own  string // the start of this worker's paths
	lock *flock.Flock
}

// OpenCache removes what killed workers have left, and points this process's
// temporary files into the cache. The caller must Close it.
func OpenCache(dir string) (*Cache, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	c := &Cache{dir: dir, own: filepath.Join(dir, workerPrefix+rand.Text()[:12])}
	// The lock takes its name only once it is held, or another worker might clear it away.
	c.lock = flock.New(c.own + ".new")
	if err = c.lock.Lock(); err != nil {
		return nil, err
	}
	err = errors.Join(os.Rename(c.own+".new", c.own+lockSuffix), os.Mkdir(c.own+"-tmp", 0o755), os.Setenv("TMPDIR", c.own+"-tmp"))
	if err != nil {
		c.Close()
		return nil, err
	}
	for _, path := range c.list(filepath.Join(dir, workerPrefix)) {
		if owner, isLock := strings.CutSuffix(path, lockSuffix); isLock {
			lock := flock.New(path)
			if free, _ := lock.TryLock(); free {
				c.remove(owner)
			}
			lock.Close()
		}
	}
	return c, nil
}

// Close removes all but the builds.
func (c *Cache) Close() {
	c.remove(c.own)
	c.lock.Close()
}

func (c *Cache) list(prefix string) (paths []string) {
	entries, _ := os.ReadDir(c.dir)
	for _, e := range entries {
		if path := filepath.Join(c.dir, e.Name()); strings.HasPrefix(path, prefix) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (c *Cache) remove(prefix string) {
	for _, path := range c.list(prefix) {
		_ = os.RemoveAll(path) // it only takes room
	}
}

func (c *Cache) forget(run string) { c.remove(c.own + "-" + run) }
