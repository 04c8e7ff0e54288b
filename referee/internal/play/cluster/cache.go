package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/sandbox"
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
	lock *os.File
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
	if c.lock, err = os.Create(c.own + ".new"); err != nil {
		return nil, err
	}
	err = errors.Join(tryLock(c.lock), os.Rename(c.own+".new", c.own+lockSuffix), os.Mkdir(c.own+"-tmp", 0o755), os.Setenv("TMPDIR", c.own+"-tmp"))
	if err != nil {
		c.Close()
		return nil, err
	}
	for _, path := range c.list(filepath.Join(dir, workerPrefix)) {
		if owner, isLock := strings.CutSuffix(path, lockSuffix); isLock {
			if lock, err := os.Open(path); err == nil {
				if tryLock(lock) == nil {
					c.remove(owner)
				}
				lock.Close()
			}
		}
	}
	return c, nil
}

func tryLock(file *os.File) error {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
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

// equip replaces all that a job says of programs, paths and confinement with this machine's.
func (s *shift) equip(j *job) error {
	limits := &j.Spec.Limits
	limits.Sandbox, limits.Allow = limits.Sandbox || s.worker.Sandbox, s.worker.Allow
	box, err := s.runner.Sandbox(*limits)
	if err != nil {
		return err
	}
	for i, archive := range j.Archives {
		seat := &j.Spec.Seats[i]
		bot := build.Bot{Broken: cmp.Or(seat.Broken, "it has no files")}
		if archive != "" {
			unpack, _ := s.bots.LoadOrStore(archive, sync.OnceValues(func() (build.Bot, error) { return s.unpack(archive, box) }))
			if bot, err = unpack.(func() (build.Bot, error))(); err != nil {
				return fmt.Errorf("it cannot run %s: %w", seat.Label, err)
			}
		}
		bot.Label = seat.Label
		seat.Bot = bot
	}
	return nil
}

// unpack fetches a bot and builds it. The coordinator could run it, so any failure is this machine's.
func (s *shift) unpack(name string, box *sandbox.Sandbox) (build.Bot, error) {
	archive, err := os.CreateTemp("", "archive-")
	if err != nil {
		return build.Bot{}, err
	}
	defer os.Remove(archive.Name())
	defer archive.Close()
	var size int64
	var local error
	err = s.insist(s.ctx, transferLimit, func(ctx context.Context) error {
		object, err := s.store.Get(ctx, name)
		if err != nil {
			return err
		}
		defer object.Close()
		hash := sha256.New()
		size, err = io.Copy(io.MultiWriter(io.NewOffsetWriter(archive, 0), hash), object)
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			local, err = err, nil
		} else if err == nil && fmt.Sprintf("%x", hash.Sum(nil)) != name {
			local = errors.New("its files do not have the hash that they were sent under")
		}
		return err
	})
	if err = cmp.Or(err, local); err != nil {
		return build.Bot{}, err
	}
	if box != nil {
		box.Hide(append(s.access.Files(), s.worker.Cache.dir)...)
	}
	dir := s.worker.Cache.own + "-" + s.run + "-" + name[:16] // which is a hash, as just checked
	return build.Unpack(s.ctx, io.NewSectionReader(archive, 0, size), dir, build.Options{Sandbox: box})
}
