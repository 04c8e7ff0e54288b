package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
)

// ErrNoProgram reports a folder that has files, but none that could be run.
var ErrNoProgram = errors.New("there is no program in the folder: put one there, such as bot.py, or " + configHelp)

// UnclearError reports a folder in which several files could be the program.
type UnclearError struct{ Names []string }

// Files lists the first few of them.
func (e *UnclearError) Files() string {
	if len(e.Names) > 6 {
		return strings.Join(e.Names[:5], ", ") + ", ..."
	}
	return strings.Join(e.Names, ", ")
}

func (e *UnclearError) Error() string {
	return fmt.Sprintf("it is unclear which file is the program (%s): %s", e.Files(), configHelp)
}

// IsProgramName reports whether a file of this name is source, a script, or says how to start a bot.
func IsProgramName(name string) bool {
	return (isSource(name) || interpretersFor(name) != nil || filepath.Base(name) == configName) && !leftovers.MatchString(filepath.Base(name))
}

// HasUsualName reports whether a file is called what a bot's main file usually is.
func HasUsualName(name string) bool { return hasUsualName(name) }

// MayBeBot reports whether a program's file shows a sign of being a bot, and not some tool beside one.
func MayBeBot(name, text string) bool {
	return hasUsualName(name) || extension(name) == ".jar" || harness.IsNative(text) || harness.Recognise(name, text) != ""
}

// FindProgram returns the file that a folder's bot starts from, or its bot.toml, and builds
// nothing. The error is an [*UnclearError] if several could be meant.
func FindProgram(dir string) (string, error) {
	whole, err := source.List(dir)
	if err != nil {
		return "", err
	}
	r := new(resolver)
	tree, main, err := r.findEntry(whole)
	if err == nil && main == "" {
		tree, main, err = r.findProject(tree)
	}
	if err != nil {
		return "", err
	}
	if conf, err := readConfig(tree.Root); err != nil || conf.Run != "" || conf.Build != "" {
		main = configName
	} else if main == "" {
		if main, err = findMain(tree, r.runnables(tree)); err != nil {
			return "", err
		}
	}
	return filepath.Rel(whole.Root, filepath.Join(tree.Root, main))
}

// OtherPrograms returns the files of a folder that look like whole bots too, beside the one that [FindProgram] gave.
func OtherPrograms(dir, main string) (names []string) {
	tree, err := source.List(dir)
	if err != nil || filepath.Base(main) == configName || !canFollowImports(tree, []string{main}) {
		return nil
	}
	p, helpers := project{tree: tree}, source.Helpers(filepath.Join(tree.Root, main))
	for _, e := range tree.Entries {
		isHelper := slices.ContainsFunc(helpers, func(helper string) bool { return source.Within(tree.Path(e), helper) })
		if !e.Mode.IsRegular() || e.Name == main || isAside(e.Name) || !IsProgramName(e.Name) || madeFolders.MatchString(e.Name) {
			continue
		}
		text := p.read(e.Name)
		starts := isScript(e.Name) && (!isHelper || strings.Contains(text, "__main__")) || p.hasMain(e.Name)
		if starts && harness.IsNative(text) || p.definesBrain(e.Name) {
			names = append(names, e.Name)
		}
	}
	return names
}

// ChooseProgram makes one of a folder's files its program, by writing a bot.toml. It returns
// the folder to name as the bot, which is the one that the file would be run in.
func ChooseProgram(dir, main string) (string, error) {
	tree, err := source.List(dir)
	if err != nil {
		return "", err
	}
	home := project{tree: tree}.home(main)
	if filepath.Base(main) == configName {
		return filepath.Join(dir, home), nil
	}
	main, _ = filepath.Rel(home, main) // which lies in its home
	content, err := toml.Marshal(map[string]string{"run": escape.Shell("./" + main)})
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, home, configName), content, 0o644)
	}
	return filepath.Join(dir, home), err
}
