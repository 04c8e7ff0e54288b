//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"botmatch/referee/internal/bot/source"
)

// maxCovers is how many dot folders are covered one by one, before a copy without them is cheaper.
const maxCovers = 32

// layout is what one program sees, and how it is started there.
type layout struct {
	view    view
	dir     string
	program string
	args    []string
	path    []string // folders that go in front of the system's PATH
	needed  []string // what must be executable for the program to start
}

func (s *Sandbox) baseView() view {
	v := maps.Clone(s.system)
	maps.Copy(v, s.allowed)
	return v
}

func (s *Sandbox) layOut(p Program, mode string) (*layout, error) {
	l := &layout{view: s.baseView(), args: slices.Clone(p.Args)}
	var err error
	if l.dir, err = l.view.follow(p.Dir); err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrUnfit, p.Dir, err)
	}
	if mode == modeBuild {
		l.view[l.dir] = mount{writable, l.dir}
	}
	for _, path := range p.Files {
		if err := s.showOwn(l.view, path); err != nil {
			return nil, err
		}
	}
	s.showProgram(l, p.Path, mode == modeBuild)
	for _, path := range slices.Sorted(slices.Values(s.hidden)) {
		if !s.allowed.shows(path) {
			l.view.cover(path)
		}
	}
	if _, taken := l.view[l.dir]; !taken && !isReserved(l.dir) {
		l.view[l.dir] = mount{kind: plainDir}
	}
	return l, nil
}

// locate is follow for a path that is about to be shown whole.
func (v view) locate(path string) (string, error) {
	resolved, err := v.follow(path)
	if err == nil && isReserved(resolved) {
		err = fmt.Errorf("the sandbox has a %s of its own; name something inside it", resolved)
	}
	return resolved, err
}

func (s *Sandbox) showOwn(v view, path string) error {
	resolved, err := v.locate(path)
	var tree source.Tree
	if err == nil {
		tree, err = source.List(resolved)
	}
	if err != nil {
		return fmt.Errorf("%w: %s: %w", ErrUnfit, path, err)
	}
	source := resolved
	// A read-only mount would not keep a bot from a socket or a named pipe.
	if tree.HasSpecial || len(tree.Omitted) > maxCovers || s.asRoot && !isPublic(tree.Entries...) {
		if source, err = s.copies.of(tree); err != nil {
			return err
		}
	}
	v[resolved] = mount{granted, source}
	for _, name := range tree.Omitted {
		if omitted := filepath.Join(resolved, name); len(tree.Omitted) <= maxCovers && !s.allowed.shows(omitted) {
			v[omitted] = mount{kind: emptyDir}
		}
	}
	return nil
}

func (s *Sandbox) allow(path string) error {
	if path == "" {
		return errors.New("the path is empty")
	}
	abs, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	resolved, err := s.allowed.locate(abs)
	if err != nil {
		return err
	}
	source, err := s.readable(resolved)
	s.allowed[resolved] = mount{granted, source}
	return err
}

// readable returns path, or a copy of it if a bot's user could not read it all.
// What is too large to copy must at least be open at the top.
func (s *Sandbox) readable(path string) (string, error) {
	if !s.asRoot {
		return path, nil
	}
	tree, err := source.ListAll(path)
	switch {
	case errors.Is(err, source.ErrTooLarge) && isOpen(path):
		return path, nil
	case errors.Is(err, source.ErrTooLarge):
		return "", errors.New("root's bots run as other users, who may not read it, and it is too large to copy: use chmod -R o+rX")
	case err != nil || isPublic(tree.Entries...):
		return path, err
	}
	return s.copies.of(tree)
}

// isPublic reports whether any user may read and run what the owner may.
func isPublic(entries ...source.Entry) bool {
	return !slices.ContainsFunc(entries, func(e source.Entry) bool { return e.Perm()&0o005&^e.Mode != 0 })
}

func isOpen(path string) bool {
	info, err := os.Stat(path)
	return err == nil && isPublic(source.Entry{Mode: info.Mode()})
}

// copies holds stand-ins for files that cannot be shown as they are. Its folder is
// private, so their open modes expose nothing on the host.
type copies struct {
	dir   string
	count int
	made  map[string]string
}

func (c *copies) of(tree source.Tree) (string, error) {
	key := fmt.Sprint(tree.Root, len(tree.Omitted))
	if path, ok := c.made[key]; ok {
		return path, nil
	}
	if c.dir == "" {
		dir, err := os.MkdirTemp("", "referee-sandbox-")
		if err == nil {
			dir, err = filepath.Abs(dir)
		}
		if err != nil {
			return "", fmt.Errorf("setting up the sandbox: %w", err)
		}
		c.dir, c.made = dir, map[string]string{}
	}
	c.count++
	path := filepath.Join(c.dir, strconv.Itoa(c.count))
	tree.Entries = slices.Clone(tree.Entries)
	for _, name := range tree.Omitted {
		tree.Entries = append(tree.Entries, source.Entry{Name: name, Mode: os.ModeDir})
	}
	if err := tree.Copy(path); err != nil {
		return "", fmt.Errorf("copying %s for the sandbox: %w", tree.Root, err)
	}
	c.made[key] = path
	return path, nil
}

func (c *copies) remove() error { return os.RemoveAll(c.dir) }
