package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/bot/source"
)

const numpy = "numpy"

// findEntry looks for the one file that a contest's own runner would have taken from a
// folder, among the course's files. It returns that file's folder and name, or else no name.
func (r *resolver) findEntry(tree source.Tree) (_ source.Tree, main string, err error) {
	var names, entries []string
	for _, e := range r.confined(tree).Entries {
		if !e.Mode.IsDir() && !madeFolders.MatchString(e.Name) && !leftovers.MatchString(filepath.Base(e.Name)) && (isScript(e.Name) || isSource(e.Name)) {
			names = append(names, e.Name)
		}
	}
	p := project{tree: tree}
	for _, name := range names {
		// A lab is the file that defines the brain, whatever it is called.
		if harness.HasEntryName(name) && harness.Recognise(name, p.read(name)) != "" || p.definesBrain(name) {
			entries = append(entries, name)
		}
	}
	if entries == nil || slices.ContainsFunc(names, func(name string) bool { return harness.IsNative(p.read(name)) }) { // as an adapter is
		return tree, "", nil
	}
	entries = keepIfAny(entries, harness.HasEntryName)
	entries = keepIfAny(entries, func(name string) bool { return !strings.Contains(name, "/") })
	if len(entries) > 1 {
		return tree, "", nil
	}
	dir, main := filepath.Split(entries[0])
	for above := filepath.Clean(dir); ; above = filepath.Dir(above) {
		conf, err := readConfig(filepath.Join(tree.Root, above))
		if err != nil || conf.Run != "" || conf.Build != "" || conf.Dialect == harness.Native || exists(filepath.Join(tree.Root, above, configName)) && above != filepath.Clean(dir) {
			return tree, "", nil
		} else if above == "." {
			break
		}
	}
	if dir != "" {
		tree, err = source.List(filepath.Join(tree.Root, dir))
	}
	return tree, main, err
}

var brainDefinition = regexp.MustCompile(`\bgetMyBrain\s*\([^)]*\)\s*\{`)

func (p project) definesBrain(name string) bool {
	return slices.Contains(cppExtensions, extension(name)) && strings.Contains(p.read(name), "getMyBrain") && brainDefinition.MatchString(p.code(name))
}

// recipeForLab builds a Tank War entry as its course's judge did, with our header and main in
// place of any beside it. A program that has its own main, and no use for the header, is built as usual.
func recipeForLab(p project, usual recipe) recipe {
	text := p.read(p.main)
	if p.hasMain(p.main) && harness.Recognise(p.main, text) != harness.Tank {
		return usual
	}
	added := harness.VG101(text)
	files := p.withHelpers(slices.DeleteFunc(p.besideMain(p.named(cppExtensions...)), p.definesBrain))
	if main := "referee-" + harness.Main; !p.hasMain(p.main) {
		added[main], files = added[harness.Main], append(files, main)
	}
	delete(added, harness.Main)
	inStandard := func(standard string) [][]string {
		return [][]string{slices.Concat([]string{"-std=" + standard, "-O3", "-I.", "-x", "c++"}, files, []string{"-o", outProgram, "-lm"})}
	}
	// The judge's form offered older standards too.
	return recipe{tools: usual.tools, steps: inStandard("c++17"), otherwise: inStandard("c++11"), added: added}
}

// hostPython recognises the dialect of a Python bot, and puts that dialect's host in front of it.
func (r *resolver) hostPython(ctx context.Context, c *candidate) error {
	at := slices.IndexFunc(c.Command, func(word string) bool { return extension(word) == ".py" && isFile(join(c.Dir, word)) })
	if at < 0 || at > 0 && source.Family(c.Command[0]) != "python" && source.Family(c.Command[0]) != "pypy" {
		if c.Dialect == harness.Tron41 {
			return errors.New("a tron41 bot is a Python file that has a class StudentBot")
		}
		return nil
	}
	script := join(c.Dir, c.Command[at])
	if c.Dialect == "" && withinAny(script, c.Files) {
		c.Dialect = harness.Recognise(script, source.Text(script))
	}
	if harness.Host(c.Dialect) == "" {
		return nil
	}
	hosts, err := r.build(ctx, c.Arg, recipe{tree: noFiles(), added: harness.Python()})
	if err != nil {
		return err
	}
	if at == 0 {
		var python string
		if python, c.Path, err = findTool("to run "+filepath.Base(script), interpretersFor(script)...); err != nil {
			return err
		}
		c.Command, at = slices.Insert(c.Command, 0, python), 1
	}
	c.Command, c.Files = slices.Insert(c.Command, at, filepath.Join(hosts, harness.Host(c.Dialect))), append(c.Files, hosts)
	c.Interpreter, c.Imports = c.Path, append(c.Imports, "collections", "copy", "random", "typing") // as the hosts do
	if c.Dialect == harness.Tron41 {
		return r.checkNumpy(ctx, c, script, hosts)
	}
	return nil
}

// checkNumpy finds out whether a bot may want a numpy that is not there. Its use may lie in code that
// never runs, so the bot is tried all the same, unless it is one of many, whom it would then hold up.
func (r *resolver) checkNumpy(ctx context.Context, c *candidate, script, emptyDir string) error {
	uses := func(path string) bool {
		if name := filepath.Base(path); name == "support.py" || r.Sandbox != nil && linkIn(path, nil) != "" && path != script {
			return false
		}
		tree, _ := source.List(path) // a package is a folder
		return slices.ContainsFunc(r.confined(tree).Entries, func(e source.Entry) bool {
			return extension(tree.Path(e)) == ".py" && harness.UsesNumpy(source.Text(tree.Path(e)))
		})
	}
	if !slices.ContainsFunc(append(source.Helpers(script), script), uses) {
		return nil
	}
	has, _ := r.hasNumpy.LoadOrStore(c.Path, sync.OnceValues(func() (_ bool, err error) {
		probe := sandbox.Program{Path: c.Path, Args: []string{c.Command[0], "-c", "import numpy"}, Dir: emptyDir, Files: []string{emptyDir}}
		if r.Sandbox == nil {
			probe.Env = os.Environ()
		} else if probe, err = r.Sandbox.Wrap(probe); err != nil {
			return false, blameSandbox(err)
		}
		output, _ := runBuild(ctx, probe, emptyDir, r.buildLimit) // any other failure shows in its matches
		return !strings.Contains(output, "No module named 'numpy'"), nil
	}))
	installed, err := has.(func() (bool, error))()
	if installed || err != nil {
		return err
	}
	if c.MayLack = (&MissingToolError{numpy, "by " + filepath.Base(script)}); r.KeepBroken {
		return c.MayLack
	}
	return nil
}
