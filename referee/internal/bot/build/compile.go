package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
)

const (
	cargoManifest = "Cargo.toml"

	// outDir takes what a compiler makes, inside the copy of the source.
	outDir     = "referee-out"
	outProgram = outDir + "/bot"
)

// project is one source file, or a folder of them.
type project struct {
	tree     source.Tree
	main     string // the file that the program starts in
	isFolder bool
}

// compilerFor returns what writes the recipe for a source file of this name, or nil.
func compilerFor(name string) func(project) recipe {
	switch extension(name) {
	case ".c", ".cpp", ".cc", ".cxx", ".c++", ".cp":
		return recipeForC
	case ".go":
		return recipeForGo
	case ".java":
		return recipeForJava
	case ".rs":
		return recipeForRust
	}
	if isCargoManifest(name) {
		return recipeForCargo
	}
	return nil
}

// compile builds a project and makes the result the bot's program. Its working folder stays as it is.
func (r *resolver) compile(ctx context.Context, c *candidate, p project) error {
	plan := compilerFor(p.main)(p)
	if c.Dialect == "" {
		c.Dialect = harness.Recognise(p.main, p.read(p.main))
	}
	if c.Dialect == harness.Tank && slices.Contains(cppExtensions, extension(p.main)) {
		plan = recipeForLab(p, plan)
	}
	plan.tree, plan.main, plan.onlyOutput = p.tree, p.main, true
	plan.recode = func(name string) bool { return isSource(name) || slices.Contains(headerExtensions, extension(name)) }
	if !p.isFolder {
		plan.copyAs = p.main
	}
	dir, err := r.build(ctx, c.Arg, plan)
	if err != nil {
		return err
	}
	c.Files = append(c.Files, dir)
	if plan.class != "" {
		classPath := filepath.Join(dir, outDir)
		if p.isFolder {
			classPath += ":" + p.classPath()
		}
		c.Command = append(javaCommand(), "-cp", classPath, plan.class)
		_, c.Path, err = findTool("to run "+p.main, "java")
		return err
	}
	program := filepath.Join(dir, outProgram)
	if p.main == cargoManifest {
		made, _ := os.ReadDir(filepath.Join(dir, outDir, "bin"))
		if len(made) != 1 {
			return fmt.Errorf("cargo built %d programs: %s", len(made), configHelp)
		}
		program = filepath.Join(dir, outDir, "bin", made[0].Name())
	}
	if head, _ := source.Head(program, headSize); !isBinary(head) {
		return fmt.Errorf("%s compiles, but not to a program: it needs a main function, in Go in package main", p.main)
	}
	return c.runFile(Word{Text: program, Path: program})
}

// read returns a source file's text, or "" if it cannot be read: the compiler will say why.
func (p project) read(name string) string {
	path := p.tree.Root
	if isDir(path) {
		path = filepath.Join(path, name)
	}
	return source.Text(path)
}

// code is read without comments, strings and character literals.
func (p project) code(name string) string {
	return regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`).ReplaceAllString(p.read(name), " ")
}

const mainFunction = `\b(?:int|void|auto|signed|int32_t|func|fn)\s+main\s*\(|(?m:^main\s*\()`

func (p project) hasMain(name string) bool {
	return isSource(name) && regexp.MustCompile(mainFunction).MatchString(p.code(name))
}

// named returns the folder's files that have one of these extensions.
func (p project) named(extensions ...string) []string {
	var names []string
	for _, e := range p.tree.Entries {
		if !e.Mode.IsDir() && slices.Contains(extensions, extension(e.Name)) && !strings.HasPrefix(filepath.Base(e.Name), ".") {
			names = append(names, e.Name)
		}
	}
	return names
}

// withHelpers returns the main file and those others that are neither programs nor tests, as arguments.
func (p project) withHelpers(others []string) []string {
	args := []string{"./" + p.main}
	for _, name := range others {
		if name != p.main && !testFiles.MatchString(name) && !strings.Contains(name, "CMakeFiles/") && !p.hasMain(name) {
			args = append(args, "./"+name)
		}
	}
	return args
}

func (p project) besideMain(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return filepath.Dir(name) != filepath.Dir(p.main) })
}
