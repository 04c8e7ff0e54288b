// Package suite plays scripted matches and judges them against expectations.
//
// [Load] reads and checks suites, [Session.Prepare] finds and builds their bots,
// and [Session.Play] gives an [Outcome] for each case and bot under test. A case's
// keys are those of package settings, with name, bots, points, withheld, json and expect.
// [LoadCourse] also gives the tables [tournament] and [late], which only marking uses.
package suite

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

// Extension ends the name of a suite's file.
const Extension = ".toml"

//go:embed bundled/*.toml
var bundled embed.FS

// source is the text of a suite.
type source struct {
	name    string // its path, or a bundled suite's name
	dir     string // what its paths start from; "" is the working folder
	content string
}

// bundledNames lists the names of the suites that are in the binary.
func bundledNames() []string {
	files, _ := bundled.ReadDir("bundled") // it is embedded
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), Extension))
	}
	return names
}

// IsNamedBy reports whether a word on the command line can only mean a suite.
func IsNamedBy(word string) bool {
	return strings.HasSuffix(word, Extension) || slices.Contains(bundledNames(), word)
}

// find reads a suite file, the suites in a folder, or a bundled suite.
func find(arg string) ([]source, error) {
	info, err := os.Stat(arg)
	paths := []string{filepath.Clean(arg)}
	if err == nil && info.IsDir() {
		if paths, err = suitesIn(arg); err != nil {
			return nil, err
		}
	} else if err != nil {
		paths = nil
	}
	if len(paths) == 0 {
		return findBundled(arg, err)
	}
	sources := make([]source, len(paths))
	for i, path := range paths {
		content, err := textfile.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sources[i] = source{name: path, dir: filepath.Dir(path), content: content}
	}
	return sources, nil
}

// findBundled is the last resort. StatErr is nil for a folder that holds no suite.
func findBundled(arg string, statErr error) ([]source, error) {
	content, err := bundled.ReadFile("bundled/" + arg + Extension)
	switch {
	case err == nil:
		return []source{{name: arg, content: string(content)}}, nil
	case statErr == nil:
		return nil, fmt.Errorf("%s: this folder holds no suite, which is a %s file", arg, Extension)
	case errors.Is(statErr, fs.ErrNotExist) && !strings.ContainsAny(arg, "./"):
		return nil, fmt.Errorf("%s: no such file or folder, and %w", arg, typo.Unknown("bundled suite", arg, bundledNames()))
	}
	return nil, fmt.Errorf("%s: %w", arg, errors.Unwrap(statErr))
}

// suitesIn lists the TOML files under a folder, less those of other tools.
func suitesIn(folder string) (paths []string, err error) {
	foreign := []string{
		"bot.toml", "pyproject.toml", "ruff.toml", "uv.toml", "Cargo.toml", "rustfmt.toml", "clippy.toml", "rust-toolchain.toml", "mise.toml",
		"node_modules", "target", "vendor", "venv",
	}
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	err = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		switch skip := strings.HasPrefix(d.Name(), ".") || slices.Contains(foreign, d.Name()); {
		case skip && d.IsDir():
			return filepath.SkipDir
		case !skip && !d.IsDir() && strings.EqualFold(filepath.Ext(path), Extension):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}
