package build

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

var (
	// leftovers are what editors and build tools put beside a program.
	leftovers = regexp.MustCompile(`(?i)^[.#]|(~|\.(bak|orig|swp|tmp))$|^(gradlew|mvnw|setup\.py|conftest\.py|__init__\.py|(build|compile|install|setup|clean|submit)\.sh)$`)
	testFiles = regexp.MustCompile(`(^|[/_])[Tt]ests?[/_.]|Tests?\.|\.(test|spec)\.`)
	// oldVersions are what authors keep beside the program that they mean.
	oldVersions = regexp.MustCompile(`(?i)(^|[/_ .-])(old|backups?|bak|copy|prev|previous|draft|unused|archive)\d*[/_ .-]`)
	// madeFolders hold what was built or fetched, and so not the program's source.
	madeFolders = regexp.MustCompile(`(?i)(^|/)(node_modules|vendor|build|dist|out|obj|x64|debug|release|gradle|cmakefiles|\.cargo)/`)
)

// confined leaves out the links that lead out of a stranger's folder.
func (r *resolver) confined(tree source.Tree) source.Tree {
	if r.Sandbox != nil {
		tree.Entries = slices.DeleteFunc(slices.Clone(tree.Entries), func(e source.Entry) bool { return e.Escapes })
	}
	return tree
}

// runnables returns the programs, scripts and source files at the top of a folder.
func (r *resolver) runnables(tree source.Tree) (names []string) {
	for _, e := range r.confined(tree).Entries {
		if !strings.Contains(e.Name, "/") && isRunnable(tree, e) {
			names = append(names, e.Name)
		}
	}
	return names
}

func isRunnable(tree source.Tree, e source.Entry) bool {
	if e.Mode.IsDir() || leftovers.MatchString(filepath.Base(e.Name)) {
		return false
	}
	head, _ := source.Head(tree.Path(e), headSize)
	_, hasLine := source.ParseShebang(head)
	isProgram := isBinary(head) && !slices.Contains([]string{".o", ".so", ".dylib", ".dll"}, extension(e.Name))
	return hasLine || isProgram || interpretersFor(e.Name) != nil || isSource(e.Name)
}

// findProject looks deeper into a folder that has no bot at its top, as archivers and
// IDEs make them. It returns the project's own folder, and its main file if that is settled.
func (r *resolver) findProject(tree source.Tree) (_ source.Tree, main string, err error) {
	top := r.runnables(tree)
	mayBeBot := func(name string) bool { return !isAside(name) && !isSilentScript(tree, name) }
	if exists(filepath.Join(tree.Root, configName)) || !canFollowImports(tree, top) || slices.ContainsFunc(top, mayBeBot) {
		return tree, "", nil
	}
	p := project{tree: tree}
	var names []string
	for _, e := range r.confined(tree).Entries {
		isProject := slices.Contains([]string{configName, cargoManifest}, filepath.Base(e.Name))
		if !madeFolders.MatchString(e.Name) && (isProject || isRunnable(tree, e) && (!isSource(e.Name) || p.hasMain(e.Name))) {
			names = append(names, e.Name)
		}
	}
	if names == nil {
		return tree, "", nil
	}
	depth := func(name string) int { return strings.Count(name, "/") }
	names = keepIfAny(names, func(name string) bool { return !isAside(name) })
	names = keepIfAny(names, func(name string) bool { return !isCompiled(tree, name) })
	if canFollowImports(tree, names) && !slices.ContainsFunc(top, hasUsualName) {
		names = keepIfAny(names, func(name string) bool { return !isSilentScript(tree, name) })
	}
	least := depth(slices.MinFunc(names, func(a, b string) int { return depth(a) - depth(b) }))
	if least == 0 && top != nil {
		return tree, "", nil
	}
	names = keepIfAny(names, func(name string) bool { return depth(name) == least })
	names = keepIfAny(names, func(name string) bool { return filepath.Base(name) == configName })
	if main, err = findMain(tree, names); err != nil {
		return tree, "", err
	}
	dir := p.home(main)
	if main, _ = filepath.Rel(dir, main); main == configName {
		main = ""
	}
	tree, err = source.List(filepath.Join(tree.Root, dir))
	return tree, main, err
}

// home is the folder that an IDE would run a main file in.
func (p project) home(main string) string {
	dir := filepath.Dir(main)
	switch extension(main) {
	case ".toml":
		return dir
	case ".java":
		dir = p.packageRoot(main)
	case ".go":
		for above := dir; ; above = filepath.Dir(above) {
			if exists(filepath.Join(p.tree.Root, above, "go.mod")) {
				return above
			} else if above == "." {
				break
			}
		}
	}
	return filepath.Clean(regexp.MustCompile(`(^|/)src(/main/java)?$`).ReplaceAllString(dir, ""))
}

func isCompiled(tree source.Tree, name string) bool {
	head, _ := source.Head(filepath.Join(tree.Root, name), headSize)
	return isBinary(head)
}

func isCargoManifest(name string) bool { return filepath.Base(name) == cargoManifest }

func isSource(name string) bool { return compilerFor(name) != nil }

// isAside reports whether a file is a test or an old version.
func isAside(name string) bool { return testFiles.MatchString(name) || oldVersions.MatchString(name) }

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
	names := all
	// Scripts that never greet are helpers and tools, where another script does.
	if canFollowImports(tree, all) && slices.ContainsFunc(all, func(name string) bool { return greetsAsScript(tree, name) }) {
		names = keepIfAny(names, func(name string) bool { return !isSilentScript(tree, name) })
	}
	names = keepIfAny(names, hasUsualName)
	if i := slices.IndexFunc(all, isCargoManifest); i >= 0 && (!hasUsualName(names[0]) || extension(names[0]) == ".rs") {
		return all[i], nil
	}
	// A program that was compiled by hand from the source beside it may be stale, or for another machine.
	if slices.ContainsFunc(names, isSource) || !slices.ContainsFunc(names, hasUsualName) {
		names = keepIfAny(names, func(name string) bool { return !isCompiled(tree, name) })
	}
	// Nor is it a test, an old version, or a script that another imports.
	names = keepIfAny(names, func(name string) bool { return !isAside(name) })
	if len(names) > 1 && canFollowImports(tree, names) {
		imported := map[string]bool{}
		for _, name := range names {
			for _, helper := range source.Helpers(filepath.Join(tree.Root, name)) {
				imported[helper] = true
			}
		}
		names = keepIfAny(names, func(name string) bool { return !imported[filepath.Join(tree.Root, name)] })
	}
	if len(names) > 1 && !slices.ContainsFunc(names, func(name string) bool { return extension(name) != ".py" }) {
		names = keepIfAny(names, func(name string) bool {
			return strings.Contains(source.Text(filepath.Join(tree.Root, name)), "__main__")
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
		return "", ErrNoProgram
	}
	return "", &UnclearError{names}
}

// keepIfAny returns the names that pass the test, or all of them if none does.
func keepIfAny(names []string, test func(string) bool) []string {
	if kept := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !test(name) }); len(kept) > 0 {
		return kept
	}
	return names
}
