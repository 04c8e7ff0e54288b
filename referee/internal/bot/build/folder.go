package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

const (
	configName = "bot.toml"
	configHelp = `add a bot.toml that says how to start it, with a line such as run = "python3 play.py" and, if need be, build = "make"`
)

type config struct {
	Name  string `toml:"name"`
	Build string `toml:"build"`
	Run   string `toml:"run"`
}

func readConfig(dir string) (config, error) {
	path := filepath.Join(dir, configName)
	if !exists(path) {
		return config{}, nil
	}
	if !isFile(path) || source.Escapes(dir, configName) {
		return config{}, errors.New(configName + " is not a plain file inside the folder")
	}
	content, err := textfile.ReadFile(path)
	if err != nil {
		return config{}, err
	}
	// No-break spaces come with text that was pasted from a web page.
	var conf config
	err = toml.NewDecoder(strings.NewReader(strings.ReplaceAll(content, "\u00a0", " "))).DisallowUnknownFields().Decode(&conf)
	if err == nil {
		return conf, nil
	}
	mistake := &textfile.Error{File: configName, Cause: err.Error()}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		mistake.Line, mistake.Column = first.Position()
		mistake.Cause = typo.Unknown("key", strings.Join(first.Key(), "."), []string{"run", "build", "name"}).Error()
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		mistake.Line, mistake.Column = bad.Position()
		mistake.Cause = strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.HasPrefix(mistake.Cause, "cannot decode") {
			mistake.Cause = "the value is not text"
		}
		mistake.Cause += `; each line is a key and one text in straight quotes, as in run = "python3 bot.py"`
	}
	return config{}, mistake
}

// prepareFolder sets the program of a submission, which runs inside itself, or inside its built copy.
func (r *resolver) prepareFolder(ctx context.Context, c *candidate, tree source.Tree) error {
	conf, err := readConfig(tree.Root)
	if err != nil {
		return err
	}
	c.name = strings.TrimSpace(conf.Name)
	var words []string
	if conf.Run != "" {
		if words, err = split(conf.Run); err != nil {
			return fmt.Errorf("the run line of %s: %w", configName, err)
		}
	}
	names := runnables(tree)
	if conf.Build != "" {
		dir, err := r.build(ctx, c.Arg, recipe{tree: tree, tools: []string{"sh"}, args: []string{"-c", conf.Build}})
		if err != nil {
			return err
		}
		if tree, err = source.List(dir); err != nil {
			return err
		}
		names = afterBuild(names, runnables(tree))
	}
	c.Dir, c.Files = tree.Root, []string{tree.Root}
	if words == nil {
		main, err := findMain(tree, names)
		if err != nil {
			return err
		}
		words = []string{"./" + main}
	}
	if err := r.runInFolder(ctx, c, tree, words[0]); err != nil {
		return err
	}
	c.Command = append(c.Command, words[1:]...)
	return nil
}

func (r *resolver) runInFolder(ctx context.Context, c *candidate, tree source.Tree, program string) error {
	path := join(tree.Root, program)
	if !isFile(path) {
		var err error
		if path, err = findProgram(program, tree.Root); err != nil {
			return fmt.Errorf("the run line of %s: %w", configName, err)
		}
	}
	if name, _ := filepath.Rel(tree.Root, path); filepath.IsLocal(name) && isSource(name) {
		return r.compile(ctx, c, project{tree: tree, main: name, isFolder: true})
	}
	return c.runFile(Word{Text: program, Path: path})
}

// runnables returns the programs, scripts and source files at the top of a folder.
func runnables(tree source.Tree) []string {
	var names []string
	for _, e := range tree.Entries {
		if strings.HasPrefix(e.Name, ".") || strings.Contains(e.Name, "/") || e.Mode.IsDir() {
			continue
		}
		head, _ := source.Head(tree.Path(e), headSize)
		_, isScript := source.ParseShebang(head)
		isProgram := isBinary(head) && !slices.Contains([]string{".o", ".so", ".dylib", ".dll"}, extension(e.Name))
		if isScript || isProgram || interpretersFor(e.Name) != nil || isSource(e.Name) {
			names = append(names, e.Name)
		}
	}
	return names
}

func isSource(name string) bool { return compilerFor(name) != nil }

func hasUsualName(name string) bool {
	return slices.Contains([]string{"bot", "main", "mybot", "maze_ia"}, strings.ToLower(stem(name)))
}

// afterBuild narrows a built folder's runnables to what its build line most likely meant to run.
func afterBuild(before, after []string) []string {
	names := keepIfAny(after, func(name string) bool { return !isSource(name) })
	return keepIfAny(keepIfAny(names, hasUsualName), func(name string) bool { return !slices.Contains(before, name) })
}

// findMain returns the one of a folder's runnables that it starts from.
func findMain(tree source.Tree, all []string) (string, error) {
	names := keepIfAny(all, hasUsualName)
	if slices.Contains(all, cargoManifest) && (!hasUsualName(names[0]) || extension(names[0]) == ".rs") {
		return cargoManifest, nil
	}
	// A program that was compiled by hand from the source beside it may be stale, or for another machine.
	if slices.ContainsFunc(names, isSource) || !slices.ContainsFunc(names, hasUsualName) {
		names = keepIfAny(names, func(name string) bool {
			head, _ := source.Head(filepath.Join(tree.Root, name), headSize)
			return !isBinary(head)
		})
	}
	// The source files of one program have one main function among them, whatever their names.
	if !slices.ContainsFunc(names, func(name string) bool { return !isSource(name) }) {
		hasMain := project{tree: tree}.hasMain
		if !slices.ContainsFunc(names, hasMain) && slices.ContainsFunc(all, hasMain) {
			names = all
		}
		names = keepIfAny(names, hasMain)
	}
	switch {
	case len(names) == 1:
		return names[0], nil
	case len(tree.Entries) == 1:
		return "", errors.New("the folder is empty: put a program in it, such as bot.py, or " + configHelp)
	case len(names) == 0:
		return "", errors.New("there is no program at the top of the folder: put one there, such as bot.py, or " + configHelp)
	case len(names) > 6:
		names = append(names[:5], "...")
	}
	return "", fmt.Errorf("it is unclear which file is the program (%s): %s", strings.Join(names, ", "), configHelp)
}

// keepIfAny returns the names that pass the test, or all of them if none does.
func keepIfAny(names []string, test func(string) bool) []string {
	if kept := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !test(name) }); len(kept) > 0 {
		return kept
	}
	return names
}
