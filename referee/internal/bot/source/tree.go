// Package source looks at the files that a bot is made of, without trusting them.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ConfigName is the file in a bot's folder that says how to build and start it.
const ConfigName = "bot.toml"

// The limits on a bot's own files.
const (
	MaxSize    = 256 << 20
	MaxEntries = 100_000
	maxName    = 1024 // leaves room for the path of a copy
)

// ErrTooLarge reports files beyond [MaxSize] or [MaxEntries].
var ErrTooLarge = errors.New("a bot's own files are limited to 256 MiB and 100,000 files")

// Entry is a plain file, a folder or a symbolic link.
type Entry struct {
	Name    string // relative to the tree's root, which is "."
	Mode    fs.FileMode
	Size    int64  // of a plain file
	Link    string // a link's target
	Escapes bool   // the link leads out of the tree
}

// Perm is the mode of a copy: anyone may read it, and it keeps its run bit.
func (e Entry) Perm() fs.FileMode {
	if e.Mode.IsDir() || e.Mode&0o100 != 0 {
		return 0o755
	}
	return 0o644
}

// Tree is a file, or a folder and what it holds.
type Tree struct {
	Root    string  // has no link in it
	Entries []Entry // in a fixed order, each folder before its content
	Size    int64

	Omitted    []string // the folders that were left out
	HasSpecial bool     // a socket, pipe or device was left out
}

// List returns the own files at root. It follows no link but root itself, and leaves
// out the folders that tools make beside an author's work.
func List(root string) (Tree, error) {
	config := Text(filepath.Join(root, ConfigName))
	return list(root, func(folder string) bool { return isToolsFolder(folder, config) })
}

// ListAll is [List] with no folder left out.
func ListAll(root string) (Tree, error) {
	return list(root, func(string) bool { return false })
}

// isToolsFolder keeps what the bot's configuration, if it has one, may mean to run.
func isToolsFolder(folder, config string) bool {
	name := filepath.Base(folder)
	has := func(marker string) bool {
		_, err := os.Lstat(filepath.Join(folder, marker))
		return err == nil
	}
	switch {
	case strings.HasPrefix(name, "."):
		return name != ".cargo"
	case name == "__pycache__" || name == "__MACOSX":
		return true
	case has("pyvenv.cfg") || has("conda-meta"):
		return !strings.Contains(config, name)
	}
	return config == "" && (has("CMakeCache.txt") && !has("CMakeLists.txt") || name == "target" && (has("../Cargo.toml") || has("../pom.xml")))
}

func list(root string, omit func(folder string) bool) (Tree, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return Tree{}, err
	}
	t := Tree{Root: root}
	err = filepath.WalkDir(root, func(path string, found fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := filepath.Rel(root, path)
		if found.IsDir() && path != root && omit(path) {
			t.Omitted = append(t.Omitted, name)
			return fs.SkipDir
		}
		return t.add(name, found)
	})
	return t, err
}

func (t *Tree) add(name string, found fs.DirEntry) error {
	if len(name) > maxName {
		return fmt.Errorf("the path %.40s... is over %d bytes long", name, maxName)
	}
	info, err := found.Info()
	if err != nil {
		return err
	}
	e := Entry{Name: name, Mode: info.Mode()}
	switch e.Mode.Type() {
	case fs.ModeDir:
	case 0:
		e.Size = info.Size()
	case fs.ModeSymlink:
		if e.Link, err = os.Readlink(t.Path(e)); err != nil {
			return err
		}
		e.Escapes = Escapes(t.Root, name)
	default:
		t.HasSpecial = true
		return nil
	}
	if e.Size > MaxSize-t.Size || len(t.Entries) == MaxEntries {
		return fmt.Errorf("%w, and %s takes it over that", ErrTooLarge, name)
	}
	t.Size += e.Size
	t.Entries = append(t.Entries, e)
	return nil
}

// Escapes reports whether following the links in name leads out of the folder dir.
func Escapes(dir, name string) bool {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return true
	}
	defer root.Close()
	_, err = root.Stat(name)
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}

// Path returns where an entry lies.
func (t Tree) Path(e Entry) string { return filepath.Join(t.Root, e.Name) }

// WriteContent writes a plain file's bytes, exactly as many as were listed.
func (t Tree) WriteContent(w io.Writer, e Entry) error {
	file, err := os.Open(t.Path(e))
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err = io.CopyN(w, file, e.Size); errors.Is(err, io.EOF) {
		return fmt.Errorf("%s changed while it was being read", file.Name())
	}
	return err
}

// Copy makes a copy at target, which must not exist. A link that leads out of
// the tree stays a link to the same place.
func (t Tree) Copy(target string) error {
	for _, e := range t.Entries {
		link := e.Link
		if e.Escapes && !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(t.Path(e)), link)
		}
		path := filepath.Join(target, e.Name)
		var err error
		if link != "" {
			err = os.Symlink(link, path)
		} else {
			err = e.Create(path, func(w io.Writer) error { return t.WriteContent(w, e) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Create makes a new folder or plain file at path, with [Entry.Perm] whatever the umask is.
func (e Entry) Create(path string, fill func(io.Writer) error) error {
	if e.Mode.IsDir() {
		if err := os.Mkdir(path, e.Perm()); err != nil {
			return err
		}
		return os.Chmod(path, e.Perm())
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, e.Perm())
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Chmod(e.Perm()), file.Close())
}

// Within reports whether path is dir or lies under it. Both are clean and absolute.
func Within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}
