package build

import (
	"embed"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/game"
)

var (
	cCompilers       = []string{"cc", "gcc", "clang"}
	cppExtensions    = []string{".cpp", ".cc", ".cxx", ".c++", ".cp"}
	headerExtensions = []string{".h", ".hpp", ".hh", ".hxx", ".h++", ".inl"}
)

// isC tells .c from .C, which is C++.
func isC(name string) bool { return filepath.Ext(name) == ".c" }

func recipeForC(p project) recipe {
	sources := p.named(append(cppExtensions, ".c")...)
	// A source file that another includes must not be compiled a second time.
	include := regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"]+)"`)
	for _, name := range slices.Concat(sources, p.named(headerExtensions...)) {
		for _, found := range include.FindAllStringSubmatch(p.read(name), -1) {
			sources = slices.DeleteFunc(sources, func(source string) bool {
				return source == found[1] || source == filepath.Join(filepath.Dir(name), found[1])
			})
		}
	}
	flags, link := []string{"-O2", "-pthread", "-I.", "-Iinclude", "-Isrc"}, []string{"-o", outProgram, "-lm"}
	files := p.withHelpers(sources)
	inC := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !isC(name) })
	if isC(p.main) {
		return recipe{tools: cCompilers, steps: [][]string{slices.Concat(flags, inC, link)}}
	}
	cpp := slices.Concat(flags, []string{"-std=gnu++2a", "-x", "c++"})
	plan := recipe{tools: []string{"c++", "g++", "clang++"}}
	if len(inC) > 0 { // which links if its header has no extern "C"
		plan.otherwise = [][]string{slices.Concat(cpp, files, link)}
	}
	objects := []string{"-x", "none"}
	for i, name := range inC {
		objects = append(objects, fmt.Sprintf("%s/%d.o", outDir, i))
		plan.steps = append(plan.steps, slices.Concat(flags, []string{"-x", "c", "-c", name, "-o", objects[len(objects)-1]}))
	}
	if len(inC) == 0 {
		objects = nil
	}
	plan.steps = append(plan.steps, slices.Concat(cpp, slices.DeleteFunc(files, isC), objects, link))
	return plan
}

func recipeForGo(p project) recipe {
	plan := recipe{tools: []string{"go"}}
	files, module := p.withHelpers(p.besideMain(p.named(".go"))), "module bot\n"+goVersion
	if slices.Contains(p.named(".mod"), "go.mod") {
		files, module = []string{"./" + filepath.Dir(p.main)}, p.read("go.mod")
	}
	plan.steps = [][]string{append([]string{"build", "-buildvcs=false", "-o", outProgram}, files...)}
	usesOurs := func(name string) bool {
		return strings.Contains(p.read(name), `"botmatch/protocol"`) || strings.Contains(p.read(name), `"botmatch/referee/game"`)
	}
	if !strings.Contains(module, "botmatch") && slices.ContainsFunc(append(p.named(".go"), p.main), usesOurs) {
		plan.added = lendPackages(module)
	}
	return plan
}

// goVersion is the least that the lent packages need.
const goVersion = "go 1.24\n"

// plainTypo stands in for package typo, which would have a module downloaded.
const plainTypo = `package typo

import "fmt"

func Unknown(what, name string, known []string) error {
	return fmt.Errorf("unknown %s %q; choose from %q", what, name, known)
}
`

// lendPackages returns the files that give a Go module the referee's own packages protocol and game.
func lendPackages(module string) map[string]string {
	const dir = "referee-botmatch"
	files := map[string]string{
		"go.mod":                      module + "\nrequire botmatch v0.0.0\nreplace botmatch => ./" + dir + "\n",
		dir + "/go.mod":               "module botmatch\n" + goVersion,
		dir + "/referee/typo/typo.go": plainTypo,
	}
	for place, source := range map[string]embed.FS{"protocol": protocol.Source, "referee/game": game.Source} {
		_ = fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, _ error) error { // they are embedded
			if content, err := source.ReadFile(name); err == nil {
				files[filepath.Join(dir, place, name)] = string(content)
			}
			return nil
		})
	}
	return files
}

func recipeForRust(p project) recipe {
	return recipe{tools: []string{"rustc"}, steps: [][]string{{"-O", "--edition", "2021", "--crate-name", "bot", "-o", outProgram, "./" + p.main}}}
}

func recipeForCargo(p project) recipe {
	args := []string{"install", "--quiet", "--no-track", "--path", ".", "--root", outDir, "--target-dir", "target"}
	if slices.Contains(p.named(".lock"), "Cargo.lock") {
		args = append(args, "--locked")
	}
	return recipe{tools: []string{"cargo"}, steps: [][]string{args}}
}
