package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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
	case ".c", ".cpp", ".cc", ".cxx":
		return recipeForC
	case ".go":
		return recipeForGo
	case ".java":
		return recipeForJava
	case ".rs":
		return recipeForRust
	}
	if name == cargoManifest {
		return recipeForCargo
	}
	return nil
}

// compile builds a project and makes the result the bot's program. Its working folder stays as it is.
func (r *resolver) compile(ctx context.Context, c *candidate, p project) error {
	plan := compilerFor(p.main)(p)
	plan.tree, plan.main, plan.onlyOutput = p.tree, p.main, true
	if !p.isFolder && plan.copyAs == "" {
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
	content, _ := source.Head(path, 4<<20)
	return string(content)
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
	isTest := regexp.MustCompile(`(^|[/_])[Tt]ests?[/_.]|Tests?\.`).MatchString
	args := []string{"./" + p.main}
	for _, name := range others {
		if name != p.main && !isTest(name) && !p.hasMain(name) {
			args = append(args, "./"+name)
		}
	}
	return args
}

func (p project) besideMain(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return filepath.Dir(name) != filepath.Dir(p.main) })
}

func recipeForC(p project) recipe {
	plan, sources := recipe{tools: []string{"cc", "gcc", "clang"}}, p.named(".c")
	if extension(p.main) != ".c" {
		plan, sources = recipe{tools: []string{"c++", "g++", "clang++"}, args: []string{"-std=gnu++2a"}}, p.named(".c", ".cpp", ".cc", ".cxx")
	}
	// A source file that another includes must not be compiled a second time.
	include := regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"]+)"`)
	for _, name := range p.named(".c", ".cpp", ".cc", ".cxx", ".h", ".hpp") {
		for _, found := range include.FindAllStringSubmatch(p.read(name), -1) {
			sources = slices.DeleteFunc(sources, func(source string) bool {
				return source == found[1] || source == filepath.Join(filepath.Dir(name), found[1])
			})
		}
	}
	plan.args = slices.Concat(plan.args, []string{"-O2", "-pthread", "-I.", "-Iinclude", "-o", outProgram}, p.withHelpers(sources), []string{"-lm"})
	return plan
}

func recipeForGo(p project) recipe {
	files := p.withHelpers(p.besideMain(p.named(".go")))
	if slices.Contains(p.named(".mod"), "go.mod") {
		files = []string{"./" + filepath.Dir(p.main)}
	}
	return recipe{tools: []string{"go"}, args: append([]string{"build", "-buildvcs=false", "-o", outProgram}, files...)}
}

func recipeForRust(p project) recipe {
	return recipe{tools: []string{"rustc"}, args: []string{"-O", "--edition", "2021", "--crate-name", "bot", "-o", outProgram, "./" + p.main}}
}

func recipeForCargo(project) recipe {
	return recipe{tools: []string{"cargo"}, args: []string{"install", "--quiet", "--no-track", "--path", ".", "--root", outDir, "--target-dir", "target"}}
}

func recipeForJava(p project) recipe {
	code := p.code(p.main)
	plan := recipe{tools: []string{"javac"}, class: mainClass(code, stem(p.main))}
	if found := regexp.MustCompile(`\bpackage\s+([\pL\pN_.]+)\s*;`).FindStringSubmatch(code); found != nil {
		plan.class = found[1] + "." + plan.class
	}
	// javac insists that a public class be in a file of its name.
	if found := regexp.MustCompile(`(?m)^public\s+(?:final\s+)?class\s+([\pL\pN_$]+)`).FindStringSubmatch(code); found != nil && !p.isFolder {
		p.main = found[1] + ".java"
		plan.copyAs = p.main
	}
	plan.args = append([]string{
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xms32m", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-proc:none", "-cp", p.classPath(), "-d", outDir,
	}, p.withHelpers(p.besideMain(p.named(".java")))...)
	return plan
}

func (p project) classPath() string {
	return strings.Join(append([]string{"."}, p.named(".jar")...), ":")
}

// mainClass returns the top-level class that has the main method.
func mainClass(code, fallback string) string {
	class, depth := fallback, 0
	for _, found := range regexp.MustCompile(`[{}]|\b(?:class|enum|record|interface)\s+([\pL\pN_$]+)|`+mainFunction).FindAllStringSubmatch(code, -1) {
		switch {
		case found[0] == "{":
			depth++
		case found[0] == "}":
			depth--
		case found[1] != "" && depth == 0:
			class = found[1]
		case found[1] == "" && depth == 1:
			return class
		}
	}
	return fallback
}
