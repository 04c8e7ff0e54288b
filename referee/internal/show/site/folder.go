package site

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
)

const (
	manifestName   = ".referee-files"
	manifestHeader = "files written by referee report, format 1\n"
)

// folder is where output goes. A manifest lists what the referee has written
// there, so that a later run replaces or removes those files and touches no
// other. It is safe for concurrent use.
type folder struct {
	root *os.Root

	mu       sync.Mutex
	manifest *os.File
	earlier  map[string]bool // files of earlier runs that this one has not written
	written  map[string]bool
	made     map[string]bool // subfolders
}

func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{root: root, earlier: map[string]bool{}, written: map[string]bool{}, made: map[string]bool{}}
	if err := f.openManifest(); err != nil {
		f.close()
		return nil, f.named(err)
	}
	return f, nil
}

func (f *folder) openManifest() error {
	content, err := f.root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(content) == 0 {
		content = []byte(manifestHeader)
		err = f.root.WriteFile(manifestName, content, 0o666)
	}
	if err != nil {
		return err
	}
	names, ok := strings.CutPrefix(strings.ReplaceAll(string(content), "\r\n", "\n"), manifestHeader)
	if !ok {
		return fmt.Errorf("%s is damaged or from a newer referee: use an empty folder", manifestName)
	}
	for name := range strings.FieldsSeq(names) {
		f.earlier[name] = true
	}
	f.manifest, err = f.root.OpenFile(manifestName, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

func (f *folder) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write to %s: %w", f.root.Name(), err)
}

// claim lists a file before it is written, and reports whether this run had not yet done so.
func (f *folder) claim(name string) (first bool, err error) {
	if f.written[name] {
		return false, nil
	}
	if dir := path.Dir(name); !f.made[dir] {
		if err := f.root.MkdirAll(dir, 0o777); err != nil {
			return false, err
		}
		f.made[dir] = true
	}
	if !f.earlier[name] {
		if _, err := f.root.Lstat(name); err == nil {
			return false, fmt.Errorf("%s is in the way, and referee did not write it", name)
		}
		if _, err := f.manifest.WriteString(name + "\n"); err != nil {
			return false, err
		}
	}
	delete(f.earlier, name)
	f.written[name] = true
	return true, nil
}

// write writes a file, whose name has no white space.
func (f *folder) write(name string, content []byte) error {
	f.mu.Lock()
	_, err := f.claim(name)
	f.mu.Unlock()
	if err == nil {
		err = f.root.WriteFile(name, content, 0o666)
	}
	return f.named(err)
}

// add appends to what this run has put in a file.
func (f *folder) add(name string, content []byte) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	first, err := f.claim(name)
	if err != nil {
		return f.named(err)
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if first {
		flags |= os.O_TRUNC
	}
	file, err := f.root.OpenFile(name, flags, 0o666)
	if err != nil {
		return f.named(err)
	}
	_, err = file.Write(content)
	return f.named(errors.Join(err, file.Close()))
}

// finish removes what only earlier runs wrote.
func (f *folder) finish() error {
	for name := range f.earlier {
		if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return f.named(err)
		}
		for dir := path.Dir(name); dir != "." && f.root.Remove(dir) == nil; { // which fails unless it is empty
			dir = path.Dir(dir)
		}
	}
	names := strings.Join(slices.Sorted(maps.Keys(f.written)), "\n")
	return f.named(f.root.WriteFile(manifestName, []byte(manifestHeader+names+"\n"), 0o666))
}

func (f *folder) close() { _, _ = f.manifest.Close(), f.root.Close() }
