package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\pL\pN_]+)[\pL\pN_.]*[ \t]+import\b|import[ \t]+([^\n#;]+))`)
	nodeImport   = regexp.MustCompile(`\b(?:require|import|from)\s*\(?\s*["'](\./[^"'\n]+)["']`)
)

// Helpers returns the files and folders beside a Python or JavaScript program that it
// imports, directly or through each other, in order of name.
func Helpers(script string) []string {
	dir := filepath.Dir(script)
	var found []string
	for queue := []string{script}; len(queue) > 0 && len(found) < MaxEntries; queue = queue[1:] {
		for _, name := range imports(queue[0]) {
			path := filepath.Join(dir, name)
			if _, err := os.Lstat(dir + "/" + name); err != nil || path == script || slices.Contains(found, path) || !Within(path, dir) || path == dir {
				continue
			}
			found = append(found, path)
			tree, _ := List(path) // which is reported when the bot's files are listed
			for _, e := range tree.Entries {
				if e.Mode.IsRegular() {
					queue = append(queue, filepath.Join(path, e.Name))
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

// imports returns the names that a file's imports could have beside the program.
func imports(path string) (names []string) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
		for _, module := range PythonImports(Text(path)) {
			names = append(names, module+".py", module+"/")
		}
	case ".js", ".mjs", ".cjs":
		for _, found := range nodeImport.FindAllStringSubmatch(Text(path), -1) {
			top, _, _ := strings.Cut(filepath.Clean(found[1]), "/")
			names = append(names, top, top+".js", top+".json")
		}
		if names != nil {
			names = append(names, "package.json") // which says how modules are read
		}
	}
	return names
}

// PythonImports returns the top-level modules that Python source imports.
func PythonImports(text string) (modules []string) {
	for _, found := range pythonImport.FindAllStringSubmatch(text, -1) {
		for item := range strings.SplitSeq(found[1]+found[2], ",") {
			if words := strings.FieldsFunc(item, func(r rune) bool { return r == '.' || unicode.IsSpace(r) }); len(words) > 0 && !strings.Contains(words[0], "/") {
				modules = append(modules, words[0])
			}
		}
	}
	return modules
}
