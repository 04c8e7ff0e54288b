package gradescope

import (
	"archive/zip"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/text/escape"
)

//go:embed setup.sh
var setup string

// runScript takes the root folder as its argument, which Gradescope leaves out.
const runScript = `#!/usr/bin/env bash
set -euo pipefail
root=$(cd "${1:-` + UsualRoot + `}" && pwd)
chmod +x "$root"/source/bin/*
cd "$root/source/suite"
exec "$root/source/bin/referee" grade --gradescope --root "$root" %s
`

// Autograder says what to put in the zip.
type Autograder struct {
	Course   *suite.Course
	Flags    []string // for each run
	Binaries string   // the folder of the referee and the bundled bots for Linux; "" is this referee's own
}

// Write replaces the zip at path. It holds only the files that the suite's cases name.
func (a Autograder) Write(ctx context.Context, path string) error {
	if len(a.Course.Cases) == 0 {
		return fmt.Errorf("%s has no cases, and one submission cannot play a tournament", a.Course.Name)
	}
	files, err := a.gather(ctx)
	if err != nil {
		return err
	}
	out, err := renameio.NewPendingFile(path, renameio.WithPermissions(0o666))
	if err != nil {
		return err
	}
	defer func() { _ = out.Cleanup() }() // which only matters after another error
	zipped := zip.NewWriter(out)
	text := func(content string) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, content)
			return err
		}
	}
	command := escape.Shell(slices.Concat(a.Flags, []string{"--", filepath.Base(a.Course.Name)})...)
	err = errors.Join(
		add(zipped, "setup.sh", 0o755, text(setup)), add(zipped, "run_autograder", 0o755, text(fmt.Sprintf(runScript, command))),
		add(zipped, "suite/.keep", 0o644, text("")), // a bundled suite has no file
	)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		err = errors.Join(err, add(zipped, name, files[name].entry.Perm(), files[name].write))
	}
	if err := errors.Join(err, zipped.Close()); err != nil {
		return err
	}
	return out.CloseAtomicallyReplace()
}

func add(zipped *zip.Writer, name string, mode os.FileMode, write func(io.Writer) error) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
	header.SetMode(mode)
	w, err := zipped.CreateHeader(header)
	if err != nil {
		return err
	}
	return write(w)
}

// contents is files by their names in the zip.
type contents map[string]file

type file struct {
	tree  source.Tree
	entry source.Entry
}

func (f file) write(w io.Writer) error { return f.tree.WriteContent(w, f.entry) }

// take adds a file, or the files of a folder.
func (files contents) take(name, path string) error {
	tree, err := source.List(path)
	for _, e := range tree.Entries {
		if e.Link != "" {
			return fmt.Errorf("%s is a link: put a copy there", tree.Path(e))
		} else if e.Mode.IsRegular() {
			files[filepath.Join(name, e.Name)] = file{tree, e}
		}
	}
	return err
}

func (a Autograder) gather(ctx context.Context) (contents, error) {
	own, programs, err := a.needs(ctx)
	if err != nil {
		return nil, err
	}
	files := contents{}
	for _, path := range own {
		name, err := below(a.Course.Dir, path)
		if err == nil {
			err = files.take(filepath.Join("suite", name), path)
		}
		if err != nil {
			return nil, err
		}
	}
	running, err := os.Executable()
	if err != nil {
		return nil, err
	}
	for _, name := range programs {
		path := filepath.Join(cmp.Or(a.Binaries, filepath.Dir(running)), name)
		if a.Binaries == "" && name == "referee" {
			path = running
		}
		if head, _ := source.Head(path, 20); !isForGradescope(head) {
			return nil, fmt.Errorf("%s is not a program for Linux on amd64, which Gradescope runs: unpack that release, and name its folder with --binaries", path)
		}
		if err := files.take("bin/"+name, path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// needs lists the suite's own files, and the programs that come with the referee.
func (a Autograder) needs(ctx context.Context) (own, programs []string, err error) {
	programs = []string{"referee"}
	if a.Course.Dir != "" {
		own = []string{a.Course.Name}
	}
	for _, c := range a.Course.Cases {
		own = append(own, c.Files...)
		opponents, err := build.Resolve(ctx, c.Bots[1:], build.Options{Dir: c.Dir})
		if err != nil {
			return nil, nil, fmt.Errorf("%s:%d: %w", c.Suite, c.Line, err)
		}
		for _, bot := range slices.DeleteFunc(opponents, func(bot build.Bot) bool { return bot.Human }) {
			for i, word := range slices.Concat(bot.Source.Words, bot.Source.Helpers) {
				if i == 0 && bot.Bundled {
					programs = append(programs, word.Text)
				} else if word.Own {
					own = append(own, word.Path)
				}
			}
		}
	}
	return own, programs, nil
}

// below names a path from the suite's folder, in which it must lie.
func below(dir, path string) (string, error) {
	dir, _ = filepath.Abs(dir) // both have been read
	path, _ = filepath.Abs(path)
	real, _ := filepath.EvalSymlinks(dir)
	for _, from := range []string{dir, real} {
		if name, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(name) && name != "." {
			return name, nil
		}
	}
	return "", fmt.Errorf("%s cannot go into the autograder: the suite must name it by a path below its own folder", path)
}

func isForGradescope(head []byte) bool {
	const amd64 = 0x3e
	return len(head) == 20 && strings.HasPrefix(string(head), "\x7fELF") && head[18] == amd64
}
