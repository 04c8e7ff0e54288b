package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/mattn/go-shellwords"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/typo"
)

// Source is a bot as the user has it, before any build: a command, whose first
// word may be a script, a source file or a folder.
type Source struct {
	Words   []Word
	Helpers []Word   // what its script imports from beside it
	Dialect string   // that a prefix stated
	Env     []string // the NAME=VALUE words of an "env" in front

	IsPath bool // it was named by a path, and not by a command
}

// Word is one word of a command, and the file that it names.
type Word struct {
	Text string
	Flag string // the "--name=" in front of a path
	Path string // absolute; "" if it names no file
	Own  bool   // the file is the bot's, and not the machine's
}

func (s *Source) texts() []string {
	texts := make([]string, len(s.Words))
	for i, word := range s.Words {
		texts[i] = word.Text
	}
	return texts
}

func (s *Source) all() []Word { return slices.Concat(s.Words, s.Helpers) }

// script is the index of the word that names the bot's own script, or -1.
func (s *Source) script() int {
	return slices.IndexFunc(s.Words, func(w Word) bool { return w.Own && w.Flag == "" && isScript(w.Path) && isFile(w.Path) })
}

// withHelpers names each helper as the script was named, so that it is packed beside it.
func (s *Source) withHelpers() *Source {
	if i := s.script(); i >= 0 {
		for _, path := range source.Helpers(s.Words[i].Path) {
			s.Helpers = append(s.Helpers, Word{Text: filepath.Join(filepath.Dir(s.Words[i].Text), filepath.Base(path)), Path: path, Own: true})
		}
	}
	return s
}

func (s *Source) ownPaths() []string {
	var paths []string
	for _, word := range s.all() {
		if word.Own && !slices.Contains(paths, word.Path) {
			paths = append(paths, word.Path)
		}
	}
	return paths
}

func (s *Source) isFolder() bool { return isDir(s.Words[0].Path) }

// list returns a tree for each word and helper, which is empty unless the word names own files.
func (s *Source) list() ([]source.Tree, error) {
	trees := make([]source.Tree, len(s.all()))
	var size int64
	for i, word := range s.all() {
		if !word.Own {
			continue
		}
		var err error
		if trees[i], err = source.List(word.Path); err != nil {
			return nil, err
		}
		if size += trees[i].Size; size > source.MaxSize {
			return nil, source.ErrTooLarge
		}
	}
	return trees, nil
}

// locate finds the files that an argument names.
func (r *resolver) locate(arg string) (*Source, error) {
	dialect, rest := harness.CutPrefix(arg)
	if exists(r.abs(arg)) {
		dialect, rest = "", arg
	} else if prefix, path, ok := strings.Cut(rest, ":"); ok && path != "" && exists(r.abs(path)) && !strings.ContainsAny(prefix, "/ =") {
		return nil, typo.Unknown("dialect", prefix, harness.Dialects)
	}
	s, err := r.locateFiles(rest)
	if err == nil {
		s.Dialect = dialect
	}
	return s, err
}

func (r *resolver) locateFiles(arg string) (*Source, error) {
	for _, text := range []string{arg, expandHome(arg)} {
		if path := r.abs(text); exists(path) && !r.isBundled(arg) {
			if err := checkKind(path); err != nil {
				return nil, err
			}
			return (&Source{Words: []Word{{Text: text, Path: path, Own: true}}, IsPath: true}).withHelpers(), nil
		}
	}
	texts, err := split(arg)
	if err != nil {
		return nil, fmt.Errorf("there is no such file or folder, and as a command %w", err)
	}
	return r.locateCommand(texts)
}

func checkKind(path string) error {
	if !isDir(path) && !isFile(path) {
		return errors.New("it is not a plain file or a folder")
	}
	return nil
}

func (r *resolver) locateCommand(texts []string) (*Source, error) {
	if s := r.locateAfterEnv(texts); s != nil {
		return s, nil
	}
	path, err := findProgram(texts[0], r.Dir)
	if err != nil {
		return nil, err
	}
	isTool := source.IsTool(path) && len(texts) > 1
	isSystems := inSystemBin(path) && filepath.Dir(path) != refereeDir()
	s := &Source{Words: []Word{{Text: texts[0], Path: path, Own: isDir(path) || !isTool && !isSystems}}}
	for _, text := range texts[1:] {
		word := Word{Text: text}
		if flag, _, ok := strings.Cut(text, "="); ok && strings.HasPrefix(flag, "-") {
			word.Flag = flag + "="
		}
		// A folder runs inside itself, so its arguments cannot name files beside it.
		if named := r.abs(text[len(word.Flag):]); isFile(named) && !inSystemBin(named) && !isDir(path) && !isKernels(named) {
			word.Path, word.Own = named, true
		}
		s.Words = append(s.Words, word)
	}
	return s.withHelpers(), nil
}

// split breaks a command into words as a shell would.
func split(command string) ([]string, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(command)
	switch {
	case err != nil:
		return nil, errors.New("it has a quote that is not closed, or a bracket that is not quoted")
	case parser.Position >= 0:
		return nil, errors.New(`it has one of ; & | < >, but no shell is run: put it in a script, or write sh -c '...'`)
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("it names no program")
	}
	for i, word := range words {
		words[i] = expandHome(word)
	}
	return words, nil
}

func expandHome(word string) string {
	if rest, ok := strings.CutPrefix(word, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return word
}

// findProgram looks for a bare name beside the referee, on PATH, and last in dir.
func findProgram(name, dir string) (string, error) {
	bare := !strings.Contains(name, "/")
	if bare {
		if path := filepath.Join(refereeDir(), name); source.Executable(path) {
			return path, nil
		}
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	path := join(dir, name)
	_, err := os.Stat(path)
	switch {
	case err == nil:
		return path, checkKind(path)
	case source.IsTool(name) && (bare || filepath.IsAbs(name)):
		return "", &MissingToolError{name, "to run it"}
	case bare:
		return "", fmt.Errorf("%s is not a file or folder, nor a program beside the referee or on PATH%s", name, suggest(name, dir, refereeDir()))
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no file or folder %s%s", name, suggest(name, filepath.Dir(path)))
	}
	return "", err
}

// suggest names the file in dirs that is nearest to a mistyped one, if any is near.
func suggest(typed string, dirs ...string) string {
	parent, name := filepath.Split(typed)
	nearest, least := "", min(3, len(name)/2)
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			distance := min(levenshtein.ComputeDistance(name, entry.Name()), levenshtein.ComputeDistance(name, stem(entry.Name())))
			if distance < least && entry.Name() != name {
				nearest, least = entry.Name(), distance
			}
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", parent+nearest)
}

// refereeDir is where the bundled bots are.
func refereeDir() string {
	self, err := os.Executable()
	if err != nil {
		return os.DevNull
	}
	if resolved, err := filepath.EvalSymlinks(self); err == nil {
		self = resolved
	}
	return filepath.Dir(self)
}

func inSystemBin(path string) bool {
	return slices.Contains([]string{"/bin", "/sbin", "/usr/bin", "/usr/sbin"}, filepath.Dir(path))
}

// isKernels reports a path such as /dev/stderr, which may lead to a plain file but means another in each process.
func isKernels(path string) bool {
	return source.Within(path, "/proc") || source.Within(path, "/sys") || source.Within(path, "/dev") && !source.Within(path, "/dev/shm")
}

func withinAny(path string, places []string) bool {
	return slices.ContainsFunc(places, func(place string) bool { return source.Within(path, place) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
